// A set may put more on a card than its face has room for. That is then drawn smaller, never cut off.
import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */

const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) shrink(/** @type {HTMLElement} */ (target.closest(".fitted")));
});

/** Fills the free room of a flex container, and scales its children down to that. @param {...Child} children */
export const fitted = (...children) => h("span.fitted", { drawn: watch }, h("span", {}, children));

/** @param {HTMLElement} room */
function watch(room) {
  for (const element of [room, ...room.children]) sizes.observe(element);
}

/** A scale leaves the layout alone, so it cannot set the observer off again. @param {HTMLElement} room */
function shrink(room) {
  const content = /** @type {HTMLElement} */ (room.firstElementChild);
  const scale = Math.min(room.offsetWidth / content.offsetWidth, room.offsetHeight / content.offsetHeight);
  content.style.scale = scale < 1 ? String(scale) : "";
}

/** A phone draws no scroll bar, so a box with more below says so. @param {Element} box */
export function markMore(box) {
  box.toggleAttribute("data-more", box.scrollHeight - box.scrollTop > box.clientHeight + 8);
}

/** Props for a box that scrolls. */
export const scrolling = {
  drawn: markMore,
  onscroll: (/** @type {{ target: Element }} */ { target }) => markMore(target),
  // A card that is still rising into its place seems to lie below.
  onanimationend: (/** @type {{ currentTarget: Element }} */ { currentTarget }) => markMore(currentTarget),
};
