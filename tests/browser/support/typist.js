// Types a set into a blank draft as the editor's own guide teaches, never touching the mouse.
import words from "../../../static/js/text/en/editor.js";

const KINDS = [
  "points",
  "points_per",
  "power",
  "reward",
  "exchange",
  "discount",
  "extra",
  "top_up",
  "station",
  "share",
];
const AREA_KEYS = {
  fishery: ["gain"],
  tea_plantation: ["gain"],
  silk_mill: ["gain"],
  copper_mine: ["gain"],
  bank: ["gain"],
  chinatown: ["trades"],
  port: ["draw", "keep"],
  laboratory: ["yen_per_industry"],
  church: [],
  customs: ["clear"],
};

const bundle = (amounts = {}) =>
  Object.entries(amounts)
    .map(([thing, count]) => `${count > 1 ? count : ""}${thing[0]}`)
    .join(" ");

/** Three letters of a word find it in a list. */
const word = (name) => words[`keys.${name}`].slice(0, /^c[hl]|^tea|^tec/.test(name) ? 3 : 2);

/** Each word, then the empty list that offers one more. */
const several = (names) => [...[names].flat().map(word), ""];

/** What goes into each field of an effect's sentence, in the order of Tab. A space presses a button or a box. */
function blanks(effect) {
  const terms = ({ pay, gain, points }) => [bundle(pay), bundle(gain), points];
  switch (effect.kind) {
    case "points":
      return [effect.points];
    case "points_per":
      return [effect.points, effect.each, word(effect.per)];
    case "power":
      return [effect.amount, ...several(effect.areas), effect.agent && " "];
    case "reward": {
      const agents = [effect.when].flat().includes("taken") ? [effect.agents] : [];
      return [...several(effect.when), bundle(effect.gain), effect.points, ...agents];
    }
    case "exchange": {
      // "+ or" moves the cursor to the next option by itself. After the last come that button and "remove".
      const options = (effect.options ?? [effect]).map((option) => terms(option).map((text) => text ?? ""));
      const buttons = (options.length < 4) + (options.length > 1);
      return [options.map((fields) => fields.join("\t")).join("\t "), ...Array(buttons)];
    }
    case "discount":
      return [effect.yen, ...several(effect.on).slice(0, 4)];
    case "extra":
      return [word(effect.of), effect.amount];
    case "top_up":
      return [effect.yen];
    default:
      return [];
  }
}

const row = (fields) =>
  `${fields
    .map((field) => field ?? "")
    .join("\t")
    .replace(/\t+$/, "")}\n`;

/** A blank row ends a deck. */
const deck = (cards, fields) => `${cards.map((card) => row(fields(card))).join("")}\n`;

/** The keys for each table, with `\t` for Tab and `\n` for Enter. */
export function keysFor(set) {
  const effects = (card) =>
    (card.effects ?? [card.effect]).flatMap((effect) => [(KINDS.indexOf(effect.kind) + 1) % 10, ...blanks(effect)]);
  const area = ([name, keys]) =>
    row([...keys.map((key) => [set.areas[name][key]].flat().join(" ")), set.open_areas.includes(name) ? " " : ""]);
  return {
    orders: deck(set.orders, ({ pay, points, gain }) => [bundle(pay), points, bundle(gain)]),
    technologies: deck(set.technologies, (card) => [card.name.en, card.industry, ...effects(card)]),
    church_cards: deck(set.church_cards, ({ faith, points, gain }) => [faith, points, bundle(gain)]),
    bonuses: deck(set.bonuses, ({ gains }) => gains.map(bundle)),
    power_cards: set.power_cards.map(({ power, upgraded, cost }) => row([power, upgraded, cost])).join(""),
    areas: Object.entries(AREA_KEYS).map(area).join(""),
    rates: deck(set.areas.chinatown.rates, ({ pay, gain }) => [bundle(pay), bundle(gain)]),
  };
}

export async function typeKeys(page, keys) {
  for (const part of keys.split(/(\t)/)) await (part === "\t" ? page.keyboard.press("Tab") : page.keyboard.type(part));
}

/** What of a set is typed in: not its name, its ids, its wording or its Japanese. */
export const typedPart = ({ name: _name, format: _format, ...set }) =>
  JSON.parse(JSON.stringify(set, (key, value) => (["id", "text", "ja"].includes(key) ? undefined : value)));

/** As few of a set's cards as make a valid one, with a technology for each way to spell an effect. */
export function sampleOf(set) {
  const spelling = ({ effect, effects = [effect] }) => effects.map((it) => [it.kind, ...Object.keys(it)]).join();
  const distinct = new Set(new Map(set.technologies.map((card) => [spelling(card), card])).values());
  const technologies = [...new Set([...distinct, ...set.technologies])].slice(0, Math.max(20, distinct.size));
  const shortNamed = technologies.map((card) => ({ ...card, name: { en: card.name.en[0] } }));
  return { ...set, technologies: shortNamed, orders: set.orders.slice(0, 6), bonuses: set.bonuses.slice(0, 4) };
}
