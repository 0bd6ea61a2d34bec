// What the editor's views show and change: the draft, its mistakes, and the place where the user is.
import { recall, remember } from "../lib/storage.js";
import { withoutMark } from "./borrow.js";
import { Checker } from "./checker.js";
import { Draft, newState } from "./draft.js";
import { isTranslated, withEdit } from "./edits.js";
import { isUnfinished } from "./mistakes.js";
import { isWithin, pathText, spliced, valueAt, withValue } from "./paths.js";
import { SECTIONS, sectionOf } from "./sections.js";
import { effectOf, isBorrowedCard, newEntry } from "./shape.js";
import { rowsOf } from "./tables.js";

/** @import { Placed } from "./checker.js" */
/** @import { State } from "./draft.js" */
/** @import { Path } from "./paths.js" */
/** @import { Section } from "./sections.js" */
/** @import { Loose } from "./shape.js" */
/** @typedef {{ draw: () => void, focus: (field: string, row: number) => void }} Surface */

/** A path that begins so is a count of the box, and not a place in the set. */
export const BOX = "box";

/** @param {Placed[]} mistakes */
function inTableOrder(mistakes) {
  const rank = (/** @type {Placed} */ { place }) => SECTIONS.indexOf(sectionOf(place) ?? SECTIONS[0]);
  return [...mistakes].sort((a, b) => rank(a) - rank(b));
}

export class Workbench {
  draft = new Draft();
  section = SECTIONS.find(({ name }) => name === recall("draftSection", SECTIONS[0].name)) ?? SECTIONS[0];
  /** The row whose card is drawn. */
  row = 0;
  /** The field that is being typed in. @type {HTMLInputElement | null} */
  typing = null;
  /** The columns that are optional. */
  shown = { wording: false, languages: false };
  /** The paths of names that show both languages although that column is off. @type {string[]} */
  unfolded = [];
  /** Once the set is wanted for use, what has not been typed yet is a mistake too. */
  isStrict = false;
  /** Effects that another kind has replaced, by path and kind. @type {Map<string, Loose>} */
  #setAside = new Map();
  #surface;

  /** @param {Surface} surface @param {AbortSignal} signal */
  constructor(surface, signal) {
    this.#surface = surface;
    this.checker = new Checker(signal);
    this.#opened();
  }

  /** Once a draft is begun. */
  get state() {
    return /** @type {State} */ (this.draft.state);
  }

  /** @returns {Loose} */
  get set() {
    return this.draft.state?.set ?? {};
  }

  /** @param {Path} path */
  value(path) {
    return valueAt(path[0] === BOX ? this.state : this.set, path);
  }

  get rows() {
    return rowsOf(this.section, this.set);
  }

  get mistakes() {
    return inTableOrder(this.checker.mistakesOf(this.set));
  }

  get warnings() {
    return inTableOrder(this.checker.warningsOf(this.set));
  }

  /** Nobody is told off for what they are about to type. @param {Placed} mistake or warning */
  isShown(mistake) {
    if (this.isStrict) return true;
    if (mistake.code === "no_rates") return !this.mistakes.some(isUnfinished);
    if (!isUnfinished(mistake)) return true;
    const section = sectionOf(mistake.place);
    const row = section?.list && mistake.place[section.path.length];
    return typeof row === "number" && (section !== this.section || row !== this.row);
  }

  /** Another draft in place of this one. @param {Loose} set */
  begin(set) {
    this.commit([], newState(set));
    this.#opened();
    this.open(SECTIONS[0]);
  }

  /** Follows a change that another tab has made. */
  reload() {
    this.draft.load();
    this.#jumped();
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

  /** Choosing a kind again brings its blanks back. @param {Path} path of an effect @param {string} kind empty for none */
  chooseKind(path, kind) {
    const keyOf = (/** @type {string} */ kind) => `${pathText(path)} ${kind}`;
    const old = this.value(path);
    if (old) this.#setAside.set(keyOf(old.kind), old);
    this.type(path, this.#setAside.get(keyOf(kind)) ?? effectOf({ kind }));
  }

  /** A change that is undone by itself. @param {Path} path @param {unknown} value @param {Path} [next] the field to go on to */
  replace(path, value, next) {
    this.commit(path, this.#with(path, value));
    if (next) this.goTo(next);
  }

  /** Any number of changes as one step. @param {Path} path where to show it when it is undone @param {State} state */
  commit(path, state) {
    this.endTyping();
    this.draft.change(path, state);
    this.#jumped();
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    const { begun } = this.draft.state ?? {};
    const path = this.draft[way]();
    if (!path) return;
    if (this.state.begun !== begun) this.#opened();
    this.#jumped();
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
    this.replace(path, spliced(cards, next, 0, newEntry(this.set, list, cards[this.row])), [...path, next]);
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
    const section = sectionOf(path[0] === BOX ? path.slice(1) : path);
    const isInTable = section && path[0] !== BOX;
    if (section) this.open(section);
    if (isInTable) {
      const row = this.rows.findIndex((row) => isWithin(path, row));
      this.row = row < 0 ? this.rows.length - 1 : row;
    }
    this.#surface.focus(pathText(path), isInTable ? this.row : -1);
  }

  /** Turns on the columns that these cards have something in. @param {Loose[]} cards */
  showColumnsOf(cards) {
    this.shown = {
      wording: this.shown.wording || cards.some(({ text }) => text?.en ?? text?.ja),
      languages: this.shown.languages || cards.some(({ name, text }) => isTranslated(name) || isTranslated(text)),
    };
  }

  /** @param {Path} path @param {unknown} value @returns {State} */
  #with(path, value) {
    const { state } = this;
    if (path[0] === BOX) return withValue(state, path, value);
    return { ...state, set: withEdit(state.set, path, value), borrowed: withoutMark(state.borrowed, path) };
  }

  #changed() {
    if (this.draft.state) {
      this.row = Math.min(this.row, this.rows.length - 1);
      this.checker.checkSoon(this.set);
    }
    this.#surface.draw();
  }

  /** After a change that was not typed, and may have moved the cards. */
  #jumped() {
    this.endTyping();
    this.#setAside.clear();
    this.#changed();
  }

  #opened() {
    if (!this.draft.state) return;
    this.shown = { wording: false, languages: false };
    const cards = SECTIONS.flatMap(({ path, hasWording }) => (hasWording ? valueAt(this.set, path) : []));
    this.showColumnsOf(cards.filter((card) => !isBorrowedCard(card)));
    this.unfolded = [];
    this.row = 0;
    this.isStrict = false;
    this.checker.checkSoon(this.set, 0);
  }
}
