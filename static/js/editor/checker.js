// Asks the server what is wrong with the draft, whenever the typing pauses.
import { Timer } from "../lib/events.js";
import { checkSet } from "../sets/api.js";
import { explain } from "../text/language.js";
import { pathOf, valueAt } from "./paths.js";

/** @import { Mistake } from "../../protocol" */
/** @import { Path } from "./paths.js" */
/** @import { Loose } from "./shape.js" */
/** @typedef {Mistake & { place: Path }} Placed */

const PAUSE_MS = 400;
const RETRY_MS = 5000;

export class Checker {
  /** Why the last check failed, if it did. */
  trouble = "";
  /** @type {{ set: Loose, mistakes: Placed[] } | null} */
  #verdict = null;
  #asked = 0;
  #timer;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#timer = new Timer(signal);
  }

  /** @param {Loose} set */
  checkSoon(set, delay = PAUSE_MS) {
    this.#timer.start(delay, () => this.check(set));
  }

  /** @param {Loose} set */
  async check(set) {
    this.#timer.stop();
    const turn = ++this.#asked;
    try {
      const { mistakes } = await checkSet(JSON.stringify(set));
      if (turn !== this.#asked) return;
      this.#verdict = { set, mistakes: mistakes.map((mistake) => ({ ...mistake, place: pathOf(mistake.path) })) };
      this.trouble = "";
    } catch (error) {
      if (turn !== this.#asked) return;
      this.trouble = explain(error);
      this.checkSoon(set, RETRY_MS);
    }
  }

  get hasAnswered() {
    return this.#verdict !== null;
  }

  /** @param {Loose} set */
  hasChecked(set) {
    return this.#verdict?.set === set;
  }

  /** The last verdict, less what was said of values that have changed since. @param {Loose} set */
  mistakesOf(set) {
    const { set: checked, mistakes = [] } = this.#verdict ?? {};
    return mistakes.filter(({ code, place }) => {
      const [before, now] = [valueAt(checked, place), valueAt(set, place)];
      if (code === "wrong_count") return before?.length === now?.length;
      // What is missing from one card says nothing of another that has taken its place.
      return before === now && valueAt(checked, place.slice(0, 2))?.id === valueAt(set, place.slice(0, 2))?.id;
    });
  }
}
