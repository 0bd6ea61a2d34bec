// The keys that let a box be typed in without the mouse.
import { pathOf, valueAt } from "./paths.js";
import { SECTIONS } from "./sections.js";
import { isBlank } from "./shape.js";
import { rowsOf } from "./tables.js";

/** @import { Workbench } from "./workbench.js" */

/** After a pause this long, a letter that does not go on with the word begins another. */
const WORD_MS = 1000;

/** An arrow stops short of a list's "remove" if the next entry would move up, since no arrow could undo that. @param {HTMLSelectElement} select @param {string} key */
function wouldRemove(select, key) {
  const isToTop =
    ["Home", "PageUp"].includes(key) || (["ArrowUp", "ArrowLeft"].includes(key) && select.selectedIndex === 1);
  return isToTop && select.hasAttribute("data-followed");
}

export class Keys {
  #bench;
  /** @type {{ select: Element | null, letters: string, at: number }} */
  #word = { select: null, letters: "", at: 0 };

  /** @param {Workbench} bench */
  constructor(bench) {
    this.#bench = bench;
  }

  /** Anywhere in the editor. @param {KeyboardEvent} event */
  shortcut(event) {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.isComposing) return;
    const bench = this.#bench;
    const command = {
      z: () => bench.travel(event.shiftKey ? "redo" : "undo"),
      y: () => bench.travel("redo"),
      d: () => bench.copyCard(),
    }[event.key.toLowerCase()];
    if (command) event.preventDefault();
    command?.();
  }

  /** In a table's field. @param {KeyboardEvent} event */
  inTable(event) {
    const field = /** @type {HTMLElement} */ (event.target);
    // Safari ends a composition before it reports the key, which then has only its code to tell it apart.
    const isComposing = event.isComposing || event.keyCode === 229;
    if (!field.dataset.path || isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (this.#handle(event, field)) event.preventDefault();
  }

  /** Returns whether the key was ours. @param {KeyboardEvent} event @param {HTMLElement} field */
  #handle({ key, shiftKey, repeat, timeStamp }, field) {
    const bench = this.#bench;
    const isSelect = field instanceof HTMLSelectElement;
    const gap = key === "Enter" && !shiftKey && this.#gapAfter(field);
    if (gap) gap.focus();
    else if (key === "Enter") this.#leaveRow(shiftKey ? -1 : 1);
    else if (key === "Escape") document.querySelector("aside")?.focus();
    else if (isSelect && /^[\p{L}\d]$/u.test(key)) this.#spell(field, key.toLowerCase(), timeStamp);
    else if (!isSelect && (key === "ArrowDown" || key === "ArrowUp")) this.#climb(field, key === "ArrowUp" ? -1 : 1);
    else if (key === "Backspace" && !repeat && this.#isInEmptyRow(field)) bench.removeCard();
    else return isSelect && wouldRemove(field, key);
    return key !== "Backspace" || Boolean(bench.section.list);
  }

  /** @param {HTMLElement} field */
  #isInEmptyRow(field) {
    const { set, rows, row } = this.#bench;
    return !(/** @type {HTMLInputElement} */ (field).value) && isBlank(valueAt(set, rows[row]));
  }

  /**
   * The next field that the card cannot do without. Many press Enter after each value, and a phone has no Tab.
   * @param {HTMLElement} field
   */
  #gapAfter(field) {
    const row = field.closest(".row:not(.new)");
    const fields = /** @type {HTMLInputElement[]} */ ([...(row?.querySelectorAll("[data-path]") ?? [])]);
    const later = fields.slice(fields.indexOf(/** @type {HTMLInputElement} */ (field)) + 1);
    return later.find((other) => other.getAttribute("aria-required") === "true" && !other.value);
  }

  /** To the start of the next row. From the last, to the next table. @param {1 | -1} step */
  #leaveRow(step) {
    const { rows, row, section, set } = this.#bench;
    const next = SECTIONS[SECTIONS.indexOf(section) + 1];
    if (rows[row + step]) this.#bench.goTo(rows[row + step]);
    else if (step > 0 && next) this.#bench.goTo(rowsOf(next, set)[0]);
    else if (step > 0) /** @type {HTMLElement} */ (document.querySelector("[data-play]")).focus();
  }

  /** Up or down a column. @param {HTMLElement} field @param {1 | -1} step */
  #climb(field, step) {
    const { rows, row } = this.#bench;
    const column = pathOf(field.dataset.path ?? "").slice(rows[row].length);
    if (rows[row + step]) this.#bench.goTo([...rows[row + step], ...column]);
  }

  /**
   * A browser finds an option by its first letters only, and so never "act at Bank", nor anything in Japanese.
   * @param {HTMLSelectElement} select @param {string} letter @param {number} at
   */
  #spell(select, letter, at) {
    const typed = select === this.#word.select ? this.#word.letters : "";
    const options = [...select.options].slice(1);
    const find = (/** @type {string} */ letters) =>
      options.find(({ dataset }) => dataset.keys?.split(" ").some((word) => word.startsWith(letters))) ??
      options.find(({ text }) => text.split(" ").some((word) => word.toLowerCase().startsWith(letters)));
    // A digit is a whole answer. A letter that fits no word is a slip, and changes nothing.
    const goesOn = !/\d/.test(typed + letter) && (at - this.#word.at < WORD_MS || find(typed + letter));
    const letters = goesOn ? typed + letter : letter;
    const option = find(letters);
    this.#word = { select, letters, at };
    if (!option || option.selected) return;
    option.selected = true;
    select.dispatchEvent(new Event("change", { bubbles: true }));
  }
}
