// The choices that have no place of their own on the table. On a narrow screen, where that place may be far out
// of view, the others come up here too.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { churchCard, shortfall } from "../pieces/cards.js";
import { cardOf, RESOURCES } from "../pieces/names.js";
import { amounts, contents, exchange, piece, powerCard, price, whyNot } from "../pieces/tokens.js";
import { t } from "../text/language.js";
import { choice, isOpen } from "./choices.js";
import { extrasView } from "./forecast.js";
import { marketRow } from "./market.js";
import { orderSlot, technologySlot } from "./slots.js";

/** @import { Action, Refusal, Resource } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "./model.js" */

/** @param {Table} table */
export function tray(table) {
  const { draft, isNarrow } = table;
  // The second player may study their opening orders while the first is choosing.
  const content = (table.isMyMove || table.state.drawn.length > 0) && !draft.agent && contentOf(table);
  if (!content) return null;
  const [title, text, body] = content;
  const folded = isNarrow && Boolean(draft.folded);
  const fold = { onclick: () => Object.assign(draft, { folded: !folded }), "aria-expanded": !folded };
  return h(
    "section.tray",
    { key: title, "aria-label": title },
    isNarrow ? h("button.fold", fold, title, icon("next")) : h("div.tray-head", h("h2", title), h("p", text)),
    !folded && h("div.tray-body", {}, body),
  );
}

/** @param {Table} table @returns {[title: string, text: string, body: Child] | false} */
function contentOf(table) {
  const { state, near, isNarrow, draft } = table;
  const { step } = state;
  switch (step.type) {
    case "opening":
    case "port":
      return [
        t("tray.orders"),
        t("tray.ordersText"),
        h(
          "div.cards.drawn",
          state.drawn.map((id) => orderSlot(table, id, near)),
        ),
      ];
    case "chinatown":
      return [
        t("area.chinatown"),
        t("tray.tradesLeft", { count: step.trades }),
        [rates(table), isNarrow && wants(table)],
      ];
    case "build":
      return [t("tray.build"), t("tray.buildText"), buildings(table)];
    case "upgrade":
      return [t("tray.upgrade"), t("tray.upgradeText"), upgrades(table)];
    case "church":
      if (draft.church) return [t("tray.offer"), t("tray.offerText"), offering(table, draft.church)];
      return isNarrow && [t("market.church_cards"), "", marketRow(table, "church_cards")];
    case "laboratory":
      return isNarrow && [t("market.technologies"), "", marketRow(table, "technologies")];
    case "bonus":
      return isNarrow && [t("market.bonuses"), "", marketRow(table, "bonuses")];
    case "finish": {
      const cards = isNarrow ? freeActions(table) : [];
      return cards.length > 0 && [t("tray.free"), "", h("div.cards.free", cards)];
    }
    default:
      return false;
  }
}

/** @param {Table} table @param {Action} action @param {Refusal | undefined} why @param {...Child} face */
function tile(table, action, why, ...face) {
  const props = choice(table, action) ?? { "aria-disabled": true };
  return h("button.tile", props, face, extrasView(table, action), why && h("small.why", whyNot(why)));
}

/** @param {Table} table */
function rates(table) {
  const tiles = table.set.areas.chinatown.rates.map(({ pay, gain }, rate) =>
    tile(table, { type: "trade", rate }, table.preview.why?.rates?.[rate], exchange(pay, gain)),
  );
  return h("div.tiles.trades", tiles);
}

/** What each of my orders lacks, for where they are out of sight. @param {Table} table */
function wants({ state, set, near }) {
  const { orders, stock } = state.players[near];
  const lacks = orders
    .map((id) => shortfall(cardOf(set.orders, id), stock))
    .filter((bundle) => contents(bundle).length);
  return (
    lacks.length > 0 &&
    h(
      "p.wants",
      t("tray.wants"),
      lacks.map((bundle) => h("span", icon("order", t("thing.order")), amounts(bundle))),
    )
  );
}

/** @param {Table} table */
function buildings(table) {
  const { prices, why } = table.preview;
  const tiles = /** @type {const} */ (["shop", "trading_house"]).map((building) => {
    const yen = prices?.[building];
    const name = h("span.tile-name", h("b", t(`thing.${building}`)), yen !== undefined && price(yen));
    const face = [piece(table.near, building, ""), name, h("small", t(`perk.${building}`))];
    return tile(table, { type: "build", building }, why?.buildings?.[building], face);
  });
  return h("div.tiles.buildings", tiles);
}

/** @param {Table} table */
function upgrades(table) {
  const { set, near, preview, state } = table;
  const tiles = set.power_cards.map(({ power, upgraded, cost }, slot) => {
    const isDone = state.players[near].power_cards[slot].upgraded;
    const before = !isDone && [powerCard(near, power), icon("arrow", t("for"))];
    const change = h("span.amounts", before, powerCard(near, upgraded, { upgraded: true }));
    return tile(table, { type: "upgrade", slot }, preview.why?.slots?.[slot], change, !isDone && price(cost));
  });
  return h("div.tiles.upgrades", tiles);
}

/** @param {Table} table @param {{ card: string, offer: Resource[] }} picked */
function offering(table, { card, offer }) {
  const { state, draft, set, near } = table;
  const ways = state.legal.flatMap((action) =>
    action.type === "take_church_card" && action.card === card ? action : [],
  );
  const kinds = RESOURCES.filter((kind) => ways.some((way) => way.offer.includes(kind)));
  const way = ways.find(
    (legal) => legal.offer.length === offer.length && offer.every((kind) => legal.offer.includes(kind)),
  );
  const toggles = kinds.map((kind) => {
    const isOffered = offer.includes(kind);
    // Picking one too many lets go of the earliest, so that a swap is a single tap.
    const next = isOffered ? offer.filter((other) => other !== kind) : [...offer, kind].slice(-ways[0].offer.length);
    const onclick = () => Object.assign(draft, { church: { card, offer: next }, hint: undefined });
    const held = h("small", t("tray.held", { count: state.players[near].stock[kind] }));
    return h(
      "button.tile",
      { "aria-pressed": isOffered, onclick },
      icon(kind),
      isOffered && icon("check"),
      t(`thing.${kind}`),
      held,
    );
  });
  const back = () => {
    draft.church = undefined;
    table.ui.focus.followMove();
  };
  return h(
    "div.offering",
    churchCard(cardOf(set.church_cards, card)),
    h("div.tiles", toggles),
    h(
      "div.buttons",
      h("button.button", { onclick: back }, t("tray.otherCard")),
      h("button.button.primary", way ? choice(table, way) : { disabled: true }, t("tray.offerButton")),
    ),
  );
}

/** @param {Table} table */
function freeActions(table) {
  const { orders, technologies } = table.state.players[table.near];
  return [
    ...orders
      .filter((card) => isOpen(table, { type: "complete_order", card }))
      .map((id) => orderSlot(table, id, table.near)),
    ...technologies
      .filter((card) => isOpen(table, { type: "use_technology", card }))
      .map((id) => technologySlot(table, id)),
  ];
}
