// What the editor's views show and change: the draft, its mistakes, and the place where the user is.
import { recall, remember } from "../lib/storage.js";
import { language } from "../text/language.js";
import { Checker } from "./checker.js";
import { Draft } from "./draft.js";
import { isUnfinished } from "./mistakes.js";
import { isWithin, pathText, valueAt, withValue } from "./paths.js";
import { SECTIONS } from "./sections.js";
import { isBlank, newEntry } from "./shape.js";

/** @import { Placed } from "./checker.js" */
/** @import { Path } from "./paths.js" */
/** @import { Section } from "./sections.js" */
/** @import { Loose } from "./shape.js" */
/** @typedef {{ draw: () => void, focus: (field: string, row: number) => void }} Surface */

/** The last, since Chinatown's rates lie within the areas. @param {Path} path */
export const sectionOf = (path) => SECTIONS.findLast((section) => isWithin(path, section.path));

export class Workbench {
  draft = new Draft();
  section = SECTIONS.find(({ name }) => name === recall("draftSection", SECTIONS[0].name)) ?? SECTIONS[0];
  /** The row whose card is drawn. */
  row = 0;
  /** The field that is being typed in. @type {HTMLInputElement | null} */
  typing = null;
  /** The columns that are optional. */
  shown = { wording: false, languages: false };
  /** How many cards of each deck the user has counted in their box. @type {Record<string, number | undefined>} */
  box = recall("draftBox", {});
  /** Once the set is wanted for use, what has not been typed yet is a mistake too. */
  isStrict = false;
  #surface;

  /** @param {Surface} surface @param {AbortSignal} signal */
  constructor(surface, signal) {
    this.#surface = surface;
    this.checker = new Checker(signal);
    this.#opened();
  }

  /** @returns {Loose} */
  get set() {
    return this.draft.set ?? {};
  }

  get rows() {
    return this.section.rows(this.set);
  }

  /** Every mistake, in the order of the tables. */
  get mistakes() {
    const rank = (/** @type {Placed} */ { place }) => SECTIONS.indexOf(sectionOf(place) ?? SECTIONS[0]);
    return this.checker.mistakesOf(this.set).toSorted((a, b) => rank(a) - rank(b));
  }

  /** Nobody is told off for what they are about to type. @param {Placed} mistake */
  isShown(mistake) {
    if (this.isStrict || !isUnfinished(mistake)) return true;
    const section = sectionOf(mistake.place);
    const row = section?.list && mistake.place[section.path.length];
    return typeof row === "number" && (section !== this.section || row !== this.row);
  }

  /** Another draft in place of this one. @param {Loose} set */
  begin(set) {
    this.replace([], set);
    this.#opened();
    this.open(SECTIONS[0]);
  }

  /** Follows a change that another tab has made. */
  reload() {
    this.draft.load();
    this.typing = null;
    this.#changed();
  }

  /** A keystroke's worth of change. @param {Path} path @param {unknown} value @param {HTMLInputElement | null} [input] */
  type(path, value, input = null) {
    this.typing = input;
    this.draft.change(path, this.#with(path, value));
    this.#changed();
  }

  endTyping() {
    this.typing = null;
    this.draft.endStep();
  }

  /** A change that is undone by itself. @param {Path} path @param {unknown} value @param {Path} [next] the field to go on to */
  replace(path, value, next) {
    this.endTyping();
    this.type(path, value);
    this.endTyping();
    if (next) this.goTo(next);
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    this.typing = null;
    const path = this.draft[way]();
    if (!path) return;
    this.#changed();
    this.goTo(path);
  }

  /** Whether the row is a card that can be copied or removed. */
  get hasCard() {
    return Boolean(this.section.list && valueAt(this.set, [...this.section.path, this.row]));
  }

  copyCard() {
    const { list, path } = this.section;
    if (!list || !this.hasCard) return;
    const [cards, next] = [valueAt(this.set, path), this.row + 1];
    this.replace(path, cards.toSpliced(next, 0, newEntry(this.set, list, cards[this.row])), [...path, next]);
  }

  removeCard() {
    const row = [...this.section.path, this.row];
    if (this.hasCard) this.replace(row, undefined, row);
  }

  /** @param {Section} section */
  open(section) {
    if (section !== this.section) this.row = 0;
    this.section = section;
    remember("draftSection", section.name);
    this.#surface.draw();
  }

  /** Puts the cursor at a place, or as near as there is a field. @param {Path} path */
  goTo(path) {
    const section = sectionOf(path);
    if (section) {
      this.open(section);
      const row = this.rows.findIndex((row) => isWithin(path, row));
      this.row = row < 0 ? this.rows.length - 1 : row;
    }
    this.#surface.focus(pathText(path), section ? this.row : -1);
  }

  /** @param {string} deck @param {number | undefined} count */
  countBox(deck, count) {
    this.box = { ...this.box, [deck]: count };
    remember("draftBox", this.box);
  }

  /** The blank row becomes a card when it is typed in, and blank again when it is emptied. @param {Path} path @param {unknown} value */
  #with(path, value) {
    const { list, path: listPath = [] } = sectionOf(path) ?? {};
    if (!list || path.length <= listPath.length + 1) return withValue(this.set, path, value);
    const row = path.slice(0, listPath.length + 1);
    const withCard = valueAt(this.set, row) ? this.set : withValue(this.set, row, newEntry(this.set, list));
    const set = withValue(withCard, path, value);
    const isLast = row.at(-1) === valueAt(set, listPath).length - 1;
    return isLast && isBlank(valueAt(set, row)) ? withValue(set, row, undefined) : set;
  }

  #changed() {
    if (this.draft.set) {
      this.row = Math.min(this.row, this.rows.length - 1);
      this.checker.checkSoon(this.set);
    }
    this.#surface.draw();
  }

  /** Shows the columns that the set has something in. */
  #opened() {
    if (!this.draft.set) return;
    const cards = SECTIONS.flatMap(({ path, hasWording }) => (hasWording ? valueAt(this.set, path) : []));
    const other = language() === "ja" ? "en" : "ja";
    this.shown = {
      wording: cards.some(({ text }) => text?.en ?? text?.ja),
      languages: cards.some(({ name, text }) => name?.[other] ?? text?.[other]),
    };
    this.row = 0;
    this.isStrict = false;
    this.checker.checkSoon(this.set, 0);
  }
}
