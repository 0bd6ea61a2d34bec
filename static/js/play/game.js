// A game being played: the server's messages go in, and the table's model comes out.
import { ignoreEcho } from "../lib/echo.js";
import { patched } from "../net/patch.js";
import { SEATS } from "../pieces/names.js";

/** @import { Action, BySeat, CardSet, ClientMessage, Event, Occupant, Preview } from "../../protocol" */
/** @import { Seat, ServerMessage, State } from "../../protocol" */
/** @import { Draft, Extras, Model } from "../table/model.js" */
/** @typedef {Extract<ServerMessage, { type: "patch" | "preview" | "hint" }>} GameMessage */
/**
 * @typedef {object} Link
 * @property {(message: ClientMessage) => boolean} send false if it could not be sent
 * @property {() => void} changed
 * @property {(events: Event[]) => void} happened
 */

/** How long the table rests before each of the computer's actions. */
const PACE_MS = { move: 1000, handOver: 500 };

export class LiveGame {
  seq = -1;
  /** @type {Seat | null} */
  seat = null;
  /** What is on show, which trails the server while the computer's actions are paced. @type {State | null} */
  state = null;
  /** @type {Event[][]} */
  #log = [];
  /** @type {BySeat<Occupant | null>} */
  #occupants = { red: null, blue: null };
  /** @type {Preview | null} */
  #preview = null;
  /** @type {Draft} */
  #draft = {};
  #sent = false;
  /** @type {GameMessage[]} */
  #backlog = [];
  #pause = 0;
  #shownAt = 0;
  #set;
  #link;

  /** @param {CardSet} set @param {Link} link @param {AbortSignal} signal */
  constructor(set, link, signal) {
    this.#set = set;
    this.#link = link;
    signal.addEventListener("abort", () => clearTimeout(this.#pause));
  }

  get isMyMove() {
    return this.seat !== null && this.state?.active === this.seat;
  }

  get #isBusy() {
    return this.#sent || (this.isMyMove && !this.#preview);
  }

  /** Of a game that has begun. @param {Extras} [extras] @returns {Model} */
  model(extras = {}) {
    const hasHints = SEATS.some((seat) => this.#occupants[seat]?.computer);
    return {
      set: this.#set,
      state: /** @type {State} */ (this.state),
      log: this.#log,
      seat: this.seat,
      occupants: this.#occupants,
      seq: this.seq,
      preview: this.#preview,
      draft: this.#draft,
      isBusy: this.#isBusy,
      verbs: {
        act: (action) => this.#answer({ type: "act", seq: this.seq, action }),
        undo: () => this.#answer({ type: "undo", seq: this.seq }),
        hint: hasHints ? () => this.#askForHint() : undefined,
      },
      extras,
    };
  }

  /** Takes every message of the room's socket, and ignores those that are not about the game. @param {ServerMessage} message */
  receive(message) {
    switch (message.type) {
      case "snapshot":
        return this.#startOver(message);
      case "patch":
      case "preview":
      case "hint":
        this.#backlog.push(message);
        return this.#catchUp();
      case "room":
        this.#occupants = message.room.players;
        return;
      case "error":
        return this.#stopWaiting();
    }
  }

  #askForHint() {
    if (this.#draft.hint === "asked" || !this.#link.send({ type: "hint", seq: this.seq })) return;
    this.#draft.hint = "asked";
    // A busy server may think for long, and its silence must not pass for a dead socket.
    this.#link.send({ type: "ping" });
  }

  /** @param {ClientMessage} message */
  #answer(message) {
    if (!this.#isBusy) this.#sent = this.#link.send(message);
  }

  /** @param {Extract<ServerMessage, { type: "snapshot" }>} snapshot */
  #startOver({ seq, seat, state, log, room }) {
    if (seq !== this.seq || seat !== this.seat) [this.#draft, this.#preview] = [{}, null];
    Object.assign(this, { seq, seat, state });
    this.#log = log;
    this.#occupants = room.players;
    this.#backlog = [];
    this.#stopWaiting();
    this.#shownAt = performance.now();
  }

  #stopWaiting() {
    this.#sent = false;
    if (this.#draft.hint === "asked") this.#draft.hint = undefined;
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
    if (!this.isMyMove || this.#preview) this.#link.changed();
  }

  /** @param {GameMessage} message */
  #paceOf(message) {
    const active = this.state?.active;
    if (message.type !== "patch" || !active || !this.#occupants[active]?.computer) return 0;
    const type = message.events?.[0]?.type;
    return type === "ended_turn" || type === "passed" ? PACE_MS.handOver : PACE_MS.move;
  }

  /** @param {GameMessage} message */
  #apply(message) {
    if (message.type === "patch") this.#advance(message);
    else if (message.seq !== this.seq) return;
    else if (message.type === "preview") this.#preview = message;
    else this.#draft = draftOf(message.action);
  }

  /** @param {Extract<ServerMessage, { type: "patch" }>} patch */
  #advance({ seq, ops, events = [], undone }) {
    if (this.#sent) ignoreEcho();
    this.#sent = false;
    this.#shownAt = performance.now();
    this.#log = undone ? this.#log.slice(0, -1) : [...this.#log, events];
    Object.assign(this, { seq, state: patched(this.state, ops) });
    [this.#draft, this.#preview] = [{}, null];
    this.#link.happened(events);
  }
}

/** Sets the table up so that the hinted action is one tap away. @param {Action} hint @returns {Draft} */
function draftOf(hint) {
  const church = hint.type === "take_church_card" && hint.offer.length ? hint : undefined;
  return { hint, church, boost: "boost" in hint && hint.boost, agent: hint.type === "use_agent" };
}
