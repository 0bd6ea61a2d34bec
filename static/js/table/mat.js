// All that one player has.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { openDialog } from "../lib/screen.js";
import { levelName } from "../pieces/levels.js";
import { RESOURCES } from "../pieces/names.js";
import { amount, powerCard, signature } from "../pieces/tokens.js";
import { t } from "../text/table.js";
import { progress } from "./progress.js";
import { openScore } from "./score.js";
import { orderSlot, technologySlot } from "./slots.js";

/** @import { Seat } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "./model.js" */

/** Past this many columns of cards, a wide mat draws them smaller. */
const ROOMY_COLUMNS = 8;

/** @param {Table} table @param {Seat} seat */
export function mat(table, seat) {
  const { state, names, layout, isNarrow } = table;
  const { orders, technologies, score } = state.players[seat];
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
    !hasStrip && h("button.stock", { onclick: () => openStock(table, seat) }, stockCounts(table, seat)),
    hand(table, seat),
    reserves(table, seat),
    h("button.total", { onclick: () => openScore(table), title: t("score.title") }, amount("points", score.total)),
    h(
      "div.holdings",
      { class: { crowded: orders.length + Math.ceil(technologies.length / 2) > ROOMY_COLUMNS } },
      !hasStrip &&
        shelf(
          "orders",
          orders.map((id) => orderSlot(table, id, seat)),
        ),
      shelf(
        "technologies",
        technologies.map((id) => technologySlot(table, id)),
      ),
    ),
    progress(table, seat),
  );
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

/** @param {Table} table @param {Seat} seat */
export function stockCounts(table, seat) {
  return RESOURCES.map((kind) => {
    const count = table.state.players[seat].stock[kind];
    // A new count is a new element, whose entrance catches the eye.
    const props = { "data-stock": `${seat} ${kind}`, class: { none: count === 0 } };
    return h("span.amount", props, icon(kind, t(`thing.${kind}`)), h("b", { key: count }, count));
  });
}

/** @param {Table} table @param {Seat} seat */
function openStock(table, seat) {
  /** @param {string} symbol @param {string} name @param {string} use @param {number} count */
  const row = (symbol, name, use, count) =>
    h("li", icon(symbol), h("span", h("b", name), h("small", use)), h("b", count));
  openDialog(() => {
    const now = table.latest();
    const rows = [
      RESOURCES.map((kind) => row(kind, t(`thing.${kind}`), t(`use.${kind}`), now.state.players[seat].stock[kind])),
      piecesLeft(now, seat).map(([kind, count]) => row(kind, t(`mat.${kind}`), t(`perk.${kind}`), count)),
    ];
    return { title: signature(seat, table.names[seat]), body: h("ul.ledger", rows) };
  });
}

/** @param {Table} table @param {Seat} seat */
function hand({ state }, seat) {
  const { power_cards, next_card } = state.players[seat];
  const cards = power_cards.map(({ power, upgraded, area }, slot) =>
    area ? h("span.power-card.spent", { key: slot }) : powerCard(seat, power, { upgraded, next: slot === next_card }),
  );
  return h("div.hand", { title: t("mat.hand") }, cards);
}

/** The pieces that are not on the board. @param {Table} table @param {Seat} seat */
function piecesLeft({ state: { players, rules } }, seat) {
  const { agents, shops, trading_houses } = players[seat];
  return /** @type {const} */ ([
    ["agent", agents],
    ["shop", rules.shops - shops.length],
    ["trading_house", rules.trading_house_prices.length - trading_houses.length],
  ]);
}

/** @param {Table} table @param {Seat} seat */
function reserves(table, seat) {
  const counts = piecesLeft(table, seat).map(([kind, count]) =>
    h("span.amount", { class: { none: count === 0 } }, icon(kind, t(`mat.${kind}`)), h("b", count)),
  );
  return h("button.reserves", { onclick: () => openStock(table, seat) }, counts);
}
