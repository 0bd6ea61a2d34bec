// Calling a player back to an open tab: by its title and icon, a chime, and a notification.
import { roomAddress, writeAddress } from "../lib/address.js";
import { asset } from "../lib/art.js";
import { listen } from "../lib/events.js";
import { areAlertsOn, isSubscribed, serviceWorker, shownNotifications } from "../net/push.js";
import { rivalOf } from "../pieces/names.js";
import { playSound } from "../table/sound.js";
import { t } from "../text/table.js";

/** @import { Attention } from "./attention.js" */
/** @import { Session } from "./session.js" */

/** What there is to be told of. @param {Session} session */
const situationOf = ({ seat, state, info, isMyMove }) => ({
  hasBegun: Boolean(state),
  isMyMove,
  isOver: Boolean(state?.result),
  isOffered: Boolean(seat && !info?.rematch.room && info?.rematch.offers.includes(rivalOf(seat))),
});

export class TabAlerts {
  /** @type {ReturnType<typeof situationOf> | null} */
  #before = null;
  #attention;

  /** @param {Attention} attention @param {AbortSignal} signal */
  constructor(attention, signal) {
    this.#attention = attention;
    listen(window, "translated", () => markTab(this.#before?.isMyMove), signal);
    listen(signal, "abort", () => markTab(false));
  }

  /** Call whenever the room has changed. @param {Session} session */
  update(session) {
    if (!session.info || !session.seat) return;
    const [before, now] = [this.#before, situationOf(session)];
    this.#before = now;
    if (before?.isMyMove !== now.isMyMove) markTab(now.isMyMove);
    if (!before) return;
    const name = session.nameOf(rivalOf(session.seat));
    if (now.isMyMove && !before.isMyMove) this.call(session, t("yourTurn"));
    else if (now.hasBegun && !before.hasBegun) this.call(session, t("gameBegins"));
    else if (now.isOffered && !before.isOffered) this.call(session, t("rematch.offeredShort", { name }));
    else if (now.isOver && !before.isOver) this.notify(session, t("gameOver"));
  }

  /** @param {Session} session @param {string} news @param {string} [room] that the news is of */
  call(session, news, room) {
    playSound("turn");
    this.notify(session, news, { room });
  }

  /** @param {Session} session @param {string} body @param {{ room?: string, isChat?: boolean }} [about] */
  notify(session, body, { room = session.room, isChat = false } = {}) {
    const { isLooking } = this.#attention;
    const isPushed = isSubscribed() && !isLooking && !session.rival?.computer;
    if (!areAlertsOn() || isPushed || (isLooking && document.hasFocus())) return;
    // A notification that cannot be shown leaves the title and the chime.
    showNotification(room, isChat ? `${room} chat` : room, body).catch(console.warn);
  }
}

/** @param {boolean | undefined} isMyMove */
function markTab(isMyMove) {
  document.title = isMyMove ? `${t("yourTurn")} · ${t("title")}` : t("title");
  const favicon = asset(isMyMove ? "art/favicon-turn.svg" : "art/favicon.svg");
  document.querySelector("link[rel=icon]")?.setAttribute("href", favicon);
}

/** By the service worker, the only way on Android, and with its tags. @param {string} room @param {string} tag @param {string} body */
async function showNotification(room, tag, body) {
  const worker = await serviceWorker();
  // One that takes another's tag is silent, where `renotify` is unknown, unless that one is closed.
  for (const old of await worker.getNotifications({ tag })) old.close();
  const options = {
    body,
    tag,
    renotify: true,
    icon: "icons/192.png",
    data: new URL(writeAddress(roomAddress(room)), document.baseURI).href,
  };
  await worker.showNotification(t("title"), options);
}

/** What I am looking at is no longer news. @param {string} room */
export async function clearNotifications(room) {
  for (const shown of await shownNotifications()) if (shown.tag.startsWith(room)) shown.close();
}
