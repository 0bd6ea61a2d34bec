// Whether somebody is looking at this page. A tab left open on a desk at home must not silence a phone.

const IDLE_MS = 3 * 60_000;

export class Attention {
  #lastSign = Date.now();

  /** @param {() => void} onReturn called when somebody is looking again @param {AbortSignal} signal */
  constructor(onReturn, signal) {
    /** @param {Event} event */
    const notice = ({ type }) => {
      const wasAway = !this.isLooking || type === "visibilitychange";
      this.#lastSign = Date.now();
      if (wasAway && this.isLooking) onReturn();
    };
    for (const type of ["pointerdown", "pointermove", "keydown", "wheel", "visibilitychange"]) {
      document.addEventListener(type, notice, { signal, passive: true });
    }
    addEventListener("focus", notice, { signal });
  }

  get isLooking() {
    return !document.hidden && Date.now() - this.#lastSign < IDLE_MS;
  }
}
