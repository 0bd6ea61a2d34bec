// Taking my games off a browser that is not mine, once I am sure to have their link.
import { HOME, writeAddress } from "../lib/address.js";
import { form } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { ignoring } from "../lib/errors.js";
import { front } from "../lib/front.js";
import { Pending } from "../lib/pending.js";
import { openDialog, show, toast } from "../lib/screen.js";
import { keysAfter, recall, remember } from "../lib/storage.js";
import { fetchAllGames, fetchGames, forgetCookie } from "../net/api.js";
import { forgetKeys, formerKeys, ifPlayer } from "../net/player.js";
import { unsubscribe } from "../net/push.js";
import { linkPanel } from "../share/link-panel.js";
import { phrase, t } from "../text/language.js";
import { nameIn } from "./private-link.js";

/** @typedef {{ key: string, name: string }} Owner whoever played here before my link was opened */

/** These, and all that is kept under a room's id. Settings and the editor's work stay. */
const PERSONAL =
  /^(name|games|resultsShown|sameDealTold:.*|starts|one-screen|passphrase|notify|alerts-offered)$|:[0-9a-f]{32}\b/;

/** Returns what opens the dialog. @param {string} player my key */
export async function prepareQuestion(player) {
  const key = formerKeys().at(-1);
  const page = key ? await fetchGames(key).catch(ignoring("key_revoked")) : null;
  return () => ask(player, key && page?.games.length ? { key, name: nameIn(page.games) } : null);
}

/** @param {string} player @param {Owner | null} owner */
function ask(player, owner) {
  const pending = new Pending();
  /** @param {HTMLFormElement} element */
  const submit = (element) =>
    pending.run("forget", () => forget(new FormData(element).has("owner") ? owner : null), showDone);
  // Games under another name are most likely not mine.
  const drawn = (/** @type {HTMLInputElement} */ box) => {
    box.defaultChecked = owner?.name !== recall("name", "");
  };
  openDialog(() => ({
    title: t("forget.title"),
    body: [
      h("p", t("forget.text")),
      linkPanel({ ...HOME, player }, t("seatLink.label")),
      form(
        ".forget",
        submit,
        h("label", h("input", { type: "checkbox", required: true }), t("forget.haveLink")),
        owner &&
          h(
            "label",
            h("input", { type: "checkbox", name: "owner", drawn }),
            h("span", phrase("forget.leave", { name: h("bdi", owner.name) })),
          ),
        h("button.button", pending.props("forget"), t("forget.yes")),
      ),
    ],
  }));
}

/** The key goes last, so that after a failure all of it can be done again. @param {Owner | null} owner */
async function forget(owner) {
  await unsubscribe();
  const current = await ifPlayer((player) => fetchAllGames(player, "current"));
  const rooms = [...new Set([...keysAfter("seat:"), ...(current?.games ?? []).map(({ room }) => room)])];
  while (rooms.length) await Promise.all(rooms.splice(0, 20).map(forgetCookie));
  await forgetKeys(owner?.key);
  for (const key of keysAfter("")) if (PERSONAL.test(key)) remember(key, null);
  if (owner) remember("name", owner.name);
  // Other tabs have seats in memory, and reload at this.
  remember("forgotten", Date.now());
}

/** Its link loads the page afresh, for the same reason. */
function showDone() {
  // An earlier try may have failed.
  toast(null);
  show(() =>
    front(
      h("h2", t("forget.done")),
      h("p.lead", t("forget.history")),
      h("a.button", { href: writeAddress(HOME) }, t("toHome")),
    ),
  );
}
