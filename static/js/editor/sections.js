// The parts of a box. Each is a table with a row for each card or area.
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
import { say } from "./words.js";

/** @import { Area } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Fields } from "./fields.js" */
/** @import { Path } from "./paths.js" */
/** @import { ListName, Loose } from "./shape.js" */
/**
 * @typedef {object} Section
 * @property {ListName | "areas"} name
 * @property {Path} path
 * @property {ListName} [list] its name again, if rows can be added: then a blank row ends the table
 * @property {boolean} [hasWording]
 * @property {() => string[]} headings
 * @property {(set: Loose) => Path[]} rows
 * @property {(index: number) => string} title
 * @property {(fields: Fields, row: Path) => Child} cells
 * @property {(set: Loose, row: Path) => { face: Child, words?: Child }} preview
 */
/** @typedef {{ key: Path, kind: "number" | "bundle", label: () => string, example?: () => string, isOptional?: boolean }} Column */

/** @param {"pay" | "gain" | "points" | "faith" | "power" | "upgraded" | "cost"} key @param {Column["kind"]} kind @returns {Column} */
const column = (key, kind = "number") => ({ key: [key], kind, label: () => say(`field.${key}`) });

/**
 * @param {ListName} name @param {Column[]} columns @param {(card: any) => { face: Child, words?: Child }} draw
 * @param {Partial<Section>} [rest] @returns {Section}
 */
function listSection(name, columns, draw, rest) {
  const path = rest?.path ?? [name];
  return {
    name,
    path,
    list: name,
    hasWording: true,
    headings: () => columns.map(({ label }) => label()),
    rows: (set) => [...valueAt(set, path), null].map((_, index) => [...path, index]),
    title: (index) => say(`row.${name}`, { number: index + 1 }),
    cells: (fields, row) =>
      columns.map(({ key, kind, label, example, isOptional }) => {
        const placeholder = fields.value(row) ? null : example?.();
        return fields[kind]([...row, ...key], label(), { placeholder, "aria-required": !isOptional });
      }),
    preview(set, row) {
      const card = drawable(name, valueAt(set, row));
      const { face, words } = draw(card);
      return { face, words: [words && h("p", {}, words), printed(card)] };
    },
    ...rest,
  };
}

const pay = { ...column("pay", "bundle"), example: () => say("example.pay") };
const gain = { ...column("gain", "bundle"), example: () => say("example.gain") };
const optionalGain = { ...gain, isOptional: true };

/** @type {Column[]} */
const bonusLines = BONUS_POWERS.map((power, index) => ({
  key: ["gains", index],
  kind: "bundle",
  label: () => say("field.line", { power }),
  example: index ? undefined : gain.example,
}));

/** The numbers on an area, by key. @param {Area} area @returns {("gain" | "trades" | "draw" | "keep" | "clear" | "yen_per_industry")[]} */
function keysOf(area) {
  if (area === "port") return ["draw", "keep"];
  if (area === "chinatown") return ["trades"];
  if (area === "customs") return ["clear"];
  if (area === "laboratory") return ["yen_per_industry"];
  return area === "church" ? [] : ["gain"];
}

/** @param {Fields} fields @param {Path} row */
function areaCells(fields, row) {
  const area = /** @type {Area} */ (row[1]);
  const inputs = keysOf(area).map((key) => {
    const label = key === "gain" ? t(`gist.${area}`) : say(`field.${key}`);
    return h(
      "label.measure",
      h("span", label),
      fields[key === "yen_per_industry" ? "number" : "track"]([...row, key], label),
    );
  });
  const withThis = (/** @type {boolean} */ isOpen) =>
    AREAS.filter((other) => (other === area ? isOpen : fields.value(["open_areas"]).includes(other)));
  return [
    h("div.measures", inputs.length ? inputs : h("span.fine", say("areas.church"))),
    fields.checkbox(["open_areas"], say("field.open"), fields.value(["open_areas"]).includes(area), withThis),
  ];
}

/** @type {Section[]} */
export const SECTIONS = [
  listSection("orders", [pay, column("points"), optionalGain], (order) => ({
    face: orderCard(order),
    words: say("preview.order", { pay: inWords(order.pay), gain: inWords(order.gain), count: order.points }),
  })),
  listSection("technologies", [], (card) => ({ face: technologyCard(card), words: technologyText(card) }), {
    headings: () => [say("field.name"), say("field.industry"), say("field.effects")],
    cells: (fields, row) => [
      h("div.names", fields.name([...row, "name"], say("field.name"))),
      fields.number([...row, "industry"], say("field.industry")),
      effectFields(fields, [...row, "effects"]),
    ],
  }),
  listSection("church_cards", [column("faith"), column("points"), optionalGain], (card) => ({
    face: churchCard(card),
  })),
  listSection("bonuses", bonusLines, (card) => ({ face: bonusCard(card, BONUS_POWERS) })),
  listSection(
    "power_cards",
    [column("power"), column("upgraded"), column("cost")],
    (card) => ({ face: upgrade(card) }),
    {
      list: undefined,
      rows: (set) =>
        set.power_cards.map((/** @type {Loose} */ _, /** @type {number} */ index) => ["power_cards", index]),
    },
  ),
  {
    name: "areas",
    path: ["areas"],
    headings: () => [say("areas.heading"), ""],
    rows: () => AREAS.map((area) => ["areas", area]),
    title: (index) => areaName(AREAS[index]),
    cells: areaCells,
    preview(set, row) {
      const area = /** @type {Area} */ (row[1]);
      const face = h("div.area-print", h("div.view", scene(area)), track(drawableAreas(set), area));
      return { face, words: h("p", t(`about.${area}`)) };
    },
  },
  listSection("rates", [pay, gain], (rate) => ({ face: h("span.rate", exchange(rate.pay, rate.gain)) }), {
    path: ["areas", "chinatown", "rates"],
    hasWording: false,
  }),
];
