// A table of cards as the rows of a spreadsheet, in both directions. The areas are in area-sheet.js.
import { renamed, withEdit } from "./edits.js";
import { readEffects, writeEffects } from "./effect-cell.js";
import { columnsUnder, findHeading, isSerial } from "./headings.js";
import { readBundle, readNumber, writeBundle } from "./notation.js";
import { isWithin, valueAt } from "./paths.js";
import { WORDING } from "./tables.js";

/** @import { Language } from "../text/language.js" */
/** @import { Path } from "./paths.js" */
/** @import { Loose } from "./shape.js" */
/** @import { Column, Table } from "./tables.js" */
/** @typedef {{ language: Language, wording: boolean, languages: boolean }} Layout The columns on show. */
/** @typedef {Column & { lang?: Language }} SheetColumn A name with no `lang` serves both. */
/**
 * @typedef {object} Pasted
 * @property {Loose} set
 * @property {number} rows that were taken
 * @property {string[]} [heading] that was passed over, with any title above it
 * @property {string[]} leftOut cells that had no field
 * @property {boolean} [hasProse] whether an effect's cell was kept as the card's wording
 */

/** @param {Table} table @param {Layout} layout @returns {SheetColumn[]} */
export function sheetColumns({ columns, hasWording }, { language, wording, languages }) {
  const all = hasWording && wording ? [...columns, WORDING] : columns;
  /** @type {Language[]} */
  const both = [language, language === "ja" ? "en" : "ja"];
  return all.flatMap((column) =>
    column.kind === "name" && languages ? both.map((lang) => ({ ...column, lang })) : [column],
  );
}

/** @param {Loose} set @param {Table} table @param {Layout} layout @returns {string[][]} */
export function copiedCards(set, table, layout) {
  const columns = sheetColumns(table, layout);
  return valueAt(set, table.path).map((/** @type {Loose} */ card) =>
    columns.map(({ key, kind, lang, isOptional }) => {
      const value = valueAt(card, key);
      if (kind === "name") return (lang ? value?.[lang] : (value?.[layout.language] ?? value?.en ?? value?.ja)) ?? "";
      if (kind === "bundle") return writeBundle(value, layout.language, !isOptional);
      return kind === "effects" ? writeEffects(value) : String(value ?? "");
    }),
  );
}

/**
 * Puts cells into the table from the field at `cursor`, over the cards that are there and on into new ones.
 * @param {Loose} set @param {Table} table @param {Path} cursor @param {string[][]} cells @param {Layout} layout
 * @returns {Pasted}
 */
export function pastedCards(set, table, cursor, cells, layout) {
  const shown = sheetColumns(table, layout);
  const within = cursor.slice(table.path.length + 1);
  const first = shown.findIndex(({ key, lang }) => isWithin(within, lang ? [...key, lang] : key));
  const inOrder = shown.slice(Math.max(0, first));
  const headingAt = findHeading(cells, table, inOrder);
  const heading = cells[headingAt];
  const columns = heading ? columnsUnder(heading, table, inOrder) : inOrder;

  // Between whole cards a blank row is a gap. In one column it is a card's empty cell.
  const isWholeRows = columns.some((column) => column?.key === table.columns[0].key) && cells.some((row) => row[1]);
  const rows = cells.slice(headingAt + 1).filter((row) => !isWholeRows || row.some(Boolean));
  /** @type {Pasted} */
  const pasted = { set, rows: 0, heading: heading && cells.slice(0, headingAt + 1).flat(), leftOut: [] };
  let index = Number(cursor[table.path.length]);
  for (const row of rows) {
    const path = [...table.path, index];
    const hasPlace = Boolean(table.list ?? valueAt(set, path));
    const isLeftOut = (/** @type {number} */ at) => !hasPlace || (!columns[at] && !isSerial(heading?.[at]));
    pasted.leftOut.push(...row.filter((cell, at) => cell && isLeftOut(at)));
    if (hasPlace) pasteRow(pasted, path, row, columns, layout.language);
    if (!valueAt(pasted.set, path)) continue;
    pasted.rows++;
    index++;
  }
  return pasted;
}

/** @param {Pasted} pasted @param {Path} row @param {string[]} cells @param {(SheetColumn | undefined)[]} columns @param {Language} language */
function pasteRow(pasted, row, cells, columns, language) {
  /** @param {Path} key @param {unknown} value */
  const put = (key, value) => {
    const path = [...row, ...key];
    if (value !== undefined || valueAt(pasted.set, path) !== undefined) pasted.set = withEdit(pasted.set, path, value);
  };
  /** @param {Path} key @param {string} text */
  const rename = (key, text) => put(key, renamed(valueAt(pasted.set, [...row, ...key]), text || undefined, language));
  let [prose, wording] = ["", ""];
  for (const [at, cell] of cells.entries()) {
    const { key, kind, lang } = columns[at] ?? {};
    if (!key) continue;
    if (key[0] === "text" && (lang ?? language) === language) wording = cell;
    if (kind === "name" && lang) put([...key, lang], cell || undefined);
    else if (kind === "name") rename(key, cell);
    else if (kind !== "effects") put(key, kind === "number" ? readNumber(cell) : readBundle(cell));
    else if (cell || valueAt(pasted.set, row)) {
      const effects = cell ? readEffects(cell) : [];
      // An effect that was chosen for these very words stays when they are pasted again.
      const isKnown = Object.values(valueAt(pasted.set, [...row, "text"]) ?? {}).includes(cell);
      if (effects || !isKnown) put(key, effects ?? []);
      if (!effects) prose = cell;
    }
  }
  if (!prose) return;
  rename(["text"], [prose, wording].filter(Boolean).join(" "));
  pasted.hasProse = true;
}
