// How each table is drawn: its headings, the fields of a row, and the row's card.
import { scene } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { BONUS_POWERS, bonusCard, churchCard, orderCard, printed, technologyCard, upgrade } from "../pieces/cards.js";
import { technologyText } from "../pieces/effects.js";
import { areaName } from "../pieces/names.js";
import { exchange, inWords } from "../pieces/tokens.js";
import { track } from "../pieces/track.js";
import { t } from "../text/language.js";
import { valueAt } from "./paths.js";
import { effectFields } from "./sentences.js";
import { AREAS, drawable, drawableAreas } from "./shape.js";
import { fieldsOf, TABLES, tableOf } from "./tables.js";
import { say } from "./words.js";

/** @import { Area } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Fields } from "./fields.js" */
/** @import { Path } from "./paths.js" */
/** @import { ListName, Loose } from "./shape.js" */
/** @import { Column, Table } from "./tables.js" */
/**
 * @typedef {object} Look
 * @property {() => string[]} headings
 * @property {(index: number) => string} title
 * @property {(fields: Fields, row: Path) => Child} cells
 * @property {(set: Loose, row: Path) => { face: Child, words?: Child }} preview
 */
/** @typedef {Table & Look} Section */

/** @param {Column} column */
export const columnLabel = ({ key: [key, line] }) =>
  typeof line === "number"
    ? say("field.line", { power: BONUS_POWERS[line] })
    : say(/** @type {"field.pay"} */ (`field.${key}`));

/** @param {Path} path of a track */
export const measureLabel = ([, area, key]) =>
  key === "gain" ? t(`gist.${/** @type {Area} */ (area)}`) : say(/** @type {"field.draw"} */ (`field.${key}`));

/** @param {Fields} fields @param {Path} row @param {Column} column */
function cell(fields, row, column) {
  const { key, kind, isOptional } = column;
  const [path, label] = [[...row, ...key], columnLabel(column)];
  if (kind === "name") return h("div.names", fields.name(path, label));
  if (kind === "effects") return effectFields(fields, path);
  if (kind === "number") return fields.number(path, label);
  // A bonus card may have a blank line, but seldom does.
  const isAwaited = !isOptional || key[0] === "gains";
  const example = key[1] ? null : say(key[0] === "pay" ? "example.pay" : "example.gain");
  const placeholder = !fields.value(row) ? example : isOptional ? t("nothing") : null;
  return fields.bundle(path, label, { placeholder, "aria-required": isAwaited }, isOptional);
}

/** @param {(card: any) => { face: Child, words?: Child }} draw @returns {(table: Table) => Look} */
const cards =
  (draw) =>
  ({ name, columns }) => ({
    headings: () => columns.map(columnLabel),
    title: (index) => say(`row.${/** @type {ListName} */ (name)}`, { number: index + 1 }),
    cells: (fields, row) => columns.map((column) => cell(fields, row, column)),
    preview(set, row) {
      const card = drawable(/** @type {ListName} */ (name), valueAt(set, row));
      const { face, words } = draw(card);
      return { face, words: [words && h("p", {}, words), printed(card)] };
    },
  });

/** @param {Table} table @param {Fields} fields @param {Path} row */
function areaCells(table, fields, row) {
  const area = /** @type {Area} */ (row[1]);
  const inputs = fieldsOf(table, row).map((path) => {
    const label = measureLabel(path);
    return h("label.measure", h("span", label), fields[area === "laboratory" ? "number" : "track"](path, label));
  });
  const withThis = (/** @type {boolean} */ isOpen) =>
    AREAS.filter((other) => (other === area ? isOpen : fields.value(["open_areas"]).includes(other)));
  return [
    h("div.measures", inputs.length ? inputs : h("span.fine", say("areas.church"))),
    fields.checkbox(["open_areas"], say("field.open"), fields.value(["open_areas"]).includes(area), withThis),
  ];
}

/** @type {Record<Table["name"], (table: Table) => Look>} */
const LOOKS = {
  orders: cards((order) => ({
    face: orderCard(order),
    words: say("preview.order", { pay: inWords(order.pay), gain: inWords(order.gain), count: order.points }),
  })),
  technologies: cards((card) => ({ face: technologyCard(card), words: technologyText(card) })),
  church_cards: cards((card) => ({ face: churchCard(card) })),
  bonuses: cards((card) => ({ face: bonusCard(card, BONUS_POWERS) })),
  power_cards: cards((card) => ({ face: upgrade(card) })),
  areas: (table) => ({
    headings: () => [say("areas.heading"), ""],
    title: (index) => areaName(AREAS[index]),
    cells: (fields, row) => areaCells(table, fields, row),
    preview(set, row) {
      const area = /** @type {Area} */ (row[1]);
      const face = h("div.area-print", h("div.view", scene(area)), track(drawableAreas(set), area));
      return { face, words: h("p", t(`about.${area}`)) };
    },
  }),
  rates: cards((rate) => ({ face: h("span.rate", exchange(rate.pay, rate.gain)) })),
};

/** @type {Section[]} */
export const SECTIONS = TABLES.map((table) => ({ ...table, ...LOOKS[table.name](table) }));

/** @param {Path} path */
export function sectionOf(path) {
  const name = tableOf(path)?.name;
  return SECTIONS.find((section) => section.name === name);
}
