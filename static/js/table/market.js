// The face-up cards that either player may win.
import { h } from "../lib/dom.js";
import { t } from "../text/table.js";
import { bonusSlot, churchSlot, technologySlot } from "./slots.js";

/** @import { Table } from "./model.js" */
/** @typedef {"technologies" | "church_cards" | "bonuses"} Row */

/** @type {Row[]} */
const ROWS = ["technologies", "church_cards", "bonuses"];
const SLOTS = { technologies: technologySlot, church_cards: churchSlot, bonuses: bonusSlot };

/** @param {Table} table @param {Row} [first] the row that matters now, for a screen that cannot show all three */
export function market(table, first = ROWS[0]) {
  return h(
    "div.markets",
    [...new Set([first, ...ROWS])].map((row) => section(table, row)),
  );
}

/** @param {Table} table @param {Row} row */
function section(table, row) {
  const source = t(`market.${row}From`, { power: table.state.rules.bonus_powers[0] });
  const cards = table.state[row].map((id) => (id ? SLOTS[row](table, id) : h("span.slot.vacant")));
  return h(
    "section.market",
    { key: row },
    h("h2", t(`market.${row}`), h("small", source)),
    h("div.cards", { class: row }, cards),
  );
}
