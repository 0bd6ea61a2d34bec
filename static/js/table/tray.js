// The choices that have no place of their own on the table.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { churchCard, orderCard } from "../pieces/cards.js";
import { cardOf, RESOURCES, sentences } from "../pieces/names.js";
import { exchange, piece, powerCard, price, whyNot } from "../pieces/tokens.js";
import { t } from "../text/table.js";
import { choice, lockOf } from "./choices.js";
import { extrasText, extrasView, upgradePrice } from "./forecast.js";
import { churchText, orderSlot } from "./slots.js";

/** @import { Action, Area, Refusal, Resource } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "./model.js" */

/** @param {Table} table */
export function tray(table) {
  const { draft } = table;
  // The second player may study their opening orders while the first is choosing.
  const content = (table.isMyMove || table.state.drawn.length > 0) && !draft.agent && contentOf(table);
  if (!content) return null;
  const [title, text, body] = content;
  return h(
    "section.tray",
    { key: title, "aria-label": title },
    h("div.tray-head", h("h2", title), h("p", text)),
    h("div.tray-body", {}, body),
  );
}

/** @param {Table} table @returns {[title: string, text: string, body: Child] | false} */
function contentOf(table) {
  const { state, draft } = table;
  const { step } = state;
  switch (step.type) {
    case "opening":
    case "port":
      return [t("tray.orders"), t("tray.ordersText"), drawnOrders(table)];
    case "chinatown":
      return [t("area.chinatown"), t("tray.tradesLeft", { count: step.trades }), rates(table)];
    case "build":
      return [t("tray.build"), t("tray.buildText"), buildings(table, step.area)];
    case "upgrade":
      return [t("tray.upgrade"), t("tray.upgradeText"), upgrades(table)];
    case "church":
      return draft.church ? [t("tray.offer"), t("tray.offerText"), offering(table, draft.church)] : false;
    default:
      return false;
  }
}

/** A kept order leaves a gap, so that the next does not slide under the pointer. @param {Table} table */
function drawnOrders(table) {
  const { state, ui, near } = table;
  if (!state.drawn.every((id) => ui.drawn.includes(id))) ui.drawn = state.drawn;
  const cards = ui.drawn.map((id) =>
    state.drawn.includes(id)
      ? orderSlot(table, id, near)
      : h("span.gap", { key: id }, orderCard(cardOf(table.set.orders, id))),
  );
  return h("div.cards.drawn", cards);
}

/** @param {Table} table @param {Action} action @param {Child} why @param {...Child} face */
function tile(table, action, why, ...face) {
  const lit = choice(table, action);
  const notes = [extrasView(table, action), why && h("small.why", {}, why), lockOf(lit)];
  return h("button.tile", lit ?? { "aria-disabled": true }, face, notes);
}

/** @param {Refusal | undefined} why */
const refusal = (why) => why && whyNot(why);

/** @param {Table} table */
function rates(table) {
  const tiles = table.set.areas.chinatown.rates.map(({ pay, gain }, rate) =>
    tile(table, { type: "trade", rate }, refusal(table.preview.why?.rates?.[rate]), exchange(pay, gain)),
  );
  return h("div.tiles.trades", tiles);
}

/** @param {Table} table @param {Area} area */
function buildings(table, area) {
  const { prices, why } = table.preview;
  const { shops, trading_houses } = table.state.players[table.near];
  const mine = { shop: shops, trading_house: trading_houses };
  const tiles = /** @type {const} */ (["shop", "trading_house"]).map((building) => {
    const yen = prices?.[building];
    const name = h("span.tile-name", h("b", t(`thing.${building}`)), yen !== undefined && price(yen));
    const face = [piece(table.near, building, ""), name, h("small", t(`perk.${building}`))];
    const reason = why?.buildings?.[building];
    const whose = t(mine[building].includes(area) ? "built.mine" : "built.rivals");
    const note = reason?.code === "already_built" ? whose : refusal(reason);
    return tile(table, { type: "build", building }, note, face);
  });
  return h("div.tiles.buildings", tiles);
}

/** @param {Table} table */
function upgrades(table) {
  const { set, near, preview, state } = table;
  const tiles = set.power_cards.map(({ power, upgraded }, slot) => {
    const isDone = state.players[near].power_cards[slot].upgraded;
    const before = !isDone && [powerCard(near, power), icon("arrow", t("for"))];
    const change = h("span.amounts", before, powerCard(near, upgraded, { upgraded: true }));
    return tile(
      table,
      { type: "upgrade", slot },
      refusal(preview.why?.slots?.[slot]),
      change,
      !isDone && price(upgradePrice(table, slot)),
    );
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
    table.isNarrow && h("p.terms", sentences(churchText(cardOf(set.church_cards, card)), extrasText(table, card))),
    h("div.tiles", toggles),
    h(
      "div.buttons",
      h("button.button", { onclick: back }, t("tray.otherCard")),
      h("button.button.primary", way ? choice(table, way) : { disabled: true }, t("tray.offerButton")),
    ),
  );
}
