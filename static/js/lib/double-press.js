// A press belongs to what the player was looking at. So for a moment after a control has appeared, moved or changed its
// meaning, a press on it does nothing, if that press can have been on its way already:
//   - it is where the last one was, like the second half of a double tap; or
//   - the change was not the player's doing, and another control lay there before.
// What stays as it was, such as Undo or a trade, counts every time, and so does a quick press on what I have just opened.
// A slower second press counts too, but what cannot be undone can tell that the pointer has not moved, and ask first.
import { redraw } from "./events.js";

const SETTLE_MS = 400;
const SAME_SPOT_PX = 32;
const CONTROLS = "button, a[href], summary, label, dialog, .cover";

/**
 * The page as the player saw it.
 * @typedef {{ controls: Map<Element, { meaning: string, box: DOMRect }>, focus: Element | null, isWaiting: boolean }} Sight
 */

const page = document.documentElement;

/** Sights that have just been replaced. While there are any, the page has a class that says so. */
class Afterimages {
  /** @type {Sight[]} */
  #sights = [];
  #name;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  get all() {
    return page.classList.contains(this.#name) ? this.#sights : [];
  }

  /** @param {Sight} sight */
  add(sight) {
    this.#sights.push(sight);
    page.classList.add(this.#name);
    setTimeout(() => {
      this.#sights.shift();
      if (!this.#sights.length) page.classList.remove(this.#name);
    }, SETTLE_MS);
  }
}

const replaced = new Afterimages("settling");
const replacedUnasked = new Afterimages("interrupted");
/** What the last press saw, until the next drawing: a dialog closes at once, and the second press may come first. @type {Sight | null} */
let pressed = null;
let hasNews = false;
/** @type {MouseEvent | null} */
let lastClick = null;
/** What the pointer went down on. @type {{ control: HTMLElement, choice?: string } | null} */
let held = null;
let hasMoved = true;
let isSameSpot = false;
let pointerType = "";

/** Says that the next drawing shows news from the server. Unless a press was waiting for it, nobody expects it. */
export function expectNews() {
  hasNews = true;
}

/** Every drawing goes through here. @param {() => void} draw */
export function watchControls(draw) {
  const before = pressed ?? look();
  const isUnasked = hasNews && !pressed && !before.isWaiting;
  [pressed, hasNews] = [null, false];
  draw();
  const now = controlsOnTop();
  const isSame = now.length === before.controls.size && now.every((control) => wasAsNow(before, control));
  if (isSame || !before.controls.size) return;
  replaced.add(before);
  if (isUnasked) replacedUnasked.add(before);
}

/** The press being handled is where the one before it was, and the pointer has not been away. */
export const isRepeatedPress = () => isSameSpot;

/** The press being handled was made by a finger, which cannot hover. */
export const isTouchPress = () => Boolean(lastClick?.detail) && pointerType === "touch";

/** Whether pressing again, without moving, might hit this. @param {Element} element */
export function isUnderPointer(element) {
  return lastClick !== null && lastClick.detail > 0 && gap(element.getBoundingClientRect(), lastClick) < SAME_SPOT_PX;
}

/** How far outside a box a click is. @param {DOMRect} box @param {MouseEvent} click */
const gap = ({ left, right, top, bottom }, { clientX: x, clientY: y }) =>
  Math.max(left - x, x - right, top - y, y - bottom, 0);

function controlsOnTop() {
  const cover = [...document.querySelectorAll("dialog, .cover")].at(-1);
  return cover ? [cover, ...cover.querySelectorAll(CONTROLS)] : [...document.querySelectorAll(CONTROLS)];
}

/** A button with words means what it says. Anything else that can change its meaning has `data-meaning`. @param {Element} control */
function meaningOf(control) {
  if (control.matches(":disabled, [inert] *")) return "nothing";
  return control.getAttribute("data-meaning") ?? (control.matches(".button") ? `${control.textContent}` : "");
}

/** @returns {Sight} */
function look() {
  const describe = (/** @type {Element} */ it) => ({ meaning: meaningOf(it), box: it.getBoundingClientRect() });
  return {
    controls: new Map(controlsOnTop().map((control) => [control, describe(control)])),
    focus: document.activeElement,
    isWaiting: document.querySelector('[aria-busy="true"]') !== null,
  };
}

/** @param {Sight} sight @param {Element} control */
const wasAsNow = (sight, control) => sight.controls.get(control)?.meaning === meaningOf(control);

/**
 * Whether this click would have done something else in that sight.
 * @param {Sight} sight @param {Element} control @param {MouseEvent} click @param {boolean} isAgain
 */
function wasMeantOtherwise(sight, control, click, isAgain) {
  // A key presses whatever has the focus.
  if (!click.detail) return sight.focus === document.activeElement ? !wasAsNow(sight, control) : isAgain;
  const box = sight.controls.get(control)?.box;
  // A small control reaches beyond its box.
  const wasThere = box && gap(box, click) <= gap(control.getBoundingClientRect(), click);
  if (wasThere && wasAsNow(sight, control)) return false;
  return isAgain || [...sight.controls.values()].some((other) => gap(other.box, click) === 0);
}

/** A click made by a key has no count, and no place that means anything. @param {MouseEvent} event */
const isNearLastClick = ({ clientX, clientY }) =>
  lastClick !== null &&
  lastClick.detail > 0 &&
  Math.hypot(clientX - lastClick.clientX, clientY - lastClick.clientY) < SAME_SPOT_PX;

/** @param {Event} event */
const controlOf = ({ target }) =>
  target instanceof Element ? /** @type {HTMLElement | null} */ (target.closest(CONTROLS)) : null;

/** @param {MouseEvent} click */
function filterClick(click) {
  const control = controlOf(click);
  const isAgain = click.detail ? isNearLastClick(click) : lastClick?.detail === 0;
  const sights = isAgain ? [...replaced.all, ...(pressed ? [pressed] : [])] : replacedUnasked.all;
  const hasChangedWhileHeld = held?.control === control && held.choice !== control.dataset.choice;
  if (hasChangedWhileHeld || (control && sights.some((sight) => wasMeantOtherwise(sight, control, click, isAgain)))) {
    click.preventDefault();
    click.stopImmediatePropagation();
  } else if (control) {
    pressed ??= look();
    redraw();
  }
  isSameSpot = isAgain && click.detail > 0 && !hasMoved;
  [lastClick, held, hasMoved] = [click, null, false];
}

/** @param {KeyboardEvent} event */
function filterKey(event) {
  held = null;
  if (event.key !== "Enter" && event.key !== " ") lastClick = null;
  else if (event.repeat && event.target instanceof HTMLButtonElement) event.preventDefault();
}

/** @param {PointerEvent} event */
function trackPointer(event) {
  pointerType = event.pointerType;
  hasMoved ||= !isNearLastClick(event);
  if (event.type !== "pointerdown") return;
  const control = controlOf(event);
  held = control && { control, choice: control.dataset.choice };
}

addEventListener("click", filterClick, { capture: true });
addEventListener("keydown", filterKey, { capture: true });
addEventListener("pointerdown", trackPointer, { capture: true });
addEventListener("pointermove", trackPointer, { capture: true });
