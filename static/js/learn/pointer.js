// Marks the one thing to press and what the words are about, and on a wide table sets the words beside them.
// The table marks the move as it does a hint, so nothing here knows its layout.
// Styles and tests read `data-lesson`: `press` and `subject` are set here, `text` and `done` by the views.
import { listen } from "../lib/events.js";

/** @import { Action } from "../../protocol" */

const PRESS = '[data-lesson="press"]';
const GAP_PX = 18;
/** What the words should leave in view, if they can. */
const ESSENTIALS =
  ".mat.red :is(.stock, .slot, .total, .score-slip), .prompt, .tray :is(.slot, .tile, .button, .tray-head)";

export class Pointer {
  /** Otherwise a sheet that is open is one that the learner has chosen to read. */
  #wasFollowed = false;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const note = (/** @type {{ target: Element }} */ { target }) => {
      this.#wasFollowed = target.closest(PRESS) !== null;
    };
    listen(window, "click", note, signal);
  }

  /**
   * Call after each drawing.
   * @param {HTMLElement} guide @param {string} [about] selects what its words are about
   * @param {Action} [wanted] the move that they ask for
   */
  point(guide, about, wanted) {
    const target = document.querySelector('.table[aria-busy="true"]') ? null : this.#target(wanted);
    const subject = about ? document.querySelector(about) : null;
    mark("press", target);
    mark("subject", subject);
    if (!guide.closest(".wide")) return guide.removeAttribute("style");
    if (!target || target.closest("dialog")) return;
    // A switch may have to be pressed before the area that the words name.
    const area = wanted && "area" in wanted && wanted.area;
    setBeside(guide, subject ?? target, [
      target,
      ...document.querySelectorAll(`[data-spot="${area}"], :focus-visible`),
    ]);
  }

  /** @param {Action} [wanted] */
  #target(wanted) {
    const inSheet = ["[data-hinted]", this.#wasFollowed && "[data-confirm]", ".dialog-head .tool"];
    const toMove = ["[data-hinted]", ".tab.calls", '.tab[data-tab="areas"][aria-pressed="false"]'];
    const sheet = document.querySelector("dialog");
    const selectors = sheet ? inSheet : [...(wanted ? toMove : []), "[data-next]", ".ask-hint"];
    return selectors.map((selector) => selector && (sheet ?? document).querySelector(selector)).find(Boolean) || null;
  }
}

/** @param {"press" | "subject"} role @param {Element | null} element */
function mark(role, element) {
  const marked = document.querySelector(`[data-lesson="${role}"]`);
  if (marked === element) return;
  marked?.removeAttribute("data-lesson");
  element?.setAttribute("data-lesson", role);
}

/** On the side of `anchor` where it hides least. @param {HTMLElement} guide @param {Element} anchor @param {Element[]} named */
function setBeside(guide, anchor, named) {
  const { offsetWidth: width, offsetHeight: height } = guide;
  const box = anchor.getBoundingClientRect();
  const [middleX, middleY] = [box.x + box.width / 2, box.y + box.height / 2];
  const corners = {
    below: [middleX - width / 2, box.bottom + GAP_PX],
    above: [middleX - width / 2, box.top - GAP_PX - height],
    right: [box.right + GAP_PX, middleY - height / 2],
    left: [box.left - GAP_PX - width, middleY - height / 2],
  };
  const essentials = [...document.querySelectorAll(ESSENTIALS)];
  const places = Object.entries(corners).map(([side, [x, y]]) => {
    const place = new DOMRect(within(x, innerWidth - width), within(y, innerHeight - height), width, height);
    const hides = (/** @type {Element[]} */ things) => things.reduce((sum, thing) => sum + overlap(place, thing), 0);
    return { side, place, hidden: [hides([anchor, ...named]), hides(essentials)] };
  });
  const [{ side, place }] = places.sort((a, b) => a.hidden[0] - b.hidden[0] || a.hidden[1] - b.hidden[1]);
  guide.dataset.side = side;
  guide.style.cssText = `left: ${place.x}px; top: ${place.y}px; --x: ${middleX - place.x}px; --y: ${middleY - place.y}px`;
}

/** @param {number} value @param {number} most */
const within = (value, most) => Math.max(GAP_PX / 2, Math.min(value, most - GAP_PX / 2));

/** @param {DOMRect} a @param {Element} element */
function overlap(a, element) {
  const b = element.getBoundingClientRect();
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return Math.max(0, across) * Math.max(0, down);
}
