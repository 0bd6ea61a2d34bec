// Playing by keyboard: the arrow keys go round what can be chosen, and the focus follows my moves.
import { listen } from "../lib/events.js";

/** @type {Record<string, number>} */
export const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export class Focus {
  #byKeyboard = false;
  #following = false;
  /** @type {Element | null} */
  #last = null;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const note = () => {
      this.#last = document.activeElement;
    };
    const point = () => {
      this.#byKeyboard = false;
    };
    listen(window, "focusin", note, signal);
    listen(window, "pointerdown", point, signal);
    listen(window, "keydown", (event) => this.#onKey(event), signal);
  }

  /** Once the next question is drawn, the focus goes to it. */
  followMove() {
    this.#following = this.#byKeyboard;
  }

  /** Call after each drawing of the table. @param {boolean} isBusy */
  keep(isBusy) {
    if (isBusy || document.querySelector("dialog")) return;
    const question = document.getElementById("question");
    const all = choices();
    const first = all.find((it) => it.hasAttribute("data-hinted")) ?? all.find((it) => it.dataset.choice);
    // Enter may be pressed again, so the focus never comes by itself to what cannot be undone.
    if (this.#following) (first && !first.hasAttribute("data-final") ? first : question)?.focus();
    else if (this.#byKeyboard && this.#isLost()) question?.focus({ preventScroll: true });
    this.#following = false;
  }

  #isLost() {
    const last = this.#last;
    return last !== null && (!last.isConnected || last.matches(":disabled"));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    this.#byKeyboard = true;
    const step = ARROWS[event.key];
    const isTaken = event.altKey || event.target instanceof HTMLInputElement || document.querySelector("dialog");
    const all = step && !isTaken ? choices() : [];
    const at = all.indexOf(/** @type {HTMLElement} */ (document.activeElement));
    // Up and down go on scrolling until the focus is among the choices.
    if (!all.length || (at < 0 && /Up|Down/.test(event.key))) return;
    event.preventDefault();
    all.at(at < 0 ? 0 : (at + step) % all.length)?.focus();
  }
}

/** What the step asks about comes first, and the buttons that end it last. */
function choices() {
  const places = [".tray", ".board", ".market", ".mat", ".strip"].map((place) => `${place} [data-choice]`);
  const selectors = [".offering button:enabled", ...places, ".prompt .controls button:enabled"];
  const found = selectors.flatMap((selector) => [...document.querySelectorAll(selector)]);
  return /** @type {HTMLElement[]} */ ([...new Set(found)].filter((element) => !element.closest("[inert]")));
}
