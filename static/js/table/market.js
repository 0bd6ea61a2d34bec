// The face-up cards that either player may win.
import { h } from "../lib/dom.js";
import { t } from "../text/table.js";
import { bonusSlot, churchSlot, technologySlot } from "./slots.js";

/** @import { Table } from "./model.js" */

const SLOTS = { technologies: technologySlot, church_cards: churchSlot, bonuses: bonusSlot };

/** @param {Table} table @param {keyof typeof SLOTS} row */
const marketRow = (table, row) =>
  h(
    "div.cards",
    { class: row },
    table.state[row].map((id) => (id ? SLOTS[row](table, id) : h("span.slot.vacant"))),
  );

/** @param {Table} table @param {keyof typeof SLOTS} row */
export function marketSection(table, row) {
  const source = t(`market.${row}From`, { power: table.state.rules.bonus_powers[0] });
  return h("section.market", h("h2", t(`market.${row}`), h("small", source)), marketRow(table, row));
}

/** @param {Table} table */
export function market(table) {
  const rows = /** @type {const} */ (["technologies", "church_cards", "bonuses"]);
  return h(
    "div.markets",
    rows.map((row) => marketSection(table, row)),
  );
}
