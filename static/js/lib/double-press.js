// The second half of a double tap lands on whatever has replaced the thing that was tapped. So just after the page
// has changed under the finger, a tap on the same spot, or the same key again, is not taken for an answer. A slower
// second press does count, but what cannot be undone can tell that the pointer has not moved, and ask first.

const SETTLE_MS = 400;
const SAME_SPOT_PX = 32;

const page = document.documentElement;
/** @type {MouseEvent | null} */
let lastClick = null;
let hasMoved = true;
let isSameSpot = false;
let pointerType = "";
let timer = 0;

export function ignoreDoublePress() {
  page.classList.add("settling");
  clearTimeout(timer);
  timer = setTimeout(() => page.classList.remove("settling"), SETTLE_MS);
}

/** The press being handled is where the one before it was, and the pointer has not been away. */
export const isRepeatedPress = () => isSameSpot;

/** The press being handled was made by a finger, which cannot hover. */
export const isTouchPress = () => Boolean(lastClick?.detail) && pointerType === "touch";

/** Whether pressing again, without moving, might hit this. @param {Element} element */
export function isUnderPointer(element) {
  if (!lastClick?.detail) return false;
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const { clientX: x, clientY: y } = lastClick;
  return Math.max(left - x, x - right, top - y, y - bottom) < SAME_SPOT_PX;
}

/** A click made by a key has no count, and no place that means anything. @param {MouseEvent} event */
const isNearLastClick = ({ clientX, clientY }) =>
  lastClick !== null &&
  lastClick.detail > 0 &&
  Math.hypot(clientX - lastClick.clientX, clientY - lastClick.clientY) < SAME_SPOT_PX;

/** @param {MouseEvent} click */
function filterClick(click) {
  const isAgain = click.detail ? isNearLastClick(click) : lastClick?.detail === 0;
  if (isAgain && page.classList.contains("settling")) {
    click.preventDefault();
    click.stopImmediatePropagation();
  }
  isSameSpot = isAgain && click.detail > 0 && !hasMoved;
  lastClick = click;
  hasMoved = false;
}

/** @param {KeyboardEvent} event */
function filterKey(event) {
  if (event.key !== "Enter" && event.key !== " ") lastClick = null;
  else if (event.repeat && event.target instanceof HTMLButtonElement) event.preventDefault();
}

/** @param {PointerEvent} event */
function trackPointer(event) {
  pointerType = event.pointerType;
  hasMoved ||= !isNearLastClick(event);
}

addEventListener("click", filterClick, { capture: true });
addEventListener("keydown", filterKey, { capture: true });
addEventListener("pointerdown", trackPointer, { capture: true });
addEventListener("pointermove", trackPointer, { capture: true });
