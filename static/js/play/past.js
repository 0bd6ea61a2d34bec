// The states that a game has been through: those seen on this page, and on request the ones before them.
import { codeOf } from "../lib/errors.js";
import { sleep } from "../lib/events.js";
import { request } from "../net/api.js";
import { patched } from "../net/patch.js";

/** @import { Event, Replay, State } from "../../protocol" */

/** A very long game may use up the address's allowance midway. It is asked for again so often, this far apart. */
const RETRIES = { most: 12, ms: 5000 };

export class Past {
  /** A spectator's after each number of actions, with holes until they are fetched. Replaced when it changes. @type {State[]} */
  states = [];
  /** The events of each action. In a very long game the first entries are empty until they are fetched. @type {Event[][]} */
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

  /** The same for a log without its start, in which anything may have been undone. @param {State} state @param {Event[][]} end @param {number} from */
  noteEnd(state, end, from) {
    this.states = [];
    this.note(state, [...Array(from).fill([]), ...end]);
  }

  /** @param {string} room */
  async load(room) {
    if (this.isWhole) return;
    this.#loading ??= this.#fill(room, 0).finally(() => {
      this.#loading = null;
    });
    await this.#loading;
  }

  /** The states that go with as much of the log as there is. @param {string} room */
  loadForLog(room) {
    const from = this.log.findIndex((entry) => entry.length > 0);
    return from > 0 ? this.#fill(room, from) : this.load(room);
  }

  /** @param {string} room @param {number} from */
  async #fill(room, from) {
    const { state, steps } = await fetchReplay(room, from);
    if (this.log.length < from) return;
    if (this.log[from]?.length === 0) {
      this.log = this.log.map((entry, index) => (entry.length ? entry : (steps[index - from]?.events ?? entry)));
    }
    // The server may be ahead of what is on show, and may have taken some of it back.
    const told = steps.map(({ events }) => events);
    const agreed = steps.slice(0, commonLength(this.log.slice(from), told));
    const states = Object.assign(this.states.slice(), { [from]: state });
    for (const [index, { ops }] of agreed.entries()) states[from + index + 1] ??= patched(states[from + index], ops);
    this.states = states;
  }
}

/** The game so far, from the moment after so many actions. @param {string} room @param {number} from @returns {Promise<Replay>} */
async function fetchReplay(room, from) {
  /** @type {(from: number, retries: number) => Promise<Replay>} */
  const fetchPage = (from, retries) =>
    request(`rooms/${room}/replay?from=${from}`).catch(async (error) => {
      if (retries === 0 || codeOf(error) !== "rate_limited") throw error;
      await sleep(RETRIES.ms);
      return fetchPage(from, retries - 1);
    });
  let { state, steps, next } = await fetchPage(from, 0);
  while (next) {
    const page = await fetchPage(next, RETRIES.most);
    [steps, next] = [[...steps, ...page.steps], page.next];
  }
  return { state, steps };
}

/** For how many actions two logs are the same. @param {Event[][]} a @param {Event[][]} b */
function commonLength(a, b) {
  const first = a.findIndex((entry, index) => entry !== b[index] && JSON.stringify(entry) !== JSON.stringify(b[index]));
  return first < 0 ? a.length : first;
}
