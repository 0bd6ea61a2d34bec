// A room's screen: the invitation, the table or the final score, as the game stands.
import { AlertSwitch } from "../devices/alert-switch.js";
import { roomAddress } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { expectNews } from "../lib/double-press.js";
import { codeOf, isRetryable, load } from "../lib/errors.js";
import { listen, Timer } from "../lib/events.js";
import { troubleView } from "../lib/front.js";
import { attempt } from "../lib/pending.js";
import { currentAddress, navigate, reload, reloadOnce, reopen } from "../lib/router.js";
import { toast } from "../lib/screen.js";
import { renewSubscription } from "../net/push.js";
import { adoptStoredSeats, findSeats } from "../net/seats.js";
import { TableView } from "../table/table.js";
import { errorText } from "../text/language.js";
import { t } from "../text/table.js";
import { clearNotifications, TabAlerts } from "./alerts.js";
import { Attention } from "./attention.js";
import { extrasOf, isReading } from "./extras.js";
import { Invitation } from "./invitation.js";
import { NextGame } from "./next-game.js";
import { Seating } from "./seating.js";
import { Session } from "./session.js";

/** @import { CardSet, ChatLine, Event, Ticket } from "../../protocol" */
/** @import { prepareEnding } from "../ending/ending.js" */
/** @import { PlayAgain } from "./after-game.js" */
/** @import { JoinForm } from "./join.js" */
/** @typedef {Awaited<ReturnType<typeof prepareEnding>>} Ending */
/** @typedef {{ room: string, tickets: Ticket[], set: CardSet, setId: string, join: JoinForm | null, signal: AbortSignal }} Place */

const RETRY_MS = 3000;

const isLookingBack = () => currentAddress().at !== undefined;

export class Room {
  /** The result and the replay, which are fetched when first wanted. @type {Ending | null} */
  #ending = null;
  /** @type {Promise<Ending> | null} */
  #endingOnItsWay = null;
  #hasEndingFailed = false;
  /** Comes with the ending. @type {PlayAgain | null} */
  #playAgain = null;
  /** Only a rematch agreed before our eyes is followed: an old game stays open to look at. */
  #awaitsRematch = false;
  #hasOffered = false;
  /** The second seat has been seen free. */
  #hasWaited = false;
  #alertSwitch = new AlertSwitch();
  #place;
  #table;
  #alerts;
  #next;
  #seating;
  #invitation;

