// Cards as the rows of a list, in words. A small screen has room for these, and no pointer to hover with.
import { icon } from "../lib/art.js";
import { spoken } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { seal } from "../pieces/cards.js";
import { technologyText } from "../pieces/effects.js";
import { technologyName } from "../pieces/names.js";
import { pictureOf } from "../pieces/pictures.js";
import { contents, inWords } from "../pieces/tokens.js";
import { t } from "../text/table.js";

/** @import { Bonus, Bundle, ChurchCard, Technology } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */

/** @param {"technology" | "church" | "bonus"} kind @param {Child} mark @param {...Child} words */
const entry = (kind, mark, ...words) =>
  h("span.card.entry", { class: kind }, h("span.entry-mark", {}, mark), h("span.entry-words", {}, words));

/** What a card costs while it is not being sold. @param {number} power */
const freeAt = (power) => h("small.free-at", t("entry.freeAt", { power }));

/** @param {string} symbol @param {string} words */
const gained = (symbol, words) => h("span.gained", icon(symbol), words);

/** @param {Bundle} gain */
const gains = (gain) => contents(gain).map(([kind, count]) => gained(kind, inWords({ [kind]: count })));

/** @param {Technology} card @param {Child} tag @param {boolean} isInMarket */
export function technologyEntry(card, tag, isInMarket) {
  const [picture, industry] = [pictureOf(card), seal("technology", t("industry"), card.industry)];
  return entry(
    "technology",
    picture ?? industry,
    h("span.entry-name", picture && industry, h("bdi", technologyName(card))),
    tag || (isInMarket && freeAt(card.industry)),
    h("span.entry-text", technologyText(card)),
  );
}

/** @param {ChurchCard} card @param {Child} tag */
export const churchEntry = ({ faith, points, gain }, tag) =>
  entry(
    "church",
    [spoken(t("thing.church_card")), seal("faith", t("faith"), faith)],
    h("span.gains", gained("points", t("count.points", { count: points })), gains(gain)),
    tag || freeAt(faith),
  );

/** @param {Bonus} card @param {string} extras @param {number[]} powers that open each line @param {number} [earned] */
export function bonusEntry(card, extras, powers, earned = powers.length) {
  const lines = card.gains.map((gain, index) =>
    h(
      "span.gains",
      { class: { unearned: index >= earned } },
      h("small", t("entry.fromPower", { power: powers[index] })),
      contents(gain).length ? gains(gain) : t("nothing"),
    ),
  );
  return entry("bonus", icon("bonus", t("thing.bonus")), lines, extras && h("small.entry-extras", extras));
}
