// Rows of cells as spreadsheets put them on the clipboard: tabs between cells, and quotes around the awkward ones.

/** Quotes count only around a whole cell, since Google Sheets writes `"Black" Ships` as it is. */
const CELL = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/gy;

/** A spreadsheet would run it as a formula, unless an apostrophe comes first. */
const FORMULA = /^'*[=+\-@＝＋－＠]/;

/** Each cell as one trimmed line, without the blank rows at the end. @param {string} text */
export function readCells(text) {
  /** @type {string[][]} */
  const rows = [[]];
  const lines = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  for (const [, quoted, bare, end] of lines.matchAll(CELL)) {
    const cell = (quoted?.replaceAll('""', '"') ?? bare).replace(/[\p{Cc}\u2028\u2029]+/gu, " ").trim();
    rows[rows.length - 1].push(cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell);
    if (end === "\n") rows.push([]);
    if (end === "") break;
  }
  return rows.slice(0, rows.findLastIndex((row) => row.some(Boolean)) + 1);
}

/** @param {string[][]} rows */
export const writeCells = (rows) => rows.map((row) => `${row.map(writeCell).join("\t")}\n`).join("");

/** @param {string} text */
function writeCell(text) {
  const cell = FORMULA.test(text.trim()) ? `'${text.trim()}` : text;
  return /["\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}
