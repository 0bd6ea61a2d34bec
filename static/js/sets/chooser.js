// Which cards a new game is played with: one of the server's sets, or one that was uploaded or opened in this browser.
import { link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { ignoring } from "../lib/errors.js";
import { Pending } from "../lib/pending.js";
import { navigate } from "../lib/router.js";
import { toast } from "../lib/screen.js";
import { recall, remember } from "../lib/storage.js";
import { fetchSet } from "../net/api.js";
import { withPassphrase } from "../net/passphrase.js";
import { setName } from "../pieces/names.js";
import { errorText, phrase, t } from "../text/language.js";
import { fetchOffer, fetchSetById, uploadSet } from "./api.js";
import { listedSets, setRadios } from "./list.js";
import { isSameName, keepSet, ownSets, unsentDraft } from "./own.js";

/** @import { OfferedSet } from "../../protocol" */
/** @import { Draft } from "./own.js" */

/** @param {OfferedSet & { draft?: Draft }} choice with the editor's draft, if that is what was uploaded */
export function chooseSet(choice) {
  keepSet(choice);
  remember("set", choice.set);
}

/** The set that this browser's next game would have. If that has expired, the server's default. */
export async function fetchChosenSet() {
  const chosen = await new SetChooser().chosen();
  return chosen ? fetchSetById(chosen).catch(() => fetchSet()) : fetchSet();
}

export class SetChooser {
  /** @type {OfferedSet[]} */
  #offered = [];
  #asking = this.#ask();
  #pending = new Pending();
  /** @type {Promise<unknown> | undefined} */
  #uploading;

  /** Without an answer the server's default is played. */
  async #ask() {
    this.#offered = (await fetchOffer().catch(() => null))?.sets ?? [];
  }

  get #chosen() {
    const sets = listedSets(this.#offered);
    return sets.find(({ set }) => set === recall("set", "")) ?? (this.#offered.length ? sets[0] : undefined);
  }

  /** The id for a new room. */
  async chosen() {
    await Promise.all([this.#asking, this.#uploading]);
    if (this.#offered.length === 0) await this.#ask();
    return this.#chosen?.set;
  }

  /** Says which set is chosen, unless it is the one that anybody would get, and whether its draft has moved on. */
  reminder() {
    const chosen = this.#chosen;
    const draft = chosen && newerDraft(chosen);
    if (!chosen || (chosen.set === this.#offered[0]?.set && !draft)) return null;
    const use = { type: "button", onclick: () => draft && this.#use(draft), ...this.#pending.props("draft") };
    return h(
      "p.set-note",
      { class: { outdated: Boolean(draft) } },
      h("span", phrase("sets.inPlay", { name: h("bdi", setName(chosen.name)) })),
      link(".tool", { screen: "set", id: chosen.set }, t("sets.see")),
      h(
        "small",
        { role: "status" },
        draft ? [t("sets.newerDraft"), h("button.tool", use, t("sets.useDraft"))] : chosen.about,
      ),
    );
  }

  /** @param {Draft} draft */
  #use(draft) {
    const upload = async () => {
      const send = (/** @type {string | undefined} */ passphrase) => uploadSet(JSON.stringify(draft.set), passphrase);
      const set = await withPassphrase(send).catch(ignoring("bad_set"));
      if (set) chooseSet({ set, name: draft.set.name ?? {}, draft });
      return set;
    };
    const mend = () => {
      navigate({ screen: "editor" });
      toast(errorText("bad_set"));
    };
    // A game that is started meanwhile waits for it.
    this.#uploading = Promise.all([this.#uploading, this.#pending.run("draft", upload, (set) => set || mend())]);
  }

  view() {
    const chosen = this.#chosen?.set;
    return h(
      "fieldset.options.set-options",
      h("legend", t("sets.label")),
      setRadios(listedSets(this.#offered), chosen, (set) => remember("set", set)),
      h("p", chosen && link(".tool", { screen: "set", id: chosen }, t("sets.see"))),
    );
  }
}

/** The draft, if it has changed since `chosen` was made from it, or from one of its name. @param {OfferedSet} chosen */
function newerDraft(chosen) {
  const own = ownSets().find(({ set }) => set === chosen.set);
  const draft = own && unsentDraft();
  if (!draft || draft.isFromRelease2) return null;
  return own.begun === draft.begun || isSameName(draft.set.name ?? {}, own.name) ? draft : null;
}
