// What the game's terms mean with the cards in play, and where they occur in a line of text.
import { icon } from "../lib/art.js";
import { h, View } from "../lib/dom.js";
import { range, rangeOf } from "../pieces/figures.js";
import { t, tableTexts } from "../text/table.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "./model.js" */
/** @typedef {keyof typeof tableTexts.texts} Key */
/** @typedef {{ [K in Key]: K extends `term.${infer T}` ? (`thing.${T}` extends Key ? T : never) : never }[Key]} Term */
/** @typedef {{ mark: Child, name?: Child, text: Child }} Entry of a legend */

/** Names, pictures and the labels of buttons are not searched for terms. */
const OPAQUE = /^(bdi|svg|strong|span\.(press|amount|spoken))/;

/** The blanks of the glossary's sentences. @param {Table} table @param {string} [term] */
export function figures({ set, state: { rules } }, term = "") {
  const { rounds, agent_power, build_power, shop_price, majority_points } = rules;
  return {
    ...{ rounds, agent_power, build_power, shop_price, majority_points },
    bonus_power: rules.bonus_powers[0],
    house_prices: range(rules.trading_house_prices),
    yen: set.areas.laboratory.yen_per_industry,
    range: rangeOf(set, term),
  };
}

/** @param {Table} table @param {Term} term */
export const define = (table, term) => ({ name: t(`thing.${term}`), text: t(`term.${term}`, figures(table, term)) });

/** @param {Table} table @param {Term} term @param {Child} [mark] @returns {Entry} */
export const termRow = (table, term, mark = icon(term)) => ({ mark, ...define(table, term) });

/** A sheet has the room to explain its marks in place. @param {(Entry | false)[]} rows */
export function legend(rows) {
  /** @param {Entry} entry */
  const item = ({ mark, name, text }) => h("li", h("span", {}, mark), h("p", name && [h("b", name), t("colon")], text));
  return h(
    "ul.marks",
    rows.map((row) => row && item(row)),
  );
}

/** Each word for a term, the longest first, so that "power card" is not taken for "power". */
function vocabulary() {
  const entries = Object.entries(tableTexts.texts).filter(([key]) => key.startsWith("words."));
  const words = entries.flatMap(([key, forms]) => forms.split("|").map((word) => [word, key.slice("words.".length)]));
  return new Map(words.sort(([a], [b]) => b.length - a.length).map(([word, term]) => [word, term]));
}

/** Marks each term where it first occurs, as a word, a power card or the padlock. @param {Child} content */
export function markTerms(content) {
  const terms = vocabulary();
  const pattern = new RegExp(
    `(${[...terms.keys()].map((word) => (/^\w/.test(word) ? `\\b${word}\\b` : word)).join("|")})`,
  );
  /** @type {Set<string>} */
  const found = new Set();
  /** @param {string | undefined} term @param {Child} child @returns {Child} */
  const mark = (term, child) => {
    if (!term || found.has(term)) return child;
    found.add(term);
    return h("span.term", { "data-term": term }, child);
  };
  /** @param {Child} child @returns {Child} */
  const search = (child) => {
    if (Array.isArray(child)) return child.map(search);
    if (typeof child === "string" && pattern.test(child)) {
      // It stays one item of a flex box.
      return h(
        "span",
        child.split(pattern).map((part) => mark(terms.get(part), part)),
      );
    }
    if (!(child instanceof View)) return child;
    if (child === icon("lock") || child === icon("lock", t("final"))) return mark("lock", child);
    if (child.selector === "span.power-card") return mark("power_card", child);
    return OPAQUE.test(child.selector) ? child : new View(child.selector, child.props, child.children.map(search));
  };
  return { marked: search(content), hasTerms: found.size > 0 };
}
