// What one card set changes in another, card beside card.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { BONUS_POWERS, bonusCard, churchCard, orderCard, printed, technologyCard, upgrade } from "../pieces/cards.js";
import { areaPrint, wholeSet } from "../pieces/catalogue.js";
import { technologyText } from "../pieces/effects.js";
import { AREA_ROWS } from "../pieces/names.js";
import { exchange } from "../pieces/tokens.js";
import { t } from "../text/language.js";

/** @import { CardSet } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */

/** Past this many it is another set rather than a correction, and is read whole. */
const MOST_CHANGES = 24;

/** The server spells equal cards alike. @param {object} card */
const contentOf = (card) => JSON.stringify({ ...card, id: undefined });

/**
 * The cards that have no equal on the other side, each with the one that it replaces.
 * @template {object} Card @param {Card[]} before @param {Card[]} after @returns {[Card | undefined, Card | undefined][]}
 */
function differing(before, after) {
  /** @param {Card} card */
  const idOf = (card) => Reflect.get(card, "id");
  const gone = before.map((card) => ({ card, content: contentOf(card) }));
  /** @param {(old: typeof gone[number]) => boolean} matches */
  const take = (matches) => {
    const index = gone.findIndex(matches);
    return index < 0 ? undefined : gone.splice(index, 1)[0].card;
  };
  /** @param {Card} card @param {boolean} byId */
  const takeEqual = (card, byId) => {
    const content = contentOf(card);
    return take((old) => old.content === content && (!byId || idOf(old.card) === idOf(card)));
  };
  // By id first, so that of two copies the one that was changed is left.
  const come = after.filter((card) => !takeEqual(card, true)).filter((card) => !takeEqual(card, false));
  /** @type {[Card | undefined, Card | undefined][]} */
  const pairs = come.map((card) => [take((old) => idOf(old.card) === idOf(card)), card]);
  for (const { card } of gone) pairs.push([card, undefined]);
  return pairs;
}

/** One entry for each difference. @param {CardSet} before @param {CardSet} after */
function changes(before, after) {
  /**
   * @template {object} Card
   * @param {(set: CardSet) => Card[]} deck @param {(card: Card) => Child} face @param {(card: Card) => Child} [words]
   */
  const compare = (deck, face, words = printed) =>
    differing(deck(before), deck(after)).map(([old, card]) =>
      h(
        "li",
        h("div", old ? face(old) : h("i", t("changes.added"))),
        icon("arrow", t("changes.becomes")),
        h("div", card ? face(card) : h("i", t("changes.removed"))),
        card && words(card),
      ),
    );
  return [
    ...compare(
      (set) => set.orders,
      (order) => orderCard(order),
    ),
    ...compare(
      (set) => set.technologies,
      technologyCard,
      (card) => [h("p", { "aria-hidden": true }, technologyText(card)), printed(card)],
    ),
    ...compare((set) => set.church_cards, churchCard),
    ...compare(
      (set) => set.bonuses,
      (bonus) => bonusCard(bonus, BONUS_POWERS),
    ),
    ...compare((set) => set.power_cards, upgrade),
    ...compare(areasOf, ({ id, isOpen, areas }) => [
      areaPrint({ ...before, areas: { ...before.areas, ...areas } }, id),
      isOpen && h("p", t("about.open")),
    ]),
    ...compare(
      (set) => set.areas.chinatown.rates,
      ({ pay, gain }) => exchange(pay, gain),
      () => h("p", t("rates")),
    ),
  ];
}

/** Each area as a card. Chinatown's rates are compared one by one. @param {CardSet} set */
const areasOf = ({ areas, open_areas }) =>
  AREA_ROWS.flat().map((id) => ({
    id,
    isOpen: open_areas.includes(id),
    areas: { [id]: { ...Reflect.get(areas, id), rates: undefined } },
  }));

/** The changes, and under them every card. @param {CardSet} before @param {CardSet} after */
export function comparison(before, after) {
  const entries = changes(before, after);
  if (entries.length > MOST_CHANGES) return [h("p", t("changes.many")), wholeSet(after)];
  return [
    h("p", entries.length ? t("changes.count", { count: entries.length }) : t("changes.none")),
    entries.length > 0 && h("ul.changes", entries),
    h("details", h("summary", t("changes.all")), wholeSet(after)),
  ];
}
