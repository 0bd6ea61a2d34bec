// The set being edited, with the way back. It is kept in the browser at every change.
import { recall, remember } from "../lib/storage.js";
import { pathText } from "./paths.js";
import { draftOf } from "./shape.js";

/** @import { Path } from "./paths.js" */
/** @import { Loose } from "./shape.js" */
/** @typedef {{ set: Loose, path: Path }} Step A set, and the place where it differs from its neighbour. */

const MOST_STEPS = 500;
/** How much of the way back outlives a reload, in characters. Browsers store about five million. */
const STORED_HISTORY = 500_000;

export class Draft {
  /** Null until one is begun. @type {Loose | null} */
  set = null;
  /** @type {Step[]} */
  #past = [];
  /** @type {Step[]} */
  #future = [];
  /** The field whose changes are still one step. @type {string | null} */
  #open = null;

  constructor() {
    this.load();
  }

  /** Takes up what is stored, which another tab may have written. */
  load() {
    const set = recall("draft", null);
    this.set = set && draftOf(set);
    this.#past = recall("draftHistory", /** @type {Step[]} */ ([])).map((step) => ({
      ...step,
      set: draftOf(step.set),
    }));
    this.#future = [];
    this.#open = null;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Changes at one path are one step, until `endStep`. @param {Path} path @param {Loose} set */
  change(path, set) {
    const isNewStep = this.#open !== pathText(path);
    if (isNewStep && this.set) this.#past = [...this.#past.slice(1 - MOST_STEPS), { set: this.set, path }];
    this.#open = pathText(path);
    this.#future = [];
    this.set = set;
    this.#store(isNewStep);
  }

  endStep() {
    this.#open = null;
  }

  /** Returns where the set changed. */
  undo() {
    return this.#move(this.#past, this.#future);
  }

  redo() {
    return this.#move(this.#future, this.#past);
  }

  /** @param {Step[]} from @param {Step[]} to */
  #move(from, to) {
    const step = from.pop();
    if (!step || !this.set) return null;
    to.push({ set: this.set, path: step.path });
    this.set = step.set;
    this.endStep();
    this.#store(true);
    return step.path;
  }

  /** @param {boolean} withHistory */
  #store(withHistory) {
    if (withHistory) {
      let room = STORED_HISTORY;
      const tooOld = this.#past.findLastIndex((step) => {
        room -= JSON.stringify(step).length;
        return room < 0;
      });
      remember("draftHistory", this.#past.slice(tooOld + 1));
    }
    remember("draft", this.set);
  }
}