  /** @param {Place} place */
  constructor(place) {
    const { room, tickets, set, setId, signal } = place;
    const attention = new Attention(() => this.#returned(), signal);
    const sessions = (tickets.length ? tickets : [null]).map((ticket) =>
      this.#sit({ room, ticket, set, setId, attention, signal }),
    );
    this.#place = place;
    this.#table = new TableView(signal);
    this.#alerts = new TabAlerts(attention, signal);
    this.#next = new NextGame(room, signal);
    this.#seating = new Seating(sessions);
    this.#invitation = new Invitation(sessions[0], this.#alertSwitch);
    if (attention.isLooking) clearNotifications(room).catch(console.warn);
    listen(window, "navigated", () => this.#updateEnding(), signal);
    listen(signal, "abort", () => this.#carryDraft());
    renewSubscription(signal);
    // Alerts and the next game know only of the key's seats. If this fails, the home page tries again and says why.
    adoptStoredSeats().catch(() => {});
  }

  view() {
    const { state, info, connection, lastError } = this.#seating.current;
    const { join } = this.#place;
    const isRefused = connection.status === "refused" && lastError !== "bad_token";
    if (isRefused && !state && !this.#invitation.isCancelling) return troubleView(t("cannotOpen"), lastError);
    if (join) return join.view();
    if (!info && connection.isBlocked) return troubleView(t("cannotOpen"), "socket_blocked");
    if (!info) return h("main.loading", h("h1", t("connecting")));
    if (!state) return this.#invitation.view(info);
    if (this.#seating.isCurtained) return this.#seating.curtain();
    return this.#ending?.view() ?? this.#table.draw(this.#live);
  }

  /** @type {import("../table/model.js").Extras["replay"]} */
  #replay = {
    open: (at) => attempt(this.#loadEnding(), ({ replay }) => replay.open(at)),
    watch: (from, to) => attempt(this.#loadEnding(), ({ replay }) => replay.watch(from, to)),
  };

  #live = () => {
    const extras = extrasOf({
      seating: this.#seating,
      next: this.#next,
      playAgain: this.#playAgain,
      alerts: this.#alertSwitch,
    });
    if (this.#hasEndingFailed) {
      extras.trouble = {
        text: errorText("not_loaded"),
        control: h("button.button", { onclick: reload }, t("tryAgain")),
      };
    }
    const model = this.#seating.current.game.model(extras);
    if (!model.state.result) extras.replay = this.#replay;
    // The address is that of a replay, which is still on its way.
    return isLookingBack() ? { ...model, verbs: undefined } : model;
  };

  /** @param {ConstructorParameters<typeof Session>[0]} place */
  #sit(place) {
    /** @type {Session} */
    const session = new Session(place, {
      changed: () => this.#changed(),
      happened: (events) => this.#happened(session, events),
      heard: (line) => session === this.#seating.current && this.#heard(session, line),
      tokenRefused: () => this.#renewTicket(session),
    });
    return session;
  }

  /** At one screen each seat hears of an action, in either order, and it is shown once. @param {Session} session @param {Event[]} events */
  #happened(session, events) {
    if (session === this.#seating.sessions[0])
      this.#table[isLookingBack() ? "tell" : "play"](session.game.model(), events);
  }

  #changed() {
    if (this.#place.signal.aborted) return;
    expectNews();
    this.#seating.update();
    const { current: session, isFollowing } = this.#seating;
    const { seat, state, rival, isMyMove } = session;
    this.#hasWaited ||= Boolean(session.info) && !state;
    // Whoever has joined may be me: in another tab, or by a request whose answer was lost.
    if (state && this.#place.join) return this.#place.join.gameHasBegun();
    if (state && this.#hasWaited && this.#invitation.hasAskedForBoth) return void reopen();
    if (!isFollowing) this.#alerts.update(session);
    this.#next.update(Boolean(seat && state && (state.result || !(isMyMove || isFollowing || rival?.computer))));
    this.#updateEnding();
    this.#followRematch();
  }

  #returned() {
    for (const session of this.#seating.sessions) session.reportSeen();
    clearNotifications(this.#place.room).catch(console.warn);
  }

  /** @param {Session} session @param {ChatLine} line */
  #heard(session, { seat, text }) {
    const line = [session.nameOf(seat), t("colon"), text];
    if (session.chat?.isOnShow) this.#table.announce(line);
    else toast(line);
    this.#alerts.notify(session, line.join(""), { isChat: true });
  }

  /** Revoking a private link ends its tokens, and this browser may have the new one. @param {Session} session */
  async #renewTicket(session) {
    const { room, signal } = this.#place;
    try {
      const ticket = (await findSeats(room)).find(({ seat }) => seat === session.ticket?.seat);
      if (signal.aborted || ticket?.token === session.ticket?.token) return;
      if (!ticket) return reopen();
      session.ticket = ticket;
      session.connection.connect();
    } catch (error) {
      if (isRetryable(codeOf(error))) new Timer(signal).start(RETRY_MS, () => this.#renewTicket(session));
    }
  }

  async #updateEnding() {
    const { state } = this.#seating.current;
    if (this.#ending) return this.#ending.update();
    if (!state || !(state.result || isLookingBack()) || this.#hasEndingFailed) return;
    const { signal } = this.#place;
    try {
      await this.#loadEnding();
    } catch (error) {
      if (signal.aborted || this.#hasEndingFailed) return;
      console.error(error);
      this.#hasEndingFailed = true;
      reloadOnce("ending", signal);
    }
  }

  #loadEnding() {
    const { room, signal } = this.#place;
    const past = () => this.#seating.current.game.past;
    this.#endingOnItsWay ??= load(import("./after-game.js")).then(async ({ prepareEnding, PlayAgain }) => {
      this.#ending = await prepareEnding({ room, view: this.#table, present: this.#live, past, signal });
      this.#playAgain = new PlayAgain(this.#seating);
      expectNews();
      return this.#ending;
    });
    return this.#endingOnItsWay;
  }

  #followRematch() {
    const { current: session, isFollowing } = this.#seating;
    const next = session.info?.rematch.room;
    const follows = next && this.#awaitsRematch;
    this.#awaitsRematch = Boolean(session.info) && !next;
    if (!next) this.#hasOffered = Boolean(session.seat && session.info?.rematch.offers.includes(session.seat));
    if (!follows) return;
    const begins = session.info?.rematch.same_deal ? null : session.rematchFirst;
    const news = t(begins === session.seat ? "yourTurn" : "gameBegins");
    if (session.seat && !isFollowing) this.#alerts.call(session, news, next);
    // Whoever has accepted chose this moment. The other goes once they have done with the chat, a spectator with the review.
    const isBusy = session.seat ? this.#hasOffered && !isFollowing && session.chat?.isBusy : isReading();
    if (!isBusy) return navigate(roomAddress(next));
    // The prompt that leads there is covered.
    toast(t(session.seat && session.info?.clock ? "rematch.agreedTimed" : "rematch.agreed"));
  }

  /** The conversation goes on in the rematch, if there is one. */
  #carryDraft() {
    const { info, chat } = this.#seating.current;
    if (info?.rematch.room) chat?.moveDraft(info.rematch.room);
  }
}
