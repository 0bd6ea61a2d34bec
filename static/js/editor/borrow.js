// Fills up what has not been typed yet from another set, and knows afterwards what was borrowed.
import { canonical, pathText, valueAt, withValue } from "./paths.js";
import { freeId, isBorrowedCard } from "./shape.js";
import { fieldsOf, rowsOf } from "./tables.js";

/** @import { State } from "./draft.js" */
/** @import { Path } from "./paths.js" */
/** @import { Deck, Loose } from "./shape.js" */
/** @import { Table } from "./tables.js" */

/** A card's mark is in its id, and so goes into a file. What has no id is marked by its place and value. @param {Path} path @param {unknown} value */
const markOf = (path, value) => `${pathText(path)}=${canonical(value)}`;

/** @param {State} state @param {Table} table @param {Path} row */
export function isBorrowed({ set, borrowed }, table, row) {
  if (table.name === "rates") return borrowed.includes(markOf(table.path, valueAt(set, row)));
  if (table.list) return isBorrowedCard(valueAt(set, row));
  return fieldsOf(table, row).some((path) => borrowed.includes(markOf(path, valueAt(set, path))));
}

/** A field that is typed in is one's own, even if it gets the same value. @param {State["borrowed"]} marks @param {Path} path */
export const withoutMark = (marks, path) => marks.filter((mark) => !mark.startsWith(`${pathText(path)}=`));

/** The empty fields of the power cards or the areas. @param {Loose} set @param {Table} table */
export const gapsOf = (set, table) =>
  rowsOf(table, set)
    .flatMap((row) => fieldsOf(table, row))
    .filter((path) => (valueAt(set, path) ?? "") === "");

/** How many cards the box has, unless the rules fix their number. @param {State} state @param {Table} table */
export function wantedOf({ box }, { name }) {
  const count = box[name];
  return typeof count === "number" && count > 0 && name !== "church_cards" ? count : undefined;
}

/** Changes nothing that was typed. @param {State} state @param {Table} table @param {Loose} lender a draft @param {number} least cards that a game needs @returns {State} */
export function filledUp(state, table, lender, least) {
  const { set, borrowed } = state;
  if (!table.list) {
    const gaps = gapsOf(set, table);
    return {
      ...state,
      set: gaps.reduce((filled, path) => withValue(filled, path, valueAt(lender, path)), set),
      borrowed: [...borrowed, ...gaps.map((path) => markOf(path, valueAt(lender, path)))],
    };
  }
  /** @type {Loose[][]} */
  const [own, offered] = [valueAt(set, table.path), valueAt(lender, table.path)];
  if (table.name === "rates") {
    const marks = offered.map((rate) => markOf(table.path, rate));
    return own.length
      ? state
      : { ...state, set: withValue(set, table.path, offered), borrowed: [...borrowed, ...marks] };
  }
  // A game turns up only so many technologies, and more would crowd out one's own. The other decks can run out.
  const usual = table.name === "technologies" && own.length > 0 ? least : offered.length;
  const size = Math.max(least, wantedOf(state, table) ?? usual);
  let filled = set;
  for (const card of bestFirst(offered, own).slice(0, Math.max(0, size - own.length))) {
    const id = freeId(filled, /** @type {Deck} */ (table.name), true);
    filled = withValue(filled, table.path, [...valueAt(filled, table.path), { ...card, id }]);
  }
  return { ...state, set: filled };
}

/** Never a second station, and last those that the deck has already. @param {Loose[]} offered @param {Loose[]} own */
function bestFirst(offered, own) {
  const isStation = (/** @type {Loose} */ card) =>
    card.effects?.some((/** @type {Loose} */ it) => it.kind === "station");
  /** @param {Loose} card @returns {string[]} */
  const identities = ({ id: _, ...card }) => (card.name ? Object.values(card.name) : [canonical(card)]);
  const known = new Set(own.flatMap(identities));
  const isKnown = (/** @type {Loose} */ card) => Number(identities(card).some((identity) => known.has(identity)));
  return offered.filter((card) => !(isStation(card) && own.some(isStation))).sort((a, b) => isKnown(a) - isKnown(b));
}
