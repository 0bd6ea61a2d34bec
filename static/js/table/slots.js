// Cards as they lie on the table: lit when they can be chosen, and always there to be read. A finger cannot hover,
// so by touch every card opens before it is played; a mouse or a key plays it, and reads it by its own button.
import { icon } from "../lib/art.js";
import { tool } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { isTouchPress } from "../lib/double-press.js";
import { bonusCard, churchCard, orderCard, shortfall, technologyCard } from "../pieces/cards.js";
import { exchangeOf, prizeText, technologyText } from "../pieces/effects.js";
import { cardOf, sentences, technologyName } from "../pieces/names.js";
import { contents, inWords, price } from "../pieces/tokens.js";
import { t } from "../text/table.js";
import { choice, hintOf, isOpen, lockOf, take } from "./choices.js";
import { bonusEntry, churchEntry, technologyEntry } from "./entries.js";
import { cardPrice, extrasText, whyNotCard } from "./forecast.js";
import { define } from "./glossary.js";
import { openCard } from "./reading.js";

/** @import { ChurchCard, Seat } from "../../protocol" */
/** @import { Child, Props } from "../lib/dom.js" */
/** @import { Table } from "./model.js" */
/** @import { Reading } from "./reading.js" */

/**
 * @param {Table} table @param {Reading} reading
 * @param {{ tag?: Child, flags?: Props, isAtHand?: boolean, entry?: false | ((tag: Child) => Child) }} look
 *   a card at hand is too small for a button of its own; `entry` draws it as a row, in place of its face
 */
function slot(table, reading, { tag, flags, isAtHand, entry }) {
  const { card, face, title, text, action, options, proceed } = reading;
  const { id } = card;
  const read = () => openCard(table, reading);
  const opensFirst = () => options || isTouchPress();
  const lit = action && choice(table, action, proceed ?? (() => (opensFirst() ? read() : take(table, action))));
  const marked = table.news.some((event) => "card" in event && event.card === id);
  const props = {
    "data-spot": id,
    title: sentences(text, extrasText(table, id)),
    class: { marked, refused: Boolean(whyNotCard(table, id)), ...flags },
    ...(lit ?? { onclick: read, "aria-haspopup": "dialog" }),
  };
  const label = tag && h("span.tag", {}, tag);
  return h(
    "span.holder",
    { key: id },
    h("button.slot", props, entry ? entry(label) : [face, label], lockOf(lit)),
    lit && !isAtHand && tool("info", t("aboutCard", { card: title }), { onclick: read, "aria-haspopup": "dialog" }),
  );
}

/** @param {Table} table @param {string} id @param {Seat} owner @param {boolean} [isAtHand] */
export function orderSlot(table, id, owner, isAtHand) {
  const card = cardOf(table.set.orders, id);
  const { stock, orders } = table.state.players[owner];
  const lacks = shortfall(card, stock);
  const terms = t("read.order", { pay: prizeText({ gain: card.pay }), reward: prizeText(card) });
  const text = sentences(terms, contents(lacks).length ? t("read.lacks", { lacks: inWords(lacks) }) : t("read.ready"));
  const action = /** @type {const} */ ({ type: orders.includes(id) ? "complete_order" : "keep_order", card: id });
  const canComplete = action.type === "complete_order" && isOpen(table, action);
  // At hand, the word would cover the reward.
  const tag = canComplete && (isAtHand ? icon("check", t("tag.complete")) : t("tag.complete"));
  // Most players meet their first import here.
  const imports = define(table, "imports");
  const footnote = card.gain.imports || card.pay.imports ? imports.name + t("colon") + imports.text : undefined;
  const reading = { card, face: orderCard(card, stock), title: t("thing.order"), text, footnote, action };
  return slot(table, reading, { tag, isAtHand });
}

/** @param {Table} table @param {string} id @param {boolean} [isAtHand] */
export function technologySlot(table, id, isAtHand) {
  const { players, technologies } = table.state;
  const card = cardOf(table.set.technologies, id);
  const isForSale = technologies.includes(id);
  const action = /** @type {const} */ ({ type: isForSale ? "take_technology" : "use_technology", card: id });
  const sideways = players.red.sideways.includes(id) || players.blue.sideways.includes(id);
  const yen = cardPrice(table, id);
  const use = sideways ? t("tag.used") : isOpen(table, action) && t("tag.use");
  const tag = isForSale ? yen !== undefined && price(yen) : use;
  const reading = {
    card,
    face: technologyCard(card),
    title: technologyName(card),
    text: technologyText(card),
    footnote: t("read.industry", { count: card.industry }),
    cost: isForSale && tag,
    action,
    options: isForSale ? undefined : exchangeOf(card)?.options,
  };
  const isListed = isForSale ? table.layout === "phone" : table.isNarrow && !isAtHand;
  const entry = isListed && ((/** @type {Child} */ label) => technologyEntry(card, label, isForSale));
  return slot(table, reading, { tag, flags: { sideways }, isAtHand, entry });
}

/** @param {ChurchCard} card */
export const churchText = (card) => t("read.church", { faith: card.faith, reward: prizeText(card) });

/** @param {Table} table @param {string} id */
export function churchSlot(table, id) {
  const { preview, draft, ui } = table;
  const card = cardOf(table.set.church_cards, id);
  const offerings = cardPrice(table, id);
  const propose = () => {
    const hint = hintOf(table);
    const hinted = hint?.type === "take_church_card" && hint.card === id ? hint : undefined;
    Object.assign(draft, { church: { card: id, offer: hinted?.offer ?? preview.offers?.[id] ?? [] }, hint: hinted });
    ui.panel.close();
    ui.focus.followMove();
  };
  const tag = offerings !== undefined && (offerings ? t("tag.offer", { count: offerings }) : t("free"));
  const action = /** @type {const} */ ({ type: "take_church_card", card: id, offer: /** @type {[]} */ ([]) });
  const proceed = offerings ? propose : undefined;
  const cost = offerings ? t("read.offerings", { count: offerings }) : tag;
  const reading = { card, face: churchCard(card), title: t("thing.church_card"), text: churchText(card), cost };
  const entry = table.layout === "phone" && ((/** @type {Child} */ label) => churchEntry(card, label));
  return slot(table, { ...reading, action, proceed }, { tag, flags: { picked: draft.church?.card === id }, entry });
}

/** @param {Table} table @param {string} id */
export function bonusSlot(table, id) {
  const { step, rules } = table.state;
  const card = cardOf(table.set.bonuses, id);
  const earned = step.type === "bonus" ? step.lines : undefined;
  const face = bonusCard(card, rules.bonus_powers, earned);
  const entry = table.layout === "phone" && (() => bonusEntry(card, extrasText(table, id), rules.bonus_powers, earned));
  const text = t("read.bonus", { power: rules.bonus_powers[0] });
  return slot(
    table,
    { card, face, title: t("thing.bonus"), text, action: { type: "take_bonus", card: id } },
    { entry },
  );
}
