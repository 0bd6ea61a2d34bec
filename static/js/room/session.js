// One viewer's copy of a room, kept in step with the server.
import { ignoreEcho } from "../lib/echo.js";
import { reloadIfOutdated } from "../lib/navigation.js";
import { toast } from "../lib/screen.js";
import { Connection } from "../net/connection.js";
import { patched } from "../net/patch.js";
import { whyNot } from "../pieces/tokens.js";
import { errorText } from "../text/language.js";

/** @import { Action, CardSet, ChatLine, ClientMessage, Event, Preview, Resource } from "../../protocol" */
/** @import { RoomInfo, Seat, ServerMessage, State, Ticket } from "../../protocol" */
/** @typedef {Extract<ServerMessage, { type: "patch" | "preview" | "hint" }>} GameMessage */
/**
 * What the player has picked towards an action, but not yet sent.
 * @typedef {{ boost?: boolean, agent?: boolean, church?: { card: string, offer: Resource[] }, folded?: boolean,
 *   hint?: Action | "asked" }} Draft
 */
/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(events: Event[]) => void} happened
 * @property {(line: ChatLine) => void} heard
 */

/** How long the table rests before each of the computer's actions. */
const PACE_MS = { move: 1000, handOver: 500 };

export class Session {
  seq = -1;
  /** @type {Seat | null} */
  seat = null;
  /** @type {State | null} */
  state = null;
  /** @type {Event[][]} */
  log = [];
  /** @type {RoomInfo | null} */
  info = null;
  /** @type {ChatLine[]} */
  chat = [];
  unread = 0;
  /** @type {Preview | null} */
  preview = null;
  /** @type {Draft} */
  draft = {};
  lastError = "internal";
  #sent = false;
  /** @type {GameMessage[]} */
  #backlog = [];
  #pause = 0;
  #shownAt = 0;
  #listener;

  /** @param {{ room: string, ticket: Ticket | null, set: CardSet, signal: AbortSignal }} place @param {Listener} listener */
  constructor({ room, ticket, set, signal }, listener) {
    this.room = room;
    this.ticket = ticket;
    this.set = set;
    this.#listener = listener;
    signal.addEventListener("abort", () => clearTimeout(this.#pause));
    const onMessage = (/** @type {ServerMessage} */ message) => this.#receive(message);
    this.connection = new Connection({ room, token: ticket?.token, signal, onMessage, onStatus: listener.changed });
  }

  get isMyMove() {
    return this.seat !== null && this.state?.active === this.seat;
  }

  /** An answer is on its way, or the question has not wholly arrived. */
  get isBusy() {
    return this.#sent || (this.isMyMove && !this.preview);
  }

  /** @param {Action} action */
  act(action) {
    this.#answer({ type: "act", seq: this.seq, action });
  }

  undo() {
    this.#answer({ type: "undo", seq: this.seq });
  }

  askForHint() {
    if (this.draft.hint === "asked" || !this.send({ type: "hint", seq: this.seq })) return;
    this.draft.hint = "asked";
    // A busy server may think for long, and its silence must not pass for a dead socket.
    this.send({ type: "ping" });
  }

  /** @param {ClientMessage} message */
  send(message) {
    const sent = this.connection.send(message);
    if (!sent) toast(errorText("offline"));
    return sent;
  }

  /** @param {ClientMessage} message */
  #answer(message) {
    if (!this.isBusy) this.#sent = this.send(message);
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    switch (message.type) {
      case "snapshot":
        this.#startOver(message);
        break;
      case "patch":
      case "preview":
      case "hint":
        this.#backlog.push(message);
        this.#catchUp();
        return;
      case "room":
        this.info = message.room;
        break;
      case "chat":
        this.chat = [...this.chat, message];
        if (message.seat !== this.seat) this.unread++;
        this.#listener.heard(message);
        break;
      case "error":
        this.#refused(message);
        break;
    }
    this.#listener.changed();
  }

  /** @param {Extract<ServerMessage, { type: "snapshot" }>} snapshot */
  #startOver({ seq, seat, state, log, room, chat, version }) {
    reloadIfOutdated(version);
    if (seq !== this.seq) Object.assign(this, { draft: {}, preview: null });
    Object.assign(this, { seq, seat, state, log, chat, info: room });
    this.#backlog = [];
    this.#stopWaiting();
    this.#shownAt = performance.now();
  }

  /** @param {Extract<ServerMessage, { type: "error" }>} error */
  #refused({ code, reason }) {
    this.#stopWaiting();
    this.lastError = code;
    // A stale action lost a race with another tab, whose move is already on the table.
    if (code !== "stale") toast(reason ? whyNot(reason) : errorText(code));
  }

  #stopWaiting() {
    this.#sent = false;
    if (this.draft.hint === "asked") this.draft.hint = undefined;
  }

  #catchUp() {
    clearTimeout(this.#pause);
    while (this.#backlog.length) {
      const wait = this.#shownAt + this.#paceOf(this.#backlog[0]) - performance.now();
      if (wait > 0) {
        this.#pause = setTimeout(() => this.#catchUp(), wait);
        break;
      }
      this.#apply(/** @type {GameMessage} */ (this.#backlog.shift()));
    }
    // A question and its preview are shown together, or the table would flicker between them.
    if (!this.isMyMove || this.preview) this.#listener.changed();
  }

  /** @param {GameMessage} message */
  #paceOf(message) {
    const active = this.state?.active;
    if (message.type !== "patch" || !active || !this.info?.players[active]?.computer) return 0;
    const type = message.events?.[0]?.type;
    return type === "ended_turn" || type === "passed" ? PACE_MS.handOver : PACE_MS.move;
  }

  /** @param {GameMessage} message */
  #apply(message) {
    if (message.type === "patch") this.#advance(message);
    else if (message.seq !== this.seq) return;
    else if (message.type === "preview") this.preview = message;
    else this.draft = draftOf(message.action);
  }

  /** @param {Extract<ServerMessage, { type: "patch" }>} patch */
  #advance({ seq, ops, events = [], undone }) {
    if (this.#sent) ignoreEcho();
    this.#sent = false;
    this.#shownAt = performance.now();
    const log = undone ? this.log.slice(0, -1) : [...this.log, events];
    Object.assign(this, { seq, log, state: patched(this.state, ops), preview: null, draft: {} });
    this.#listener.happened(events);
  }
}

/** Sets the table up so that the hinted action is one tap away. @param {Action} hint @returns {Draft} */
function draftOf(hint) {
  const church = hint.type === "take_church_card" && hint.offer.length ? hint : undefined;
  return { hint, church, boost: "boost" in hint && hint.boost, agent: hint.type === "use_agent" };
}
