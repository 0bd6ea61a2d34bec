// A game's review, asked of the server until it is whole.
import { codeOf, isRetryable } from "../lib/errors.js";
import { sleep } from "../lib/events.js";
import { fetchReview } from "../net/api.js";

/** @import { Review, ReviewProgress, TurnReview } from "../../protocol" */
/** @import { Reviewed } from "./findings.js" */
/** @import { Timeline } from "./timeline.js" */

const POLL_MS = 500;
const RETRY_MS = 3000;

export class Analysis {
  /** @type {Review | null} */
  review = null;
  /** @type {ReviewProgress | null} */
  progress = null;
  /** The code of the last refusal. @type {string | null} */
  error = null;
  isAsking = false;
  /** Those that have come while it is under way. @type {TurnReview[]} */
  #turns = [];
  #room;
  #signal;

  /** @param {string} room @param {AbortSignal} signal the server stops work soon after the asking does */
  constructor(room, signal) {
    this.#room = room;
    this.#signal = signal;
  }

  /** Tries only once. If that fails, opening the review tries again. */
  startUnasked() {
    if (!this.error) this.start();
  }

  async start() {
    if (this.isAsking || this.review) return;
    [this.isAsking, this.error] = [true, null];
    while (this.isAsking && !this.#signal.aborted) {
      await this.#ask();
      if (this.isAsking) await sleep(this.error ? RETRY_MS : POLL_MS);
    }
  }

  /** The game's turns, as far as they are reviewed. @param {Timeline} timeline @returns {Reviewed[]} */
  turnsOf(timeline) {
    const turns = (this.review?.turns ?? this.#turns).map((turn, index) => ({ ...timeline.turns[index], ...turn }));
    const last = turns.at(-1);
    // The score at a resignation says nothing of where the game was going.
    if (last && this.review?.cut_short !== undefined) last.expected = this.review.cut_short;
    return turns;
  }

  async #ask() {
    try {
      const answer = await fetchReview(this.#room, this.#turns.length);
      this.error = null;
      if ("turns" in answer) [this.review, this.isAsking] = [answer, false];
      // Behind a balancer, another node may answer that is not as far on.
      else if (answer.done >= (this.progress?.done ?? 0)) {
        this.progress = answer;
        this.#turns.push(...(answer.so_far ?? []));
      }
    } catch (error) {
      this.error = codeOf(error);
      this.isAsking = isRetryable(this.error) && this.error !== "internal";
    }
  }
}
