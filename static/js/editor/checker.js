// Asks the server what is wrong with the draft, whenever the typing pauses.
import { Timer } from "../lib/events.js";
import { checkSet } from "../sets/api.js";
import { explain } from "../text/language.js";
import { pathOf, valueAt } from "./paths.js";

/** @import { Mistake } from "./mistakes.js" */
/** @import { Path } from "./paths.js" */
/** @import { Loose } from "./shape.js" */
/** @typedef {Mistake & { place: Path, isWarning?: boolean }} Placed A warning does not stop a game. */

const PAUSE_MS = 400;
const RETRY_MS = 5000;

export class Checker {
  /** Why the last check failed, if it did. */
  trouble = "";
  /** @type {{ set: Loose, mistakes: Placed[], warnings: Placed[] } | null} */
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
      // A node that has not been updated yet sends no warnings.
      const { mistakes, warnings = [] } = await checkSet(JSON.stringify(set));
      if (turn !== this.#asked) return;
      /** @param {Mistake} mistake @param {boolean} isWarning */
      const placed = (mistake, isWarning) => {
        const place = pathOf(mistake.path);
        return { ...mistake, place, value: valueAt(set, place), isWarning };
      };
      this.#verdict = {
        set,
        mistakes: mistakes.map((mistake) => placed(mistake, false)),
        warnings: warnings.map((warning) => placed(warning, true)),
      };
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

  /** @param {Loose} set */
  mistakesOf(set) {
    return this.#stillTrue(this.#verdict?.mistakes ?? [], set);
  }

  /** @param {Loose} set */
  warningsOf(set) {
    return this.#stillTrue(this.#verdict?.warnings ?? [], set);
  }

  /** Less what was said of values that have changed since. @param {Placed[]} findings @param {Loose} set */
  #stillTrue(findings, set) {
    const checked = this.#verdict?.set;
    return findings.flatMap((finding) => {
      const { code, place, value, least = 0, most = 0 } = finding;
      const now = valueAt(set, place);
      if (code === "wrong_count")
        return now?.length < least || now?.length > most ? { ...finding, count: now.length } : [];
      // What is missing from one card says nothing of another that has taken its place.
      const isSame = value === now && valueAt(checked, place.slice(0, 2))?.id === valueAt(set, place.slice(0, 2))?.id;
      return isSame ? finding : [];
    });
  }
}
