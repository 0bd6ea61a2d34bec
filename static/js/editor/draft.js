// The set being edited, with the way back and forward. It is kept in the browser at every change.
import { recall, remember } from "../lib/storage.js";
import { pack, unpack } from "./packing.js";
import { pathText } from "./paths.js";
import { draftOf } from "./shape.js";

/** @import { Path } from "./paths.js" */
/** @import { Loose } from "./shape.js" */
/**
 * All that belongs to one set, and so goes and comes back with it.
 * @typedef {object} State
 * @property {Loose} set
 * @property {Record<string, number | string | undefined>} box how many cards of each deck the user has counted
 * @property {string[]} borrowed marks for what has no id
 * @property {number} begun when, which tells one draft from the next
 */
/** @typedef {{ state: State, path: Path }} Step A state, and the place where it differs from its neighbour. */

const MOST_STEPS = 500;
/** How much room the steps may take, in characters. Browsers store about five million. */
const STORED_STEPS = 1_000_000;

/** @param {Loose} set @returns {State} */
export const newState = (set) => ({ set, box: {}, borrowed: [], begun: Date.now() });

export class Draft {
  /** Null until one is begun. @type {State | null} */
  state = null;
  /** False if the browser has refused to store it. */
  isKept = true;
  /** @type {Step[]} */
  #past = [];
  /** @type {Step[]} */
  #future = [];
  /** The field whose changes are still one step. @type {string | null} */
  #open = null;

  constructor() {
    this.load();
    // It may have come from memory, after a visit to another screen.
    if (this.state) this.isKept = remember("draft", recall("draft", null));
  }

  /** Takes up what is stored, which another tab may have written. */
  load() {
    const set = recall("draft", null);
    const notes = { box: recall("draftBox", {}), borrowed: [], begun: 0, ...recall("draftNotes", {}) };
    this.state = set && { ...notes, set: draftOf(set) };
    this.#open = null;
    // Release 2 kept whole sets, and only the way back.
    const older = recall("draftHistory", /** @type {{ set: Loose, path: Path }[]} */ ([]));
    const steps = older.length ? null : unpack(recall("draftSteps", []));
    // Copies, since equal lists are unpacked as one and these two are changed in place.
    this.#past =
      steps?.past.slice() ?? older.map(({ set, path }) => ({ state: { ...notes, set: draftOf(set) }, path }));
    this.#future = steps?.future.slice() ?? [];
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Changes at one path are one step, until `endStep`. @param {Path} path @param {State} state */
  change(path, state) {
    // Or a stray space would cost the way forward.
    if (JSON.stringify(state) === JSON.stringify(this.state)) return;
    const isNewStep = this.#open !== pathText(path);
    if (isNewStep && this.state) this.#past = [...this.#past.slice(1 - MOST_STEPS), { state: this.state, path }];
    this.#open = pathText(path);
    this.#future = [];
    this.state = state;
    this.#store(isNewStep);
  }

  endStep() {
    this.#open = null;
  }

  /** Returns where the state changed. */
  undo() {
    return this.#move(this.#past, this.#future);
  }

  redo() {
    return this.#move(this.#future, this.#past);
  }

  /** @param {Step[]} from @param {Step[]} to */
  #move(from, to) {
    const step = from.pop();
    if (!step || !this.state) return null;
    to.push({ state: this.state, path: step.path });
    this.state = step.state;
    this.endStep();
    this.#store(true);
    return step.path;
  }

  /** Where room is short, the steps give way to the draft. @param {boolean} withSteps */
  #store(withSteps) {
    const fits = this.#storeState();
    if (fits && !withSteps) return;
    remember("draftHistory", null);
    if (!fits) remember("draftSteps", null);
    if (!fits) this.#storeState();
    for (let most = MOST_STEPS; most > 0; most >>= 1) {
      const parts = pack({ past: this.#past.slice(-most), future: this.#future.slice(-most) });
      if (JSON.stringify(parts).length > STORED_STEPS) continue;
      if (remember("draftSteps", parts) || !this.isKept) return;
    }
    remember("draftSteps", null);
  }

  /** Other screens read the set, so it has a key to itself. */
  #storeState() {
    const { set, box, ...notes } = /** @type {State} */ (this.state);
    this.isKept = [remember("draft", set), remember("draftBox", box), remember("draftNotes", notes)].every(Boolean);
    return this.isKept;
  }
}
