// The heading row of pasted cells: whether there is one, and what it says of the columns.
import { plain, readBundle, readNumber } from "./notation.js";
import { pathText } from "./paths.js";
import { WORDING } from "./tables.js";

/** @import { SheetColumn } from "./sheet.js" */
/** @import { Table } from "./tables.js" */

/** The headings that name a column: the editor's own in both languages, and the likeliest others. @type {Record<string, RegExp>} */
const HEADINGS = {
  pay: /^(pay|costs?|goods|支払い?|コスト|交易品)$/,
  gain: /^(gains?|rewards?|報酬)$/,
  points: /^(points?|vp|勝利点|得点|点数?)$/,
  name: /^(name|名前|名称|カード名)$/,
  industry: /^(industry|工業値)$/,
  effects: /^(what it does|effects?|効果)$/,
  faith: /^(faith|信仰値)$/,
  "gains[0]": /^(power |パワー)?5(\+|以上)?$/,
  "gains[1]": /^(power |パワー)?6(\+|以上)?$/,
  "gains[2]": /^(power |パワー)?7(\+|以上)?$/,
  power: /^(power|パワー)$/,
  upgraded: /^(upgraded|強化後)$/,
  cost: /^(price in yen|price|cost|費用(\(円\))?)$/,
  text: /^(printed wording|wording|text|カードの文章|文章)$/,
};
const IN_LANGUAGE = /^(.*?) ?\((?:(english|英語)|japanese|日本語)\)$/;
export const MOST_TITLE_ROWS = 3;
const SERIAL_NUMBER = /^(#|no\.?|id|番号)$/;

/** A column that only numbers the rows. @param {string} [cell] */
export const isSerial = (cell = "") => SERIAL_NUMBER.test(plain(cell));

export const isNumber = (cell = "") => typeof readNumber(cell) === "number";
const isAmount = (/** @type {string} */ cell) => typeof readBundle(cell) === "object";
const hasDigit = (/** @type {string} */ cell) => /\d/.test(plain(cell));

/** What a card has, and a heading does not. @param {string} cell */
export const isFigure = (cell) => isNumber(cell) || (hasDigit(cell) && isAmount(cell));

/** The first row of several cells, since a title may stand above it; or else the first with any. @param {string[][]} cells */
function topRow(cells) {
  const wide = cells.findIndex((row) => row.filter(Boolean).length > 1);
  const first = cells.findIndex((row) => row.some(Boolean));
  return wide < 0 || wide > first + MOST_TITLE_ROWS ? first : wide;
}

/** Its index, or -1. @param {string[][]} cells @param {Table} table @param {SheetColumn[]} columns from the cursor */
export function findHeading(cells, table, columns) {
  const top = topRow(cells);
  const filled = cells[top].filter(Boolean);
  const unknown = filled.filter((cell) => !columnNamed(cell, table));
  if (unknown.some(isFigure)) return -1;
  if (unknown.length < filled.length) return top;
  // With no heading that we know, it must have words where figures belong. "2 boots" is a slip, to be kept and marked.
  const figures = cells[top].filter((cell, at) => cell && ["number", "bundle"].includes(columns[at]?.kind));
  const isWords =
    figures.length > 0 && figures.every((cell) => /\p{L}/u.test(cell) && !hasDigit(cell) && !isAmount(cell));
  return isWords && top < cells.length - 1 ? top : -1;
}

/** @param {string} cell @param {Table} table @returns {SheetColumn | undefined} */
function columnNamed(cell, { columns, hasWording }) {
  const [suffixed, stem = plain(cell), english] = plain(cell).match(IN_LANGUAGE) ?? [];
  const column = (hasWording ? [...columns, WORDING] : columns).find(({ key }) => HEADINGS[pathText(key)].test(stem));
  return column?.kind === "name" && suffixed ? { ...column, lang: english ? "en" : "ja" } : column;
}

/**
 * The field for each column of cells: in order from the cursor, unless the headings say otherwise.
 * @param {string[]} heading @param {Table} table @param {SheetColumn[]} inOrder @returns {(SheetColumn | undefined)[]}
 */
export function columnsUnder(heading, table, inOrder) {
  /** @type {(a?: SheetColumn, b?: SheetColumn) => boolean} */
  const isSame = (a, b) => a?.key === b?.key && a?.lang === b?.lang;
  const columns = isSerial(heading[0]) ? [undefined, ...inOrder] : inOrder;
  const named = heading
    .map((cell) => columnNamed(cell, table))
    .map((column, at, all) => (all.findIndex((other) => isSame(other, column)) === at ? column : undefined));
  if (named.every((column, at) => !column || isSame(column, columns[at]))) return columns;
  // Any other heading keeps its place in the order, if no known one has taken that field.
  const isFree = (/** @type {number} */ at) => named.every((column) => column?.key !== columns[at]?.key);
  return named.map((column, at) => column ?? (isFree(at) ? columns[at] : undefined));
}
