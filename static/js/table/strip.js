// What a player must see at every step on a small screen: their stock, their orders, and what else they could use now.
import { icon } from "../lib/art.js";
import { spoken } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { markMore, scrolling } from "../lib/fit.js";
import { crest, signature } from "../pieces/names.js";
import { t } from "../text/table.js";
import { isOpen } from "./choices.js";
import { stock } from "./mat.js";
import { matPanel } from "./panel.js";
import { orderSlot, technologySlot } from "./slots.js";

/** @import { Seat } from "../../protocol" */
/** @import { Table } from "./model.js" */

/** More orders than this could push a technology out of sight, so it then comes before them. */
const ONE_ROW = 4;

/** @param {Table} table @param {Seat} seat */
export function strip(table, seat) {
  const { orders, technologies, agents } = table.state.players[seat];
  const usable = technologies.filter((card) => isOpen(table, { type: "use_technology", card }));
  const cards = [
    orders.length ? orders.map((id) => orderSlot(table, id, seat, true)) : h("span.slot.vacant", t("mat.orders")),
    usable.length > 0 &&
      h(
        "div.own-technologies",
        usable.map((id) => technologySlot(table, id, true)),
      ),
  ];
  const name = table.names[seat];
  return h(
    "section.strip",
    { key: seat, class: seat, "aria-label": t("strip.title", { name, seat: t(`seat.${seat}`) }) },
    table.layout === "tablet" ? matButton(table, seat) : h("span.owner", crest(seat), spoken(name)),
    stock(table, seat, agents > 0 && readyAgents(agents)),
    h("div.at-hand", { ...scrolling, drawn: markRows }, orders.length > ONE_ROW ? cards.reverse() : cards),
  );
}

/** @param {number} count */
const readyAgents = (count) =>
  h("span.amount.agents", { "data-term": "agent" }, icon("agent", t("mat.agent")), h("b", { key: count }, count));

/** A second row takes its room from elsewhere. @param {HTMLElement} cards */
function markRows(cards) {
  cards.toggleAttribute("data-wraps", cards.scrollHeight > 1.6 * (cards.querySelector(".slot")?.clientHeight ?? 0));
  markMore(cards);
}

/** @param {Table} table @param {Seat} seat */
function matButton(table, seat) {
  const { panel } = table.ui;
  const isShown = panel.name === matPanel(table, seat);
  const onclick = () => (isShown ? panel.close() : panel.open(matPanel(table, seat), table.seq));
  return h("button.owner", { onclick, "aria-expanded": isShown }, signature(seat, table.names[seat]), icon("next"));
}
