// What a room adds to the table: the state of its connection, its clock, its chat, its links and its settings.
import { openDevices } from "../devices/devices.js";
import { HOME, roomAddress } from "../lib/address.js";
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { currentAddress, navigate } from "../lib/router.js";
import { askFirst } from "../lib/screen.js";
import { recall, remember } from "../lib/storage.js";
import { forgetRevocation, wasRevoked } from "../net/player.js";
import { areAlertsOn } from "../net/push.js";
import { rivalOf } from "../pieces/names.js";
import { openLinkDialog } from "../share/link-panel.js";
import { menuItem } from "../table/menu.js";
import { noticeToRead } from "../table/notice.js";
import { errorText } from "../text/language.js";
import { t } from "../text/table.js";

/** @import { AlertSwitch } from "../devices/alert-switch.js" */
/** @import { Extras, Notice } from "../table/model.js" */
/** @import { PlayAgain } from "./after-game.js" */
/** @import { NextGame } from "./next-game.js" */
/** @import { Seating } from "./seating.js" */
/** @import { Session } from "./session.js" */
/** @typedef {{ seating: Seating, next: NextGame, playAgain: PlayAgain | null, alerts: AlertSwitch }} Surroundings */

const IN_APP_BROWSER = /\bLine\/|FBAN|FBAV|Instagram|MicroMessenger|KAKAOTALK/i;
/** The prompt has room for no more. */
const MOST_CONTROLS = 2;

/** Whether the review or the replay is open. */
export const isReading = () => Boolean(currentAddress().review) || currentAddress().at !== undefined;

/** @param {Surroundings} around @returns {Extras} */
export function extrasOf(around) {
  const { current: session, isFollowing } = around.seating;
  const { seat, chat, clock, rival } = session;
  const hasChat = chat && !rival?.computer && !isFollowing;
  return {
    trouble: trouble(session),
    clock: (seat) => clock.view(seat),
    turnLabel: isFollowing && seat ? h("bdi", session.nameOf(seat)) : undefined,
    note: note(around),
    controls: controls(around).filter(Boolean).slice(0, MOST_CONTROLS),
    menu: menu(around),
    chat: hasChat ? { view: () => chat.view(), unread: chat.unread } : undefined,
    otherRematches: around.playAgain?.otherButtons(),
    resumedAt: session.info?.resumed_at,
    notice: session.state?.result && isReading() ? around.playAgain?.notice() : notice(session),
  };
}

/** @param {Session} session */
function trouble({ connection, lastError, resignation }) {
  if (connection.status === "refused") {
    const control = h("button.button", { onclick: () => connection.connect() }, t("reconnect"));
    return { text: errorText(lastError), control };
  }
  const isOnline = connection.status === "online";
  if (resignation.status === "sending") return { text: t(isOnline ? "resign.sending" : "resign.waiting") };
  return isOnline ? undefined : { text: t("reconnecting") };
}

/** @param {Surroundings} around */
function note({ seating, playAgain }) {
  const { seat, state, rival, clock, info, keptDays } = seating.current;
  if (!seat) return [icon("eye"), t("watching")];
  if (state?.result) return playAgain?.note();
  if (clock.hasRunOut(rivalOf(seat))) return t("clock.rivalOut");
  if (clock.awaits === rivalOf(seat)) return t("clock.waits");
  if (clock.isExtended) return t("clock.extended");
  if (rival?.online || rival?.computer) return null;
  if (info?.clock) return t("rivalAwayTimed");
  return keptDays ? t("rivalAwayFor", { count: keptDays }) : t("rivalAway");
}

/** The most important first. @param {Surroundings} around */
function controls({ seating, next, playAgain, alerts }) {
  const session = seating.current;
  const { seat, state, rival, clock } = session;
  // A rematch that is agreed is the next game, and has its own button.
  if (state?.result) return [...(playAgain?.buttons() ?? []), !session.info?.rematch.room && next.button()];
  if (!seat || rival?.computer || seating.isFollowing) return [];
  const claim = { ...session.asking("claim_time"), onclick: () => askToClaim(session) };
  return [
    clock.hasRunOut(rivalOf(seat)) && h("button.button.primary", claim, t("clock.claim")),
    next.button(),
    alerts.offer(".button", t("alerts.offerShort")),
  ];
}

/** @param {Session} session */
function askToClaim(session) {
  const question = { title: t("clock.claimTitle"), text: t("clock.claimText"), yes: t("clock.claim") };
  askFirst(question, () => session.ask("claim_time"));
}

/** @param {Session} session */
function askToResign(session) {
  const question = { title: t("ask.resign"), text: t("ask.resignText"), yes: t("menu.resign") };
  askFirst(question, () => session.resignation.begin());
}

/** @param {Surroundings} around */
function menu({ seating, alerts }) {
  const session = seating.current;
  const { seat, state, room, keptDays } = session;
  const watching = { title: t("watchLink.title"), text: t("watchLink.text") };
  const alertSwitch = { role: "switch", "aria-checked": areAlertsOn(), ...alerts.props };
  return {
    links: [
      seat && menuItem("device", t("seatLink.title"), () => openDevices({ room, keptDays })),
      menuItem("eye", watching.title, () => openLinkDialog(roomAddress(room), watching)),
    ],
    settings: seat && [seating.menu(), h("button.item", alertSwitch, icon("bell"), t("menu.notify"))],
    last: seat && !state?.result && menuItem("flag", t("menu.resign"), () => askToResign(session)),
  };
}

/** @param {Session} session @returns {Notice | undefined} */
function notice(session) {
  const { room, ticket, state, resignation, keptDays } = session;
  if (!ticket && wasRevoked()) {
    const other = { label: t("toHome"), onclick: () => navigate(HOME) };
    return noticeToRead(t("devices.lost"), forgetRevocation, other);
  }
  if (!ticket || state?.result) return undefined;
  if (resignation.status === "undelivered") {
    const other = { label: t("menu.resign"), onclick: () => askToResign(session) };
    return noticeToRead(t("resign.undelivered"), () => resignation.clear(), other);
  }
  const seenKey = `sameDealTold:${ticket.seat}`;
  if (session.info?.same_deal && recall(seenKey, "") !== room) {
    const text = t(session.rival?.computer ? "sameDeal.noticeAlone" : "sameDeal.notice");
    return noticeToRead(text, () => remember(seenKey, room));
  }
  if (!IN_APP_BROWSER.test(navigator.userAgent) || recall("inAppTold", false)) return undefined;
  const other = { label: t("seatLink.label"), onclick: () => openDevices({ room, keptDays }) };
  return noticeToRead(t("inAppBrowser"), () => remember("inAppTold", true), other);
}
