// The faces of the cards, drawn from a set's data.
import { icon, scene } from "../lib/art.js";
import { spoken } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { fitted } from "../lib/fit.js";
import { listOf, t } from "../text/language.js";
import { areaName, technologyName } from "./names.js";
import { amount, amounts, contents, exchange, inWords, tersely } from "./tokens.js";

/** @import { Bonus, Bundle, ChurchCard, Effect, Order, Technology } from "../../protocol" */

const COUNTED_ICONS = {
  shop: "shop",
  trading_house: "trading_house",
  order: "order",
  technology: "invention",
  church_card: "church_card",
  cleared: "cleared",
};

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
  return h("span.card.order", spoken(t("thing.order")), h("span.goods", goods), h("span.reward", reward(order)));
}

/** @param {Order | ChurchCard} card */
const reward = ({ points, gain }) => [amount("points", points), contents(gain).length > 0 && amounts(gain)];

/** A number set in an icon. @param {string} shape @param {string} label @param {number} value */
const seal = (shape, label, value) => h("span.seal", icon(shape, label), h("b", value));

/** @param {Technology} technology */
export function technologyCard(technology) {
  const { effect, industry } = technology;
  return h(
    "span.card.technology",
    h(
      "span.card-head",
      seal("technology", t("industry"), industry),
      fitted(h("span.card-name", technologyName(technology))),
    ),
    h("span.formula", { "aria-hidden": true }, fitted(formula(effect))),
    h("span.caption", { "aria-hidden": true }, t(`caption.${effect.kind}`, effectBlanks(effect))),
    spoken(effectText(effect)),
  );
}

/** @param {Effect} effect */
function formula(effect) {
  switch (effect.kind) {
    case "points":
      return amount("points", effect.points);
    case "points_per":
      return [amount("points", effect.points), "×", icon(COUNTED_ICONS[effect.per])];
    case "power":
      return [effect.areas.slice(0, 2).map(scene), amount("power", "+1")];
    case "reward": {
      const { when, gain } = effect;
      return [when === "order" || when === "build" ? icon(when) : scene(when), icon("next"), tersely(gain)];
    }
    case "exchange":
      return contents(effect.pay).length ? exchange(effect.pay, effect.gain) : ["+", amounts(effect.gain)];
    case "station":
      return [icon("station"), amount("power", "+1")];
    case "share":
      return icon("overlap");
  }
}

/** What a technology does, in a full sentence. @param {Effect} effect */
export function effectText(effect) {
  const isGift = effect.kind === "exchange" && contents(effect.pay).length === 0;
  return t(isGift ? "effect.gift" : `effect.${effect.kind}`, effectBlanks(effect));
}

/** @param {Effect} effect @returns {Record<string, string | number>} */
function effectBlanks(effect) {
  switch (effect.kind) {
    case "points":
      return { count: effect.points };
    case "points_per":
      return { count: effect.points, per: t(`per.${effect.per}`) };
    case "power":
      return { areas: listOf(effect.areas.map(areaName)) };
    case "reward": {
      const { when, gain } = effect;
      const isArea = when !== "order" && when !== "build";
      return { when: isArea ? t("when.area", { area: areaName(when) }) : t(`when.${when}`), gain: inWords(gain) };
    }
    case "exchange":
      return { pay: inWords(effect.pay), gain: inWords(effect.gain) };
    default:
      return {};
  }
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
