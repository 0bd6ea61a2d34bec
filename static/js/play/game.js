// A game being played: the server's messages go in, and the table's model comes out.
import { load } from "../lib/errors.js";
import { Timer } from "../lib/events.js";
import { patched } from "../net/patch.js";
import { SEATS } from "../pieces/names.js";
import { isPossible, repeats, staysPut, usableSwitches } from "../table/presses.js";
import { pauseBefore, SPEEDS, setSpeed, speed } from "./pace.js";
import { Past } from "./past.js";

/** @import { BySeat, CardSet, ClientMessage, Event, Noted, Occupant, Preview } from "../../protocol" */
/** @import { Seat, ServerMessage, State } from "../../protocol" */
/** @import { Draft, Extras, Model, Press } from "../table/model.js" */
/** @typedef {Extract<ServerMessage, { type: "patch" | "preview" | "ahead" | "hint" }>} GameMessage */
/**
 * @typedef {object} Link
 * @property {(message: ClientMessage) => boolean} send false if it could not be sent
 * @property {() => void} changed
 * @property {(events: Event[]) => void} happened
 */

export class LiveGame {
  seq = -1;
  /** @type {Seat | null} */
  seat = null;
  /** What is on show, which trails the server while the computer's actions are paced. @type {State | null} */
  state = null;
  past = new Past();
  /** @type {BySeat<Occupant | null>} */
  #occupants = { red: null, blue: null };
  /** @type {Preview | null} */
  #preview = null;
  /** It stands until the next one comes, so that the areas do not flicker. @type {Extract<ServerMessage, { type: "ahead" }> | null} */
  #ahead = null;
  /** An older node sends none. @type {Noted | undefined} */
  #noted;
  /** @type {Draft} */
  #draft = {};
  /** The press that the server is answering. @type {Press | null} */
  #sent = null;
  /** Presses made meanwhile, of a kind that is meant to repeat. @type {Press[]} */
  #queue = [];
  #isSkipping = false;
  /** @type {GameMessage[]} */
  #backlog = [];
  #pause;
  #shownAt = 0;
  #set;
  #link;

  /** @param {CardSet} set @param {Link} link @param {AbortSignal} signal */
  constructor(set, link, signal) {
    this.#set = set;
    this.#link = link;
    this.#pause = new Timer(signal);
  }

  get isMyMove() {
    return this.seat !== null && this.state?.active === this.seat;
  }

