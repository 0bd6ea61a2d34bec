// The faces of the cards, drawn from a set's data.
import { icon } from "../lib/art.js";
import { spoken } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { fitted } from "../lib/fit.js";
import { t } from "../text/language.js";
import { caption, effectsOf, formulas, technologyText } from "./effects.js";
import { localName, technologyName } from "./names.js";
import { pictureOf } from "./pictures.js";
import { amount, amounts, contents, powerCard, price } from "./tokens.js";

/** @import { Bonus, Bundle, ChurchCard, Name, Order, PowerCard, Technology } from "../../protocol" */

/** The powers that open a bonus card's lines, for where there is no game to read them from. */
export const BONUS_POWERS = [5, 6, 7];

/** A card's printed wording, if its set gives one. @param {object & { text?: Name }} card */
export function printed({ text }) {
  const wording = text && localName(text);
  return wording && h("p.printed", h("bdi", wording));
}

/** @param {Order} order @param {Bundle} stock @returns {Bundle} */
export const shortfall = (order, stock) =>
  Object.fromEntries(contents(order.pay).map(([kind, count]) => [kind, Math.max(0, count - (stock[kind] ?? 0))]));

/** @param {Order} order @param {Bundle} [stock] to mark what it still lacks */
export function orderCard(order, stock) {
  const lacks = stock && shortfall(order, stock);
  const goods = contents(order.pay).map(([kind, count]) => {
    const mark = lacks?.[kind]
      ? h("span.lack", spoken(t("lacking")), `−${lacks[kind]}`)
      : lacks && h("span.held", icon("check"));
    return h("span.wanted", amount(kind, count), mark);
  });
  return h(
    "span.card.order",
    spoken(t("thing.order")),
    h("span.goods", goods.length ? goods : t("free")),
    h("span.reward", reward(order)),
  );
}

/** @param {Order | ChurchCard} card */
const reward = ({ points, gain }) => [amount("points", points), contents(gain).length > 0 && amounts(gain)];

/** A number set in an icon. @param {string} shape @param {string} label @param {number} value */
export const seal = (shape, label, value) => h("span.seal", icon(shape, label), h("b", value));

/** @param {Technology} technology */
export function technologyCard(technology) {
  const effects = effectsOf(technology);
  // Three lines or more, or several effects, need the caption's room.
  const isCaptioned = effects.length === 1 && formulas(effects[0], true).length <= 2;
  const clauses = effects.flatMap((effect) => formulas(effect, isCaptioned)).map((line) => h("span.clause", {}, line));
  const picture = pictureOf(technology);
  return h(
    "span.card.technology",
    { class: { pictured: picture } },
    h(
      "span.card-head",
      seal("technology", t("industry"), technology.industry),
      fitted(h("bdi.card-name", technologyName(technology))),
    ),
    picture,
    h("span.formula", { "aria-hidden": true }, fitted(clauses)),
    isCaptioned && h("span.caption", { "aria-hidden": true }, caption(effects[0])),
    spoken(technologyText(technology)),
  );
}

/** @param {ChurchCard} card */
export const churchCard = (card) =>
  h(
    "span.card.church",
    spoken(t("thing.church_card")),
    seal("faith", t("faith"), card.faith),
    h("span.reward", fitted(reward(card))),
  );

/** @param {Bonus} bonus @param {number[]} powers that open each line @param {number} [earned] lines within reach */
export function bonusCard(bonus, powers, earned = powers.length) {
  const lines = bonus.gains.map((gain, index) =>
    h("span.line", { class: { unearned: index >= earned } }, h("small", `${powers[index]}+`), fitted(amounts(gain))),
  );
  return h("span.card.bonus", h("span.card-head", icon("bonus", t("thing.bonus"))), lines);
}

/** Both sides of a power card, and the price of turning it. @param {PowerCard} card */
export const upgrade = ({ power, upgraded, cost }) =>
  h(
    "span.named",
    h(
      "span.amounts",
      powerCard("blue", power),
      icon("arrow", t("for")),
      powerCard("blue", upgraded, { upgraded: true }),
    ),
    price(cost),
  );
