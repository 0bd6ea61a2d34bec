// The states that a game has been through: those seen on this page, and on request the ones before them.
import { fetchReplay } from "../net/api.js";
import { patched } from "../net/patch.js";

/** @import { Event, State } from "../../protocol" */

export class Past {
  /** A spectator's after each number of actions, with holes until they are fetched. Replaced when it changes. @type {State[]} */
  states = [];
  /** @type {Event[][]} */
  log = [];
  /** @type {Promise<void> | null} */
  #loading = null;

  get isWhole() {
    return this.states.length > 0 && !this.states.includes(/** @type {any} */ (undefined));
  }

  /** Takes the present, and forgets what has been undone. @param {State} state @param {Event[][]} log */
  note(state, log) {
    this.states = this.states.slice(0, commonLength(this.log, log) + 1);
    this.states[log.length] = { ...state, legal: [], can_undo: false, drawn: [] };
    this.log = log;
  }

  /** @param {string} room */
  async load(room) {
    if (this.isWhole) return;
    this.#loading ??= this.#fill(room).finally(() => {
      this.#loading = null;
    });
    await this.#loading;
  }

  /** @param {string} room */
  async #fill(room) {
    const { state, steps } = await fetchReplay(room);
    // The server may be ahead of what is on show, and may have taken some of it back.
    const told = steps.map(({ events }) => events);
    const agreed = steps.slice(0, commonLength(this.log, told));
    const states = Object.assign(this.states.slice(), [state]);
    for (const [index, { ops }] of agreed.entries()) states[index + 1] ??= patched(states[index], ops);
    this.states = states;
  }
}

/** For how many actions two logs are the same. @param {Event[][]} a @param {Event[][]} b */
function commonLength(a, b) {
  const first = a.findIndex((entry, index) => entry !== b[index] && JSON.stringify(entry) !== JSON.stringify(b[index]));
  return first < 0 ? a.length : first;
}
