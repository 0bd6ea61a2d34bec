// Settings and the rarer things that a player does at the table.
import { icon } from "../lib/art.js";
import { languageButton, link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { askFirst, openDialog, toast } from "../lib/screen.js";
import { canNotify, isNotifying, isSoundOn, toggleNotifying, toggleSound } from "../room/alerts.js";
import { openSeatLink, openSpectatorLink } from "../room/links.js";
import { errorText, t } from "../text/language.js";
import { areTipsOn, toggleTips } from "./tips.js";

/** @import { Session } from "../room/session.js" */

/** @param {Session} session */
export function openMenu(session) {
  const question = () => ({ title: t("ask.resign"), text: t("ask.resignText"), yes: t("menu.resign") });
  const resign = () => askFirst(question(), () => session.send({ type: "resign" }));
  openDialog(() => ({
    title: t("menu.title"),
    body: [
      h(
        "div.menu",
        item("book", t("howToPlay"), () => openRules(session)),
        session.seat && item("device", t("seatLink.title"), () => openSeatLink(session)),
        item("eye", t("watchLink.title"), () => openSpectatorLink(session)),
        session.seat && [
          setting("sound", t("menu.sound"), isSoundOn(), toggleSound),
          canNotify() && setting("bell", t("menu.notify"), isNotifying(), toggleNotifying),
          setting("hint", t("menu.tips"), areTipsOn(), toggleTips),
        ],
        languageButton(".item"),
        link(".item", "./", icon("home"), t("toHome")),
        session.seat && !session.state?.result && item("flag", t("menu.resign"), resign),
      ),
      h("p.fine", t("unofficial")),
    ],
  }));
}

/** @param {string} symbol @param {string} label @param {() => unknown} onclick */
const item = (symbol, label, onclick) => h("button.item", { onclick }, icon(symbol), label);

/** @param {string} symbol @param {string} label @param {boolean} isOn @param {() => unknown} onclick */
const setting = (symbol, label, isOn, onclick) =>
  h("button.item", { role: "switch", "aria-checked": isOn, onclick }, icon(symbol), label);

/** The rules open over the table, with this game's cards. @param {Session} session */
export async function openRules({ set }) {
  try {
    const { prepareRulebook } = await import("../rules/rules.js");
    const rulebook = await prepareRulebook(set);
    openDialog(() => ({ title: t("howToPlay"), body: rulebook(), large: true }));
  } catch {
    toast(errorText("offline"));
  }
}
