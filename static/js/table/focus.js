// Playing by keyboard: the arrow keys go round what can be chosen, and the focus follows my moves.

/** @type {Record<string, number>} */
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

let byKeyboard = false;
let following = false;
/** @type {Element | null} */
let focused = null;

addEventListener("focusin", () => {
  focused = document.activeElement;
});

addEventListener("pointerdown", () => {
  byKeyboard = false;
});

addEventListener("keydown", (event) => {
  byKeyboard = true;
  const step = ARROWS[event.key];
  const isTaken = event.altKey || event.target instanceof HTMLInputElement || document.querySelector("dialog");
  const all = step && !isTaken ? choices() : [];
  const at = all.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  // Up and down go on scrolling until the focus is among the choices.
  if (!all.length || (at < 0 && /Up|Down/.test(event.key))) return;
  event.preventDefault();
  all.at(at < 0 ? 0 : (at + step) % all.length)?.focus();
});

/** What the step asks about comes first, and the buttons that end it last. */
function choices() {
  const places = [".tray", ".board", ".market", ".mat"].map((place) => `${place} [data-choice]`);
  const found = [...places, ".prompt button:enabled"].flatMap((selector) => [...document.querySelectorAll(selector)]);
  return /** @type {HTMLElement[]} */ ([...new Set(found)]);
}

/** Once the next question is drawn, the focus goes to it. */
export function followMove() {
  following = byKeyboard;
}

/** Call after each drawing of the table. @param {boolean} isBusy */
export function keepFocus(isBusy) {
  if (isBusy || document.querySelector("dialog")) return;
  const question = document.getElementById("question");
  if (following) (choices().find((element) => element.dataset.choice) ?? question)?.focus();
  else if (byKeyboard && focused?.isConnected === false) question?.focus({ preventScroll: true });
  following = false;
}
