// Everything that a set holds, laid out to be read.
import { scene } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { t } from "../text/language.js";
import { BONUS_POWERS, bonusCard, churchCard, orderCard, printed, technologyCard, upgrade } from "./cards.js";
import { technologyText } from "./effects.js";
import { AREA_ROWS, areaName, sentences } from "./names.js";
import { exchange } from "./tokens.js";
import { track } from "./track.js";

/** @import { Area, CardSet, Name, Order, Technology } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */

/** Faces side by side, or if any has wording, each with its own. @template {{ text?: Name }} Card @param {Card[]} cards @param {(card: Card) => Child} face */
function spread(cards, face) {
  if (!cards.some(printed)) return h("div.spread", cards.map(face));
  return h(
    "div.gallery",
    cards.map((card) => h("div.reading", face(card), printed(card))),
  );
}

/** @param {Order[]} orders */
export const orderSpread = (orders) => spread(orders, (order) => orderCard(order));

/** @param {Technology[]} cards */
export function technologyGallery(cards) {
  const technologies = cards.map((card) =>
    h(
      "div.reading",
      technologyCard(card),
      h("div", h("p", { "aria-hidden": true }, technologyText(card)), printed(card)),
    ),
  );
  return h("div.gallery", technologies);
}

/** @param {CardSet} set @returns {[title: string, cards: Child][]} */
export function decks(set) {
  return [
    [t("score.orders"), orderSpread(set.orders)],
    [t("market.technologies"), technologyGallery(set.technologies)],
    [t("market.church_cards"), spread(set.church_cards, churchCard)],
    [t("market.bonuses"), spread(set.bonuses, (bonus) => bonusCard(bonus, BONUS_POWERS))],
  ];
}

/** @param {CardSet} set @param {Area} area */
export const areaPrint = (set, area) =>
  h("div.area-print", h("div.view", scene(area), h("h3.area-name", areaName(area))), track(set, area));

/** @param {CardSet} set */
export function areaGallery(set) {
  const figures = AREA_ROWS.flat().map((area) =>
    h(
      "div",
      areaPrint(set, area),
      h("p", sentences(t(`about.${area}`), set.open_areas.includes(area) && t("about.open"))),
    ),
  );
  const rates = set.areas.chinatown.rates.map(({ pay, gain }) => h("li", exchange(pay, gain)));
  return [
    h("div.gallery", figures),
    h("h3", t("rates")),
    rates.length ? h("ul.rates", rates) : h("p", t("sets.noRates")),
  ];
}

/** @param {CardSet} set */
export const upgrades = ({ power_cards }) =>
  h(
    "div.figure",
    power_cards.map((card) => [upgrade(card), printed(card)]),
  );

/** @param {CardSet} set */
export function wholeSet(set) {
  /** @type {[string, Child][]} */
  const parts = [...decks(set), [t("sets.powerCards"), upgrades(set)], [t("areas"), areaGallery(set)]];
  return h(
    "div.rulebook",
    parts.map(([title, content]) => h("section", h("h2", title), content)),
  );
}
