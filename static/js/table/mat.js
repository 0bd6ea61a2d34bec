// All that one player has.
import { icon } from "../lib/art.js";
import { spoken } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { exchangeOf } from "../pieces/effects.js";
import { levelName } from "../pieces/levels.js";
import { cardOf, RESOURCES, signature } from "../pieces/names.js";
import { powerCard } from "../pieces/tokens.js";
import { phrase, t } from "../text/table.js";
import { explaining } from "./explanation.js";
import { progress } from "./progress.js";
import { scoreButton } from "./score-badge.js";
import { orderSlot, technologySlot } from "./slots.js";

/** @import { Seat } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "./model.js" */

/** @param {Table} table @param {Seat} seat */
export function mat(table, seat) {
  const { state, names, layout, isNarrow } = table;
  const { orders, technologies } = state.players[seat];
  // The strip above a phone's board already has my stock and orders.
  const hasStrip = layout === "phone" && seat === table.seat && Boolean(table.verbs);
  return h(
    "section.mat",
    {
      key: seat,
      class: { [seat]: true, active: state.active === seat },
      "aria-label": `${names[seat]} (${t(`seat.${seat}`)})`,
    },
    h("div.who", h("h2", signature(seat, names[seat])), presence(table, seat), !isNarrow && table.extras.clock?.(seat)),
    !hasStrip && stock(table, seat),
    hand(table, seat),
    reserves(table, seat),
    scoreButton(table, seat),
    h(
      "div.holdings",
      !hasStrip &&
        shelf(
          "orders",
          orders.map((id) => orderSlot(table, id, seat)),
        ),
      shelf(
        "technologies",
        usableFirst(table, technologies).map((id) => technologySlot(table, id)),
      ),
    ),
    progress(table, seat),
  );
}

/** A long row scrolls, so the cards that are there to be pressed come first. @param {Table} table @param {string[]} ids */
function usableFirst({ set }, ids) {
  const usable = ids.filter((id) => exchangeOf(cardOf(set.technologies, id)));
  return [...new Set([...usable, ...ids])];
}

/** @param {"orders" | "technologies"} kind @param {Child[]} cards */
const shelf = (kind, cards) =>
  h("div.shelf", { class: `own-${kind}` }, cards.length ? cards : h("span.slot.vacant", t(`mat.${kind}`)));

/** @param {Table} table @param {Seat} seat */
function presence({ occupants, extras, seat: mySeat }, seat) {
  const level = occupants[seat]?.computer;
  if (level) return h("small.presence", levelName(level));
  const isConnected = !extras.trouble;
  const isHere = seat === mySeat ? isConnected : occupants[seat]?.online;
  const label =
    seat === mySeat ? (isConnected ? "presence.you" : "presence.cut") : isHere ? "presence.here" : "presence.away";
  return h("small.presence", { class: isHere ? "here" : "away" }, t(label));
}

/** @param {Table} table @param {Seat} seat @param {Child} [more] to end the row */
export function stock(table, seat, more) {
  const counts = RESOURCES.map((kind) => {
    const count = table.state.players[seat].stock[kind];
    const props = { "data-stock": `${seat} ${kind}`, "data-term": kind, class: { none: count === 0 } };
    // A new count is a new element, whose entrance catches the eye.
    return h("span.amount", props, icon(kind, t(`thing.${kind}`)), h("b", { key: count }, count));
  });
  return h("button.stock", explaining(table), counts, more);
}

/** @param {Table} table @param {Seat} seat */
function hand(table, seat) {
  const { power_cards, next_card } = table.state.players[seat];
  const cards = power_cards.map(({ power, upgraded, area }, slot) =>
    area ? h("span.power-card.spent", { key: slot }) : powerCard(seat, power, { upgraded, next: slot === next_card }),
  );
  return h("button.hand", explaining(table), h("span", { "data-term": "power_card" }, spoken(t("mat.hand")), cards));
}

/** The pieces that are not on the board. @param {Table} table @param {Seat} seat */
function reserves(table, seat) {
  const { players, rules } = table.state;
  const { agents, shops, trading_houses } = players[seat];
  const left = /** @type {const} */ ([
    ["agent", agents],
    ["shop", rules.shops - shops.length],
    ["trading_house", rules.trading_house_prices.length - trading_houses.length],
  ]);
  const counts = left.map(([kind, count]) => {
    const figure = h("b", count);
    const words = table.isNarrow
      ? h("span", phrase(kind === "agent" ? "mat.ready" : "mat.left", { count: figure }))
      : figure;
    return h("span.amount", { "data-term": kind, class: { none: count === 0 } }, icon(kind, t(`mat.${kind}`)), words);
  });
  return h("button.reserves", explaining(table), counts);
}
