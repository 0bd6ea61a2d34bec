// The bubble that says what a pressed token, counter or term is. Those that lie together share one button, so that
// they are one stop for the Tab key: a pointer picks the nearest, and keys go through them in turn.
import { h } from "../lib/dom.js";
import { listen } from "../lib/events.js";
import { closeOnBack } from "../lib/router.js";
import { t } from "../text/table.js";
import { ARROWS } from "./focus.js";
import { define, markTerms } from "./glossary.js";
import { describeRace } from "./races.js";

/** @import { Child, Props } from "../lib/dom.js" */
/** @import { Term } from "./glossary.js" */
/** @import { Table } from "./model.js" */

const GAP_PX = 8;

/** The props of a button whose parts have a `data-term` each. @param {Table} table @returns {Props} */
export const explaining = ({ ui }) => ({
  "data-terms": true,
  onclick: (/** @type {MouseEvent} */ click) =>
    ui.explanation.press(/** @type {Element} */ (click.currentTarget), click),
});

/** Text whose terms explain themselves. @param {Table} table @param {Child} content */
export function withTerms(table, content) {
  const { marked, hasTerms } = markTerms(content);
  return hasTerms ? h("button.with-terms", explaining(table), marked) : content;
}

export class Explanation {
  /** @type {{ group: Element, part: HTMLElement, term: string, byKey: boolean } | null} */
  #open = null;
  #leaveHistory = () => {};

  /** Make it before whatever else listens for keys. @param {AbortSignal} signal */
  constructor(signal) {
    listen(window, "keydown", (event) => this.#onKey(event), signal);
    listen(window, "focusin", ({ target }) => target === this.#open?.group || this.close(), signal);
  }

  /** @param {Element} group @param {MouseEvent} click */
  press(group, click) {
    const parts = partsOf(group);
    // A click made by a key has no count.
    const byKey = click.detail === 0;
    const part = byKey ? parts[this.#placeIn(parts) + 1] : nearest(parts, click);
    if (!part || part === this.#open?.part) this.close();
    else this.#show(group, part, byKey);
  }

  close() {
    this.#open = null;
    this.#leaveHistory();
  }

  /** @param {Table} table */
  view(table) {
    return h("div.explanation", { role: "status" }, this.#open && this.#bubble(table, this.#open));
  }

  /** @param {Table} table @param {{ group: Element, part: HTMLElement, term: string, byKey: boolean }} open */
  #bubble(table, { group, part, term, byKey }) {
    const { name, text } = describeRace(table, term) ?? define(table, /** @type {Term} */ (term));
    /** @param {HTMLElement} cover */
    const drawn = (cover) =>
      part.isConnected && part.dataset.term === term ? place(cover, group, part) : this.close();
    // It covers the table, so that the press which dismisses it is never a move.
    return h(
      "div.cover",
      { drawn, onclick: (/** @type {MouseEvent} */ click) => this.#pressThrough(click) },
      h("i.ring"),
      h(
        "p.bubble",
        h("b", name),
        " ",
        h("span", {}, text),
        byKey && partsOf(group).length > 1 && h("small", { "aria-hidden": true }, t("term.keys")),
      ),
    );
  }

  /** @param {Element} group @param {HTMLElement} part @param {boolean} byKey */
  #show(group, part, byKey) {
    if (!this.#open) this.#leaveHistory = closeOnBack(() => this.close());
    this.#open = { group, part, term: part.dataset.term ?? "", byKey };
  }

  /** @param {HTMLElement[]} parts */
  #placeIn(parts) {
    return this.#open ? parts.indexOf(this.#open.part) : -1;
  }

  /** One term leads straight to another. @param {MouseEvent} click */
  #pressThrough(click) {
    const [, beneath] = document.elementsFromPoint(click.clientX, click.clientY);
    const group = beneath?.closest("[data-terms]");
    if (group) this.press(group, click);
    else this.close();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const step = ARROWS[event.key];
    if (!this.#open || event.altKey || !(step || event.key === "Escape")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const { group } = this.#open;
    const parts = partsOf(group);
    const next = step && parts.at((this.#placeIn(parts) + step) % parts.length);
    if (next) this.#show(group, next, true);
    else this.close();
  }
}

/** @param {Element} group @returns {HTMLElement[]} */
const partsOf = (group) => [...group.querySelectorAll("[data-term]")].filter((part) => part instanceof HTMLElement);

/** @param {HTMLElement[]} parts @param {MouseEvent} click */
function nearest(parts, { clientX: x, clientY: y }) {
  const distance = (/** @type {Element} */ part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
  };
  return parts.sort((a, b) => distance(a) - distance(b))[0];
}

/** Rings the part, and puts the bubble clear of its whole group, on the side with more room. @param {HTMLElement} cover @param {Element} group @param {Element} part */
function place(cover, group, part) {
  const [ring, bubble] = /** @type {HTMLElement[]} */ ([...cover.children]);
  const { x, y, width, height } = part.getBoundingClientRect();
  const boxes = [...group.children].map((child) => child.getBoundingClientRect());
  const [top, bottom] = [Math.min(...boxes.map((box) => box.top)), Math.max(...boxes.map((box) => box.bottom))];
  const rightmost = cover.clientWidth - bubble.offsetWidth - GAP_PX;
  const left = Math.max(GAP_PX, Math.min(x + (width - bubble.offsetWidth) / 2, rightmost));
  const isBelow = cover.clientHeight - bottom > top;
  ring.style.cssText = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
  bubble.style.translate = `${left}px ${isBelow ? bottom + GAP_PX : top - GAP_PX - bubble.offsetHeight}px`;
}
