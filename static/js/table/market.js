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
export function market(table, first) {
  return h(
    "div.markets",
    [...new Set([first ?? ROWS[0], ...ROWS])].map((row) => section(table, row, row === first)),
  );
}

/** @param {Table} table @param {Row} row @param {boolean} isAsked */
function section(table, row, isAsked) {
  // A phone has room to say how a bonus card's lines add up.
  const isInFull = row === "bonuses" && table.layout === "phone";
  const source = t(isInFull ? "read.bonus" : `market.${row}From`, { power: table.state.rules.bonus_powers[0] });
  const cards = table.state[row].map((id) => (id ? SLOTS[row](table, id) : h("span.slot.vacant")));
  return h(
    "section.market",
    { key: row },
    // Five technologies need all the room that there is, and the prompt has just named them.
    h("h2", { class: { spoken: isAsked && row === "technologies" } }, t(`market.${row}`), h("small", source)),
    h("div.cards", { class: row }, cards),
  );
}
