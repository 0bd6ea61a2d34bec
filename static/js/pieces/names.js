// The game's things in the order that the table shows them, and what they are called.
import { language, t } from "../text/language.js";

/** @import { Area, Name, Occupant, Resource, Score, Seat, Technology } from "../../protocol" */

/** @type {Seat[]} */
export const SEATS = ["red", "blue"];

/** @type {Resource[]} */
export const RESOURCES = ["copper", "silk", "tea", "fish", "yen", "imports", "cleared", "boosts"];

/** @type {Area[][]} */
export const AREA_ROWS = [
  ["fishery", "tea_plantation", "silk_mill", "copper_mine", "bank"],
  ["chinatown", "port", "laboratory", "church", "customs"],
];

/** Each line with its icon. @type {[Exclude<keyof Score, "total">, string][]} */
export const SCORE_LINES = [
  ["orders", "order"],
  ["order_majority", "crown"],
  ["technologies", "invention"],
  ["industry_majority", "industry"],
  ["church", "church_card"],
  ["trading_houses", "trading_house"],
  ["shops", "shop"],
  ["cleared", "cleared"],
  ["imports", "imports"],
  ["yen", "yen"],
  ["goods", "tea"],
];

/** @param {Seat} seat @returns {Seat} */
export const rivalOf = (seat) => (seat === "red" ? "blue" : "red");

/** @param {Area} area */
export const areaName = (area) => t(`area.${area}`);

/** @param {Pick<Occupant, "name" | "computer"> | null} occupant */
export const playerName = (occupant) => (occupant?.computer ? t("computer") : (occupant?.name ?? ""));

/** A set may name a thing in one language only, or in none. @param {Name} name */
export const localName = (name) => name[language()] ?? name.en ?? name.ja;

/** @param {Name} name */
export const setName = (name) => localName(name) ?? t("sets.unnamed");

/** A room knows its set only by id. This one's cards never change, and so neither does its id. */
const STANDARD_ID = "e6a7523673e85149e05510066f07c1970615cce927454615ede821c0ca4b5caf";

/** What a built-in set is, in a line. @param {string} set a name or an id */
export function aboutBuiltIn(set) {
  if (set === "meiji") return t("sets.about.meiji");
  return set === "standard" || set === STANDARD_ID ? t("sets.about.standard") : undefined;
}

/** Joins sentences as the language does: Japanese puts no space between them. @param {...(string | false | undefined)} parts */
export const sentences = (...parts) => parts.filter(Boolean).join(sentenceGap());

export const sentenceGap = () => (language() === "ja" ? "" : " ");

/** An id is its author's own word for the card, unless the editor made it up. @param {Technology} technology */
export function technologyName({ name, id }) {
  const number = id.match(/^(?:borrowed-)?technology-0*(\d+)$/)?.[1];
  return localName(name) ?? (number ? t("sets.unnamedTechnology", { number }) : id);
}

/** @template {{ id: string }} Card @param {Card[]} deck @param {string} id */
export const cardOf = (deck, id) => /** @type {Card} */ (deck.find((card) => card.id === id));
