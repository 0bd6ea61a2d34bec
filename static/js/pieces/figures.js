// The numbers that the glossary quotes from a card set.
import { language } from "../text/language.js";

/** @import { CardSet } from "../../protocol" */

/** @type {Record<string, (set: CardSet) => number[]>} */
const FIGURES = {
  copper: ({ areas }) => areas.copper_mine.gain,
  silk: ({ areas }) => areas.silk_mill.gain,
  tea: ({ areas }) => areas.tea_plantation.gain,
  fish: ({ areas }) => areas.fishery.gain,
  yen: ({ areas }) => areas.bank.gain,
  imports: ({ areas }) => areas.customs.clear,
  order: ({ orders }) => orders.map(({ points }) => points),
  church_card: ({ church_cards }) => church_cards.map(({ points }) => points),
  upgrade: ({ power_cards }) => power_cards.map(({ cost }) => cost),
};

/** "2–7", or "3" where they are all alike. @param {number[]} figures */
export function range(figures) {
  const [least, most] = [Math.min(...figures), Math.max(...figures)];
  return least < most ? [least, most].join(language() === "ja" ? "〜" : "–") : String(least);
}

/** What this term yields, scores or costs, if its sentence says. @param {CardSet} set @param {string} term */
export const rangeOf = (set, term) => (term in FIGURES ? range(FIGURES[term](set)) : "");
