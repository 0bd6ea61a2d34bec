// A rematch with another card set: choosing one to offer, and reading the rival's before answering.
import { link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { closeDialog, openDialog } from "../lib/screen.js";
import { aboutBuiltIn, rivalOf, setName } from "../pieces/names.js";
import { fetchOffer, fetchSetById } from "../sets/api.js";
import { comparison } from "../sets/changes.js";
import { listedSets, setRadios } from "../sets/list.js";
import { isSameName, laterVersion } from "../sets/own.js";
import { explain } from "../text/language.js";
import { phrase, t } from "../text/table.js";

/** @import { CardSet } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { ListedSet } from "../sets/list.js" */
/** @import { Session } from "./session.js" */

/** Gives what opens the dialog. @param {Session[]} sessions the seat that offers, or both seats of one screen */
export async function prepareOffer(sessions) {
  const [session] = sessions;
  const same = { set: session.setId, name: session.set.name, about: t("otherCards.same") };
  const sets = [same, ...(await otherSets(session))];
  const isAgreed = sessions.length > 1 || session.rival?.computer;
  /** @type {Map<string, { set?: CardSet, error?: unknown }>} */
  const fetched = new Map([[same.set, { set: session.set }]]);
  let chosen = same.set;

  /** @param {string} id */
  async function choose(id) {
    chosen = id;
    if (fetched.get(id)?.set) return;
    fetched.delete(id);
    fetched.set(
      id,
      await fetchSetById(id).then(
        (set) => ({ set }),
        (error) => ({ error }),
      ),
    );
  }
  await choose((laterVersion(same) ?? sets[1] ?? same).set);

  return () =>
    openDialog(() => {
      const { set, error } = fetched.get(chosen) ?? {};
      const retry = h("button.tool.underlined", { onclick: () => choose(chosen) }, t("tryAgain"));
      const send = { "data-confirm": true, disabled: !set, onclick: () => ask(sessions, chosen) };
      return {
        title: t("otherCards.title"),
        body: [
          h("fieldset.options.set-options", { "aria-labelledby": "dialog-title" }, setRadios(sets, chosen, choose)),
          error ? h("div.notice", h("p", explain(error)), retry) : !set && h("p.waiting", t("otherCards.loading")),
          set && chosen !== same.set && comparison(session.set, set),
          answers(
            link(".tool.underlined", { screen: "editor" }, t("otherCards.editor")),
            h("button.button.primary", send, t(isAgreed ? "otherCards.begin" : "otherCards.offer")),
          ),
        ],
        large: true,
      };
    });
}

/** Every set but this game's. A built-in set goes by its name, so only its cards can tell. @param {Session} session */
async function otherSets({ set: played, setId }) {
  /** @param {ListedSet} listed */
  const isPlayed = async ({ set, name }) =>
    set === setId ||
    (aboutBuiltIn(set) &&
      isSameName(name, played.name) &&
      JSON.stringify(await fetchSetById(set)) === JSON.stringify(played));
  const sets = listedSets((await fetchOffer()).sets);
  const verdicts = await Promise.all(sets.map(isPlayed));
  return sets.filter((_, index) => !verdicts[index]);
}

/** Gives what opens the dialog, whose answer is to these very cards. @param {Session} session @param {string} id */
export async function prepareAnswer(session, id) {
  const set = await fetchSetById(id);
  const decline = () => {
    session.ask("cancel_rematch");
    closeDialog();
  };
  return () =>
    openDialog(() => {
      const { seat, info } = session;
      const isStanding = seat && info?.rematch.set === id && info.rematch.offers.includes(rivalOf(seat));
      return {
        title: phrase("sets.inPlay", { name: h("bdi", setName(set.name)) }),
        body: [
          aboutBuiltIn(id) && h("p", aboutBuiltIn(id)),
          comparison(session.set, set),
          isStanding
            ? answers(
                h("button.button", { onclick: decline }, t("rematch.decline")),
                h(
                  "button.button.primary",
                  { "data-confirm": true, onclick: () => ask([session], id) },
                  t("rematch.accept"),
                ),
              )
            : answers(h("p", { role: "status" }, t("otherCards.gone"))),
        ],
        large: true,
      };
    });
}

/** With no connection the dialog stays, to be answered again. @param {Session[]} sessions @param {string} set */
function ask(sessions, set) {
  for (const session of sessions) session.ask("rematch", set);
  if (sessions.every(({ asked }) => asked)) closeDialog();
}

/** @param {...Child} children */
const answers = (...children) => h("div.buttons.set-answers", children);
