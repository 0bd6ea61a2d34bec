// Pasted rows that have a column of counts for each good. The user says which field each column belongs to.
import { isFigure, isNumber, MOST_TITLE_ROWS } from "./headings.js";
import { parseBundle, plain, readNumber } from "./notation.js";

/** @import { Column, Table } from "./tables.js" */
/** @typedef {{ at: number, heading: string, thing: string, field: Column }} Tally A column of counts, `at` its index. */
/** @typedef {{ top: number, tallies: Tally[] }} ByGood `top` is the index of the heading row. */

/** What may stand beside a good in its heading, as in "Reward (yen)". */
const ASIDES = /\b(pay|cost|gain|reward)s?\b|支払い?|コスト|報酬|[():_の]/g;
const GAINED = /gain|reward|報酬/;
const STOCK = ["yen", "imports", "boosts"];

/** @param {Table} table */
export const bundlesOf = ({ columns }) => columns.filter(({ kind }) => kind === "bundle");

/** @param {string} heading */
function thingNamed(heading) {
  const bundle = parseBundle(plain(heading).replace(ASIDES, " "));
  return !/\d/.test(plain(heading)) && Object.values(bundle).join() === "1" ? Object.keys(bundle)[0] : undefined;
}

/** Each with its likeliest field, for the user to confirm. @param {string[][]} cells @param {Table} table @returns {ByGood | undefined} */
export function findTallies(cells, table) {
  const fields = bundlesOf(table);
  if (fields.length === 0) return undefined;
  for (const [top, row] of cells.slice(0, MOST_TITLE_ROWS + 2).entries()) {
    // The cards have begun.
    if (row.some(isFigure)) break;
    /** @type {Tally[]} */
    const tallies = [];
    let place = 0;
    for (const [at, heading] of row.entries()) {
      const thing = thingNamed(heading);
      if (!thing) continue;
      // A gap, or a good that comes again, begins the next field.
      const isAgain = tallies.some((other) => other.thing === thing && other.field === fields[place]);
      if (isAgain || at > (tallies.at(-1)?.at ?? at) + 1) place = Math.min(place + 1, fields.length - 1);
      const isGain = GAINED.test(plain(heading)) || (table.name === "orders" && STOCK.includes(thing));
      tallies.push({ at, heading, thing, field: fields[isGain ? fields.length - 1 : place] });
    }
    const isCount = (cell = "") => isNumber(cell) && readNumber(cell) !== 0;
    if (cells.slice(top + 1).some((row) => tallies.some(({ at }) => isCount(row[at])))) return { top, tallies };
  }
}

/** What is not a count keeps its heading, and so is marked. @param {Tally} tally @param {string} [cell] */
function amountOf({ heading, thing }, cell = "") {
  if (isNumber(cell)) return `${cell} ${thing}`;
  return /^[-–—−ー]?$/.test(plain(cell)) ? "" : `${heading}: ${cell}`;
}

/**
 * The heading and the rows, with each field's tallies in one column.
 * @param {string[][]} cells @param {ByGood} byGood @param {(field: Column) => string} label
 */
export function withTalliesJoined(cells, { top, tallies }, label) {
  const width = Math.max(...cells.map((row) => row.length));
  const columns = Array.from({ length: width }, (_, at) => at).flatMap((at) => {
    const field = tallies.find((tally) => tally.at === at)?.field;
    const joined = tallies.filter((tally) => tally.field === field);
    return field && joined[0].at !== at ? [] : { at, field, joined };
  });
  // Under a heading of two rows, a merged cell has its text in the upper one.
  const heading = columns.map(({ at, field }) => (field ? label(field) : cells[top][at] || cells[top - 1]?.[at] || ""));
  const amounts = (/** @type {string[]} */ row, /** @type {Tally[]} */ joined) =>
    joined.flatMap((tally) => amountOf(tally, row[tally.at]) || []).join(", ");
  const rows = cells
    .slice(top + 1)
    .map((row) => columns.map(({ at, field, joined }) => (field ? amounts(row, joined) : (row[at] ?? ""))));
  return [heading, ...rows];
}
