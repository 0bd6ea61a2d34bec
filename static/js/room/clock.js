// A room's clock. The server says how much time is left, and the page only counts down from there.
import { spoken } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { listen, Timer } from "../lib/events.js";
import { t } from "../text/table.js";
import { clockFace, timeLeft, untilChange } from "../text/time.js";

/** @import { ClockState, Seat } from "../../protocol" */

const MOST_DRIFT_MS = 2000;
/** Below this share of the full time, a clock looks urgent. The server's alert comes then too. */
const LOW = 0.2;

export class Clock {
  /** @type {ClockState | null} */
  #state = null;
  #heardAt = { counter: 0, date: 0 };
  #timer;
  #askAgain;

  /** @param {() => void} askAgain called when the count can no longer be trusted @param {AbortSignal} signal */
  constructor(askAgain, signal) {
    this.#askAgain = askAgain;
    this.#timer = new Timer(signal);
    listen(document, "visibilitychange", () => this.#tick(), signal);
  }

  /** @param {ClockState | null | undefined} state */
  set(state) {
    if (!state) return;
    this.#state = state;
    this.#heardAt = { counter: performance.now(), date: Date.now() };
    this.#tick();
  }

  /** Whether this seat is on the move with no time left. @param {Seat} seat */
  hasRunOut(seat) {
    return this.#state?.running === seat && this.#left(seat) <= 0;
  }

  /** The seat that has to see the game before the clock starts. */
  get awaits() {
    return this.#state?.awaits;
  }

  /** Whether the player to move has been given time, since the server was down. */
  get isExtended() {
    return Boolean(this.#state?.extended);
  }

  /** @param {Seat} seat */
  view(seat) {
    if (!this.#state) return null;
    const left = this.#left(seat);
    const flags = { running: this.#state.running === seat, low: left < this.#state.seconds * 1000 * LOW };
    const label = left > 0 ? t("clock.left", { time: timeLeft(left) }) : t("clock.out");
    const face = h("span", { "aria-hidden": true }, clockFace(left));
    return h("span.clock", { class: flags, title: label, "data-seat": seat }, face, spoken(label));
  }

  /** @param {Seat} seat */
  #left(seat) {
    const { left, running } = /** @type {ClockState} */ (this.#state);
    return left[seat] - (running === seat ? performance.now() - this.#heardAt.counter : 0);
  }

  /** Wakes the page when the face is next to change. */
  #tick() {
    const running = this.#state?.running;
    if (!running) return this.#timer.stop();
    // The counter stands still while a device sleeps. The date does not, but it may have been set.
    const drift = Date.now() - this.#heardAt.date - (performance.now() - this.#heardAt.counter);
    if (Math.abs(drift) > MOST_DRIFT_MS) {
      this.#heardAt.date += drift;
      this.#askAgain();
    }
    const left = this.#left(running);
    if (left > 0) this.#timer.start(untilChange(left), () => this.#tick());
  }
}
