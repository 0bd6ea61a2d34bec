// The parts of a box, each a table with a row for each card or area. How they are drawn is in sections.js.
import { isWithin, valueAt } from "./paths.js";
import { AREAS } from "./shape.js";

/** @import { Area } from "../../protocol" */
/** @import { Path } from "./paths.js" */
/** @import { ListName, Loose } from "./shape.js" */
/**
 * @typedef {object} Column
 * @property {Path} key within the row
 * @property {"number" | "bundle" | "name" | "effects"} kind
 * @property {boolean} [isOptional] so that a blank is nothing
 */
/**
 * @typedef {object} Table
 * @property {ListName | "areas"} name
 * @property {Path} path
 * @property {ListName} [list] its name again, if rows can be added: then a blank row ends the table
 * @property {boolean} [hasWording]
 * @property {Column[]} columns
 */

/** @type {(key: string, kind?: Column["kind"]) => Column} */
const column = (key, kind = "number") => ({ key: [key], kind });

/** @type {(name: ListName, columns: Column[]) => Table} */
const deck = (name, columns) => ({ name, path: [name], list: name, hasWording: true, columns });

const [pay, gain] = [column("pay", "bundle"), column("gain", "bundle")];
const optionalGain = { ...gain, isOptional: true };

export const WORDING = column("text", "name");

/** @type {Table[]} */
export const TABLES = [
  deck("orders", [pay, column("points"), optionalGain]),
  deck("technologies", [column("name", "name"), column("industry"), column("effects", "effects")]),
  deck("church_cards", [column("faith"), column("points"), optionalGain]),
  deck(
    "bonuses",
    [0, 1, 2].map((line) => ({ ...optionalGain, key: ["gains", line] })),
  ),
  { ...deck("power_cards", [column("power"), column("upgraded"), column("cost")]), list: undefined },
  { name: "areas", path: ["areas"], columns: [] },
  { name: "rates", path: ["areas", "chinatown", "rates"], list: "rates", columns: [pay, gain] },
];

/** The last, since Chinatown's rates lie within the areas. @param {Path} path */
export const tableOf = (path) => TABLES.findLast((table) => isWithin(path, table.path));

/** With the blank one that ends a list. @param {Table} table @param {Loose} set @returns {Path[]} */
export function rowsOf({ name, path, list }, set) {
  if (name === "areas") return AREAS.map((area) => [...path, area]);
  return Array.from({ length: valueAt(set, path).length + (list ? 1 : 0) }, (_, index) => [...path, index]);
}

/** The numbers on an area, by key. @param {Area} area @returns {("gain" | "trades" | "draw" | "keep" | "clear" | "yen_per_industry")[]} */
export function keysOf(area) {
  if (area === "port") return ["draw", "keep"];
  if (area === "chinatown") return ["trades"];
  if (area === "customs") return ["clear"];
  if (area === "laboratory") return ["yen_per_industry"];
  return area === "church" ? [] : ["gain"];
}

/** The fields that a row of the power cards or the areas must have. @param {Table} table @param {Path} row @returns {Path[]} */
export function fieldsOf({ name, columns }, row) {
  const keys = name === "areas" ? keysOf(/** @type {Area} */ (row[1])) : columns.map(({ key }) => key[0]);
  return keys.map((key) => [...row, key]);
}
