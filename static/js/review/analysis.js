// A game's review, asked of the server until it is whole.
import { codeOf, isRetryable } from "../lib/errors.js";
import { sleep } from "../lib/events.js";
import { fetchReview } from "../net/api.js";
import { reviewedTurns } from "./findings.js";

/** @import { Review, ReviewProgress, TurnReview } from "../../protocol" */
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

  /** Starts it once, unasked. If that fails, opening the review tries again. */
  begin() {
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

  /** The game's turns, as far as they are reviewed. @param {Timeline} timeline */
  turnsOf(timeline) {
    return reviewedTurns(timeline, this.review ?? { turns: this.#turns });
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
