// On an invitation: which set the room is played with, and its cards on request.
import { loadSprite } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { openDialog, toast } from "../lib/screen.js";
import { setName } from "../pieces/names.js";
import { errorText, phrase, t } from "../text/language.js";

/** @import { CardSet } from "../../protocol" */

/** @param {CardSet} set */
export const setNote = (set) =>
  h(
    "p.set-note",
    h("span", phrase("sets.inPlay", { name: h("bdi", setName(set.name)) })),
    h("button.tool", { type: "button", onclick: () => showCards(set), "aria-haspopup": "dialog" }, t("sets.see")),
  );

/** @param {CardSet} set */
async function showCards(set) {
  try {
    const [{ wholeSet }] = await Promise.all([import("../pieces/catalogue.js"), loadSprite("art/scenes.svg")]);
    openDialog(() => ({ title: t("sets.label"), body: wholeSet(set), large: true }));
  } catch {
    toast(errorText("offline"));
  }
}
