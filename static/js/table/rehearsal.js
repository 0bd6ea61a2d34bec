// Playing on the table with no room, as the lesson and a review's questions do. The page keeps a place, which says all
// that has been done, and the server answers it with the table there.
import { attempt } from "../lib/pending.js";
import { toast } from "../lib/screen.js";
import { isPossible, repeats, staysPut, usableSwitches } from "./presses.js";

/** @import { Action, State } from "../../protocol" */
/** @import { Draft, Press } from "./model.js" */
/**
 * @template Place, Step
 * @typedef {object} Script
 * @property {(place: Place) => Promise<Step>} stepAt
 * @property {(press: Press) => Place | undefined} after where a press leads, unless it is turned down
 * @property {(place: Place, step: Step) => void} arrive
 */

/** @template Place @template {{ state: State }} Step */
export class Rehearsal {
  /** @type {Draft} */
  #draft = {};
  /** The press that the server is answering. @type {Press | undefined} */
  #sent;
  /** @type {Press[]} */
  #queue = [];
  #isBusy = false;
  #seq = 0;
  #script;

  /** @param {Script<Place, Step>} script */
  constructor(script) {
    this.#script = script;
  }

  /** Its part of the table's model. */
  model() {
    const verbs = { act: (/** @type {Action} */ action) => this.#press(action), undo: () => this.#press("undo") };
    return { seq: this.#seq, draft: this.#draft, isBusy: this.#isBusy, pending: this.#sent, verbs };
  }

  /** @param {Place} place @param {Press} [press] that leads there */
  async go(place, press) {
    if (this.#isBusy) return;
    [this.#isBusy, this.#sent] = [true, press];
    /** @type {Press | undefined} */
    let next;
    await attempt(this.#script.stepAt(place), (step) => {
      const isSpent = !press || (press !== "undo" && (press.type === "place" || press.type === "use_agent"));
      this.#draft = isSpent ? {} : usableSwitches(this.#draft, step.state);
      this.#seq++;
      toast(null);
      this.#script.arrive(place, step);
      this.#queue = this.#queue.filter((each) => staysPut(press, step.state) && isPossible(each, step.state));
      next = this.#queue.shift();
    });
    [this.#isBusy, this.#sent] = [false, undefined];
    if (next) this.#press(next);
    else this.#queue = [];
  }

  /** @param {Press} press */
  #press(press) {
    if (this.#isBusy) {
      if (this.#sent && repeats(press, this.#sent)) this.#queue.push(press);
      return;
    }
    const place = this.#script.after(press);
    if (place) this.go(place, press);
    else this.#draft.church = undefined;
  }
}
