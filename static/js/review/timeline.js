// A game so far as a row of moments, and the turns that they fall into.
import { patched } from "../net/patch.js";

/** @import { Alternative, Event, Seat, State } from "../../protocol" */
/** @typedef {{ state: State, log: Event[][] }} Moment */
/**
 * An opening choice and an upgrade are turns too, as in a review.
 * @typedef {{ seat: Seat, from: number, to: number, before: State }} Turn `from` and `to` count actions
 */

export class Timeline {
  /** The deal, and the game after each action. @type {Moment[]} */
  moments;
  /** @type {Turn[]} */
  turns = [];

  /** @param {State[]} states one more than the log has entries @param {Event[][]} log */
  constructor(states, log) {
    this.moments = states.map((state, at) => ({ state, log: log.slice(0, at) }));
    let isOpen = false;
    for (const [index, events] of log.entries()) {
      const before = this.moments[index].state;
      if (!before.active || events.some(({ type }) => type === "resigned" || type === "timed_out")) break;
      if (!isOpen) this.turns.push({ seat: before.active, from: index, to: index, before });
      this.turns[this.turns.length - 1].to = index + 1;
      isOpen = !handsOver(before, events);
    }
  }

  get last() {
    return this.moments.length - 1;
  }

  /** The turn whose action led to this moment. @param {number} at */
  turnAt(at) {
    return this.turns.find(({ from, to }) => from < at && at <= to);
  }

  /** @param {number} from @param {number} to */
  events(from, to) {
    return this.moments[to].log.slice(from).flat();
  }

  /** Where another way to play a turn leads. @param {Alternative} alternative @returns {Moment} */
  after({ from, steps }) {
    // Ending the round's last turn would take the power cards off the board.
    const shown = steps.filter(({ events }) => events[0]?.type !== "ended_turn");
    const { state, log } = this.moments[from];
    return {
      state: shown.reduce((state, { ops }) => patched(state, ops), state),
      log: [...log, ...shown.map(({ events }) => events)],
    };
  }
}

/** @param {State} before @param {Event[]} events */
const handsOver = ({ step }, events) =>
  step.type === "upgrade" || (step.type === "opening" && step.keep === 1) || events[0]?.type === "ended_turn";
