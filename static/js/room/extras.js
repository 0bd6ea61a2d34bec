// What a room adds to the table: the state of its connection, its chat, its links and its settings.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { askFirst } from "../lib/screen.js";
import { recall, remember } from "../lib/storage.js";
import { rivalOf } from "../pieces/names.js";
import { menuItem, menuSwitch } from "../table/menu.js";
import { errorText, t } from "../text/language.js";
import { canNotify, isNotifying, isSoundOn, toggleNotifying, toggleSound } from "./alerts.js";
import { chatView, hasChat } from "./chat.js";
import { openSeatLink, openSpectatorLink } from "./links.js";
import { rematchButton, rematchNote } from "./rematch.js";

/** @import { Extras } from "../table/model.js" */
/** @import { Session } from "./session.js" */

const IN_APP_BROWSER = /\bLine\/|FBAN|FBAV|Instagram|MicroMessenger|KAKAOTALK/i;

/** @param {Session} session @returns {Extras} */
export function extrasOf(session) {
  return {
    trouble: trouble(session),
    note: note(session),
    controls: session.state?.result && rematchButton(session),
    menu: menu(session),
    chat: hasChat(session) ? { view: () => chatView(session), unread: session.unread } : undefined,
    notice: inAppNotice(session),
  };
}

/** @param {Session} session */
function trouble({ connection, lastError }) {
  if (connection.status === "online") return undefined;
  if (connection.status === "connecting") return { text: t("reconnecting") };
  const control = h("button.button", { onclick: () => connection.connect() }, t("reconnect"));
  return { text: errorText(lastError), control };
}

/** @param {Session} session */
function note(session) {
  const { seat, state, info } = session;
  if (!seat) return [icon("eye"), t("watching")];
  if (state?.result) return rematchNote(session, seat);
  const rival = info?.players[rivalOf(seat)];
  return !rival?.online && !rival?.computer && t("rivalAway");
}

/** @param {Session} session */
function menu(session) {
  const { seat, state } = session;
  const question = { title: t("ask.resign"), text: t("ask.resignText"), yes: t("menu.resign") };
  const resign = () => askFirst(question, () => session.send({ type: "resign" }));
  return {
    links: [
      seat && menuItem("device", t("seatLink.title"), () => openSeatLink(session)),
      menuItem("eye", t("watchLink.title"), () => openSpectatorLink(session)),
    ],
    settings: seat && [
      menuSwitch("sound", t("menu.sound"), isSoundOn(), toggleSound),
      canNotify() && menuSwitch("bell", t("menu.notify"), isNotifying(), toggleNotifying),
    ],
    last: seat && !state?.result && menuItem("flag", t("menu.resign"), resign),
  };
}

/** @param {Session} session */
function inAppNotice(session) {
  const isAtRisk = session.ticket && !session.state?.result && IN_APP_BROWSER.test(navigator.userAgent);
  if (!isAtRisk || recall("inAppTold", false)) return undefined;
  return {
    text: t("tip.inApp"),
    dismiss: () => remember("inAppTold", true),
    other: { label: t("seatLink.label"), onclick: () => openSeatLink(session) },
  };
}
