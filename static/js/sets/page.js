// A set's own page, which is what a shared link opens.
import { HOME } from "../lib/address.js";
import { icon, loadSprite } from "../lib/art.js";
import { languageButton, link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { navigate } from "../lib/router.js";
import { show } from "../lib/screen.js";
import { wholeSet } from "../pieces/catalogue.js";
import { aboutBuiltIn, setName } from "../pieces/names.js";
import { explain, t } from "../text/language.js";
import { fetchSetById } from "./api.js";
import { chooseSet } from "./chooser.js";

/** @import { CardSet } from "../../protocol" */
/** @import { Address } from "../lib/address.js" */

/** @param {AbortSignal} signal @param {Address} address */
export async function openScreen(signal, { id = "" }) {
  const [{ set, error }] = await Promise.all([
    fetchSetById(id).then(
      (set) => ({ set, error: null }),
      (error) => ({ set: null, error }),
    ),
    loadSprite("art/scenes.svg"),
  ]);
  if (signal.aborted) return;
  show(() =>
    h(
      "div.rules-page.set-page",
      h(
        "header",
        h("nav.tools", link(".tool", HOME, icon("home"), t("toHome")), languageButton()),
        h("h1", h("bdi", set ? setName(set.name) : t("sets.label")), h("small", t("title"))),
      ),
      h(
        "main",
        set
          ? [aboutBuiltIn(id) && h("p.lead", aboutBuiltIn(id)), actions(id, set), wholeSet(set)]
          : h("p.lead", explain(error)),
      ),
      h("footer.fine", t("unofficial")),
    ),
  );
}

/** @param {string} id @param {CardSet} set */
function actions(id, { name }) {
  const play = () => {
    chooseSet({ set: id, name });
    navigate(HOME);
  };
  return h(
    "div.buttons",
    h("button.button.primary", { onclick: play }, t("sets.play")),
    link(".button", { screen: "editor", from: id }, t("sets.copy")),
  );
}
