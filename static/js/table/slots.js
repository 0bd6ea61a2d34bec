// Cards as they lie on the table: lit when they can be chosen, and otherwise opening to be read.
import { h } from "../lib/dom.js";
import { ignoreEcho } from "../lib/echo.js";
import { openDialog } from "../lib/screen.js";
import { bonusCard, churchCard, orderCard, shortfall, technologyCard } from "../pieces/cards.js";
import { technologyText } from "../pieces/effects.js";
import { cardOf, sentences, technologyName } from "../pieces/names.js";
import { contents, inWords, price, whyNot } from "../pieces/tokens.js";
import { t } from "../text/language.js";
import { choice } from "./choices.js";
import { cardPrice, extrasText, extrasView, whyNotCard } from "./forecast.js";

/** @import { Seat } from "../../protocol" */
/** @import { Child, Props } from "../lib/dom.js" */
/** @import { Table } from "./model.js" */
/** @typedef {{ id: string, face: Child, title: string, text: string, lit: Props | null, tag?: Child, flags?: Props }} Slot */

/** @param {Table} table @param {Slot} slot */
function slot(table, { id, face, title, text, lit, tag, flags }) {
  const extras = extrasView(table, { card: id });
  const read = () =>
    openDialog(() => {
      const why = whyNotCard(table.latest(), id);
      return {
        title,
        body: h(
          "div.reading",
          face,
          h("div", h("p", {}, text, " ", extrasText(table.latest(), { card: id })), why && h("p.verdict", whyNot(why))),
        ),
      };
    });
  const marked = table.news.some((event) => "card" in event && event.card === id);
  const refused = Boolean(whyNotCard(table, id));
  const props = {
    key: id,
    "data-spot": id,
    title: text,
    class: { marked, refused, ...flags },
    ...(lit ?? { onclick: read, "aria-haspopup": "dialog" }),
  };
  return h("button.slot", props, face, (tag || extras) && h("span.tag", {}, tag, extras));
}

/** @param {Table} table @param {string} id @param {Seat} owner */
export function orderSlot(table, id, owner) {
  const order = cardOf(table.set.orders, id);
  const { stock } = table.state.players[owner];
  const lacks = shortfall(order, stock);
  const complete = choice(table, { type: "complete_order", card: id });
  const terms = t("read.order", { pay: inWords(order.pay), count: order.points, gain: inWords(order.gain) });
  return slot(table, {
    id,
    face: orderCard(order, stock),
    title: t("thing.order"),
    text: sentences(terms, contents(lacks).length ? t("read.lacks", { lacks: inWords(lacks) }) : t("read.ready")),
    lit: complete ?? choice(table, { type: "keep_order", card: id }),
    tag: complete && t("tag.complete"),
  });
}

/** @param {Table} table @param {string} id @param {boolean} [sideways] */
export function technologySlot(table, id, sideways = false) {
  const technology = cardOf(table.set.technologies, id);
  const yen = cardPrice(table, id);
  const use = choice(table, { type: "use_technology", card: id });
  return slot(table, {
    id,
    face: technologyCard(technology),
    title: technologyName(technology),
    text: sentences(technologyText(technology), t("read.industry", { count: technology.industry })),
    lit: use ?? choice(table, { type: "take_technology", card: id }),
    tag: sideways ? t("tag.used") : use ? t("tag.use") : yen !== undefined && price(yen),
    flags: { sideways },
  });
}

/** @param {Table} table @param {string} id */
export function churchSlot(table, id) {
  const { preview, draft } = table;
  const card = cardOf(table.set.church_cards, id);
  const offerings = cardPrice(table, id);
  const propose = () => {
    Object.assign(draft, { church: { card: id, offer: preview.offers?.[id] ?? [] }, folded: false });
    ignoreEcho();
    table.ui.focus.followMove();
  };
  return slot(table, {
    id,
    face: churchCard(card),
    title: t("thing.church_card"),
    text: t("read.church", { faith: card.faith, count: card.points, gain: inWords(card.gain) }),
    lit: choice(table, { type: "take_church_card", card: id, offer: [] }, offerings ? propose : undefined),
    tag: offerings !== undefined && (offerings ? t("tag.offer", { count: offerings }) : t("free")),
    flags: { picked: draft.church?.card === id },
  });
}

/** @param {Table} table @param {string} id */
export function bonusSlot(table, id) {
  const { step, rules } = table.state;
  return slot(table, {
    id,
    face: bonusCard(cardOf(table.set.bonuses, id), rules.bonus_powers, step.type === "bonus" ? step.lines : undefined),
    title: t("thing.bonus"),
    text: t("read.bonus", { power: rules.bonus_powers[0] }),
    lit: choice(table, { type: "take_bonus", card: id }),
  });
}
