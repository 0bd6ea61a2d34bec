// A review's costly turns as questions: which is open, as the address says, and which have had their answer.
import { roomAddress } from "../lib/address.js";
import { listen } from "../lib/events.js";
import { currentAddress, navigate, previousAddress, replaceAddress, returnTo } from "../lib/router.js";
import { recall, remember } from "../lib/storage.js";
import { t } from "../text/table.js";
import { Attempt } from "./attempt.js";
import { highlights, playedHere } from "./findings.js";

/** @import { AttemptPlace, Event } from "../../protocol" */
/** @import { Replay, Source } from "../ending/replay.js" */
/** @import { Address } from "../lib/address.js" */
/** @import { Model } from "../table/model.js" */
/** @import { Analysis } from "./analysis.js" */
/** @import { Reviewed } from "./findings.js" */
/** @import { Timeline } from "./timeline.js" */
/** @typedef {"found" | "told"} Outcome */
/** @typedef {{ outcomes: Record<number, Outcome | undefined>, tried?: AttemptPlace }} Memory */

/** In points. The search errs by as much, so it could not fairly judge a try at a smaller loss. */
const WORTH_ASKING = 2;

/** @param {Reviewed} turn */
const isQuestion = ({ alternative, loss }) => Boolean(alternative) && Math.round(loss) >= WORTH_ASKING;

export class Questions {
  /** @type {Attempt | null} */
  #attempt = null;
  #source;
  #parts;

  /** @param {Source} source @param {{ analysis: Analysis, replay: Replay }} parts @param {AbortSignal} signal */
  constructor(source, parts, signal) {
    this.#source = source;
    this.#parts = parts;
    listen(window, "navigated", () => (this.#attempt = null), signal);
  }

  /** At the question that the address names, once the review is there. It goes on from where this browser left it. */
  current() {
    const { question: from } = currentAddress();
    if (from === undefined) return null;
    if (this.#attempt?.turn.from === from) return this.#attempt;
    const turn = this.#turns.find((turn) => turn.from === from && isQuestion(turn));
    if (!turn) return null;
    const { tried } = this.#memory;
    const actions = tried?.from === from ? tried.actions : [];
    const attempt = new Attempt(this.#source.room, turn, actions, (events) => this.#changed(attempt, events));
    this.#attempt = attempt;
    return attempt;
  }

  /** Whether the open question has its answer on the table. */
  get showsAnswer() {
    return Boolean(currentAddress().line);
  }

  /** @param {Reviewed} turn */
  outcomeOf({ from }) {
    return this.#memory.outcomes[from];
  }

  /** Whether the better turn is still to be kept back. @param {Reviewed} turn */
  isUnanswered(turn) {
    return isQuestion(turn) && !this.outcomeOf(turn);
  }

  /** The next of that player's costliest turns that is unanswered. @param {Reviewed} turn */
  after({ seat, from }) {
    const { costliest } = highlights(playedHere(this.#turns, this.#source.present().extras), seat);
    const later = costliest.slice(costliest.findIndex((turn) => turn.from === from) + 1);
    return later.find((turn) => this.isUnanswered(turn));
  }

  /** Asks it afresh. One question follows another in the same entry of the history. @param {Reviewed} turn */
  open({ from }) {
    this.#remember({ tried: undefined });
    const move = currentAddress().question === undefined ? navigate : replaceAddress;
    move(this.#addressOf(from));
    scrollTo(0, 0);
  }

  /** @param {Attempt} attempt */
  restart(attempt) {
    replaceAddress(this.#addressOf(attempt.turn.from));
    attempt.restart();
  }

  /** The player has asked for the answer. @param {Reviewed} turn */
  tell(turn) {
    if (this.isUnanswered(turn)) this.#settle(turn, "told");
    if (currentAddress().question === turn.from) replaceAddress(this.#addressOf(turn.from, "better"));
  }

  /** Goes back to the replay, if that led here, and otherwise to the review. */
  close() {
    const [previous, review] = [previousAddress(), this.#addressOf(undefined)];
    returnTo(previous?.id === review.id && previous?.at !== undefined ? previous : review);
  }

  /** It needs no socket, so it takes no notice of a broken one. @param {Attempt} attempt @param {Timeline} timeline @returns {Model} */
  model(attempt, timeline) {
    const { set, occupants, extras: { menu, chat, notice } = {}, seat: own } = this.#source.present();
    const { seat, from, alternative } = attempt.turn;
    const answer = this.showsAnswer && alternative && timeline.after(alternative);
    return {
      set,
      seat,
      occupants,
      states: this.#source.past().states.slice(0, from + 1),
      extras: { menu, chat, notice, turnLabel: seat === own ? undefined : t(`seat.${seat}`) },
      ...(answer ? { ...answer, news: answer.log.slice(from).flat() } : attempt.model(timeline)),
    };
  }

  get #turns() {
    const { replay, analysis } = this.#parts;
    return replay.timeline ? analysis.turnsOf(replay.timeline) : [];
  }

  /** @param {Attempt} attempt @param {Event[]} events */
  #changed(attempt, events) {
    const [{ turn, actions, step }, { timeline }] = [attempt, this.#parts.replay];
    if (attempt !== this.#attempt || !timeline) return;
    this.#remember({ tried: { from: turn.from, actions } });
    if (step?.judgement?.grade === "best" && this.isUnanswered(turn)) this.#settle(turn, "found");
    // The judgement is the news at the turn's end, not the round that would follow.
    if (events.length && !step?.judgement) this.#source.play(this.model(attempt, timeline), events);
  }

  /** @param {Reviewed} turn @param {Outcome} outcome */
  #settle({ from }, outcome) {
    this.#remember({ outcomes: { ...this.#memory.outcomes, [from]: outcome } });
  }

  get #memory() {
    return recall(`questions:${this.#source.room}`, /** @type {Memory} */ ({ outcomes: {} }));
  }

  /** @param {Partial<Memory>} change */
  #remember(change) {
    remember(`questions:${this.#source.room}`, { ...this.#memory, ...change });
  }

  /** @param {number | undefined} question @param {Address["line"]} [line] @returns {Address} */
  #addressOf(question, line) {
    return { ...roomAddress(this.#source.room), review: true, question, line };
  }
}
