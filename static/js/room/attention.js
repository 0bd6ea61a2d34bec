// Whether somebody is looking at this page. A tab left open on a desk at home must not silence a phone.
import { listen, Timer } from "../lib/events.js";

const IDLE_MS = 3 * 60_000;

export class Attention {
  #lastSign = Date.now();

  /** @param {() => void} onReturn called when somebody is looking again @param {AbortSignal} signal */
  constructor(onReturn, signal) {
    // By a timer, because a move of the pointer is not followed by a redraw.
    const returned = new Timer(signal);
    /** @param {Event} event */
    const notice = ({ type }) => {
      const wasAway = !this.isLooking || type === "visibilitychange";
      this.#lastSign = Date.now();
      if (wasAway && this.isLooking) returned.start(0, onReturn);
    };
    for (const type of ["pointerdown", "pointermove", "keydown", "wheel", "visibilitychange"]) {
      listen(document, type, notice, signal);
    }
    listen(window, "focus", notice, signal);
  }

  get isLooking() {
    return !document.hidden && Date.now() - this.#lastSign < IDLE_MS;
  }
}
