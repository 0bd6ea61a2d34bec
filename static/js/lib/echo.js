// The second half of a double tap lands on whatever has replaced the thing that was tapped. So just after the page
// has changed under the finger, a tap on the same spot, or the same key again, is not taken for an answer.

const SETTLE_MS = 400;
const SAME_SPOT_PX = 32;

const page = document.documentElement;
/** @type {MouseEvent | null} */
let lastClick = null;
let timer = 0;

export function ignoreEcho() {
  page.classList.add("settling");
  clearTimeout(timer);
  timer = setTimeout(() => page.classList.remove("settling"), SETTLE_MS);
}

/** @param {MouseEvent} click */
function isEcho(click) {
  if (!lastClick || !page.classList.contains("settling")) return false;
  // A click made by a key has no count, and no place that means anything.
  if (!click.detail || !lastClick.detail) return click.detail === lastClick.detail;
  return Math.hypot(click.clientX - lastClick.clientX, click.clientY - lastClick.clientY) < SAME_SPOT_PX;
}

/** @param {MouseEvent} click */
function screenClick(click) {
  if (isEcho(click)) {
    click.preventDefault();
    click.stopImmediatePropagation();
  }
  lastClick = click;
}

/** @param {KeyboardEvent} event */
function screenKey(event) {
  if (event.key !== "Enter" && event.key !== " ") lastClick = null;
  else if (event.repeat && event.target instanceof HTMLButtonElement) event.preventDefault();
}

addEventListener("click", screenClick, { capture: true });
addEventListener("keydown", screenKey, { capture: true });
