// The areas as the rows of a spreadsheet: a line for each track, with its name and then a cell for each power.
import { withEdit } from "./edits.js";
import { plain, readNumber, readTrack } from "./notation.js";
import { isWithin, valueAt } from "./paths.js";
import { AREAS } from "./shape.js";
import { keysOf } from "./tables.js";

/** @import { Area } from "../../protocol" */
/** @import { Path } from "./paths.js" */
/** @import { Loose } from "./shape.js" */
/** @import { Pasted } from "./sheet.js" */

/** @type {Path[]} */
const LINES = AREAS.flatMap((area) => keysOf(area).map((key) => ["areas", area, key]));

/** @type {Record<Area, RegExp>} */
const NAMES = {
  fishery: /\bfish|漁場|魚/,
  tea_plantation: /\btea|茶/,
  silk_mill: /\bsilk|糸/,
  copper_mine: /\bcopper|銅/,
  bank: /\bbank|銀行/,
  chinatown: /\bchinatown|中華街/,
  port: /\bport|港/,
  laboratory: /\blab(oratory)?\b|研究所/,
  church: /\bchurch|教会/,
  customs: /\bcustoms|税関/,
};
const KEEP = /keep|kept|選ぶ/;

/** @param {Loose} set @param {(line: Path) => string} label @returns {string[][]} */
export const copiedAreas = (set, label) =>
  LINES.map((line) => [label(line), ...[valueAt(set, line) ?? []].flat().map(String)]);

/** A row goes to the area that it names, or else to the next line from the cursor. @param {Loose} set @param {Path} cursor @param {string[][]} cells @returns {Pasted} */
export function pastedAreas(set, cursor, cells) {
  const rows = cells.filter((row) => row.some(Boolean));
  const isLabel = (/** @type {string} */ cell) => /\p{L}/u.test(cell);
  const areaOf = (/** @type {string} */ label) => AREAS.find((area) => NAMES[area].test(plain(label)));
  // Whatever stands above the first area's name is a heading, even "1 2 3 4 5".
  const firstNamed = rows.findIndex(([label]) => areaOf(label));
  const start = firstNamed < 0 ? Number(rows.length > 1 && isLabel(rows[0][0])) : firstNamed;
  /** @type {Pasted} */
  const pasted = { set, rows: 0, heading: rows[start - 1], leftOut: [] };
  let next = LINES.findIndex((line) => isWithin(line, cursor));
  for (const row of rows.slice(start)) {
    const hasLabel = firstNamed >= 0 || isLabel(row[0]);
    const figures = row.slice(Number(hasLabel), row.findLastIndex(Boolean) + 1);
    const at = hasLabel && row[0] ? lineNamed(row[0], areaOf(row[0]), next, pasted.rows > 0) : next;
    if (figures.length === 0) continue;
    if (!LINES[at]) {
      pasted.leftOut.push(...row.filter(Boolean));
      continue;
    }
    // A blank cell must not move the later powers up.
    const text = figures.map((cell) => cell || "?").join(" ");
    pasted.set = withEdit(pasted.set, LINES[at], LINES[at][1] === "laboratory" ? readNumber(text) : readTrack(text));
    pasted.rows++;
    next = at + 1;
  }
  return pasted;
}

/** The port has two lines, of which the second may say so or just follow. @param {string} label @param {Area | undefined} area @param {number} next @param {boolean} follows */
function lineNamed(label, area, next, follows) {
  const first = LINES.findIndex((line) => line[1] === area);
  const isKeep = area === "port" && (KEEP.test(plain(label)) || (follows && next === first + 1));
  return isKeep ? first + 1 : first;
}