  get #isBusy() {
    return this.#sent !== null || (this.isMyMove && !this.#preview);
  }

  /** A question and its preview are shown together, or the table would flicker between them. */
  get #awaitsPreview() {
    const [next, following] = this.#backlog;
    if (next.type !== "patch" || following || !this.seat) return false;
    return patched(this.state, next.ops)?.active === this.seat;
  }

  get #isComputersMove() {
    const active = this.state?.active;
    return Boolean(active && this.#occupants[active]?.computer);
  }

  /** Of a game that has begun. @param {Extras} [extras] @returns {Model} */
  model(extras = {}) {
    const hasComputer = SEATS.some((seat) => this.#occupants[seat]?.computer);
    const { areas, card, next_round } = this.#ahead ?? {};
    return {
      set: this.#set,
      state: /** @type {State} */ (this.state),
      log: this.past.log,
      seat: this.seat,
      occupants: this.#occupants,
      seq: this.seq,
      states: this.past.states,
      preview: this.#preview ?? { areas },
      ahead: card === undefined ? undefined : { card, isNextRound: Boolean(next_round) },
      noted: this.state?.result ? undefined : this.#noted,
      draft: this.#draft,
      isBusy: this.#isBusy,
      pending: this.#sent ?? undefined,
      verbs: {
        act: (action) => this.#press(action),
        undo: () => this.#press("undo"),
        hint: hasComputer ? () => this.#askForHint() : undefined,
        skipAhead: this.#isComputersMove && !this.#isSkipping ? () => this.#skipAhead() : undefined,
      },
      pace: hasComputer ? { speeds: SPEEDS, speed: speed(), choose: setSpeed } : undefined,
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
      case "ahead":
      case "hint":
        this.#backlog.push(message);
        return this.#catchUp();
      case "noted":
        this.#noted = message;
        return;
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

  #skipAhead() {
    this.#isSkipping = true;
    this.#catchUp();
  }

  /** @param {Press} press */
  #press(press) {
    if (!this.#isBusy) this.#send(press);
    else if (this.#sent && repeats(press, this.#sent)) this.#queue.push(press);
  }

  /** @param {Press} press */
  #send(press) {
    const { seq } = this;
    const isSent = this.#link.send(press === "undo" ? { type: "undo", seq } : { type: "act", seq, action: press });
    this.#sent = isSent ? press : null;
  }

  /** A new question has wholly arrived. @param {Preview} preview */
  #ask(preview) {
    const state = /** @type {State} */ (this.state);
    this.#preview = preview;
    Object.assign(this.#draft, usableSwitches(this.#draft, state));
    while (this.#queue.length && !this.#sent) {
      const press = /** @type {Press} */ (this.#queue.shift());
      if (isPossible(press, state)) this.#send(press);
    }
  }

  /** @param {Extract<ServerMessage, { type: "snapshot" }>} snapshot */
  #startOver({ seq, seat, state, log, log_from, room }) {
    if (state && !log_from) this.past.note(state, log);
    else if (state && log_from && seq !== this.seq) this.past.noteEnd(state, log, log_from);
    if (seq !== this.seq || seat !== this.seat) [this.#draft, this.#preview, this.#ahead] = [{}, null, null];
    Object.assign(this, { seq, seat, state });
    this.#noted = undefined;
    this.#occupants = room.players;
    this.#backlog = [];
    this.#stopWaiting();
    this.#shownAt = performance.now();
  }

  #stopWaiting() {
    [this.#sent, this.#queue] = [null, []];
    if (this.#draft.hint === "asked") this.#draft.hint = undefined;
  }

  #catchUp() {
    this.#pause.stop();
    while (this.#backlog.length && !this.#awaitsPreview) {
      const wait = this.#shownAt + this.#paceOf(this.#backlog[0]) - performance.now();
      if (wait > 0) {
        this.#pause.start(wait, () => this.#catchUp());
        break;
      }
      this.#apply(/** @type {GameMessage} */ (this.#backlog.shift()));
    }
    this.#link.changed();
  }

  /** @param {GameMessage} message */
  #paceOf(message) {
    const isPaced = message.type === "patch" && this.#isComputersMove && !this.#isSkipping;
    return isPaced ? pauseBefore(message.events ?? []) : 0;
  }

  /** @param {GameMessage} message */
  #apply(message) {
    if (message.type === "patch") this.#advance(message);
    else if (message.seq !== this.seq) return;
    else if (message.type === "preview") this.#ask(message);
    else if (message.type === "ahead") this.#ahead = message;
    else this.#showHint(message);
  }

  /** @param {Extract<ServerMessage, { type: "hint" }>} hint */
  async #showHint(hint) {
    const draft = Object.assign(this.#draft, { hint: hint.action, church: undefined });
    // The hint stands without its purpose, if the words for that cannot be fetched or an older node gave none.
    const words = hint.gets && (await load(import("../review/purpose.js")).catch(() => null));
    const purposeText = await words?.loadPurpose().catch(() => null);
    if (purposeText) draft.why = (table) => purposeText(table, hint);
  }

  /** @param {Extract<ServerMessage, { type: "patch" }>} patch */
  #advance({ seq, ops, events = [], undone }) {
    const before = /** @type {State} */ (this.state);
    const state = patched(before, ops);
    const press = this.#sent;
    if (!staysPut(press, state)) this.#queue = [];
    this.#sent = null;
    this.#shownAt = performance.now();
    Object.assign(this, { seq, state });
    const { log } = this.past;
    this.past.note(state, undone ? log.slice(0, -1) : [...log, events]);
    this.#noted &&= withCardsOf(state, this.#noted);
    if (this.isMyMove || state.result) this.#ahead = null;
    const { agent, boost } = this.#draft;
    const keepsSwitches = this.isMyMove && !events.some(({ type }) => type === "placed");
    [this.#draft, this.#preview] = [keepsSwitches ? { agent, boost } : {}, null];
    this.#isSkipping &&= this.#isComputersMove;
    this.#link.happened(events);
  }
}

/** Adds the cards that may go out of sight again. @param {State} state @param {Noted} noted @returns {Noted} */
const withCardsOf = ({ drawn, technologies }, noted) => ({
  orders: [...new Set([...noted.orders, ...drawn])],
  technologies: [...new Set([...noted.technologies, ...technologies.filter((id) => id !== null)])],
});
