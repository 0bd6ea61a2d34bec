// The game's things in the order that the table shows them, and what they are called.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { language, t } from "../text/language.js";

/** @import { Area, Name, Occupant, Resource, Score, Seat, Technology } from "../../protocol" */
/** @import { TimeControl } from "../net/api.js" */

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

/** @param {Seat} seat */
export const crest = (seat) => h("span.crest", icon(seat));

/** @param {Seat} seat @param {string} name */
export const signature = (seat, name) => h("span.signature", { class: seat }, crest(seat), h("bdi", name));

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

/** "3 days a turn", or "10 min + 15 s". @param {TimeControl} clock */
export function clockName({ seconds, increment }) {
  const time = duration(seconds);
  if (increment >= seconds) return t("clock.perTurn", { time });
  return increment ? t("clock.plus", { time, increment: duration(increment) }) : time;
}

/** The same in a sentence. @param {TimeControl} clock */
export function clockTerms({ seconds, increment }) {
  const kind = increment >= seconds ? "perTurn" : increment ? "plus" : "inAll";
  return t(`clock.terms.${kind}`, { time: duration(seconds), increment: duration(increment) });
}

/** In the largest unit that fits exactly. @param {number} seconds */
function duration(seconds) {
  if (seconds % 86_400 === 0) return t("time.days", { count: seconds / 86_400 });
  if (seconds % 3600 === 0) return t("time.hours", { count: seconds / 3600 });
  return seconds % 60 === 0 ? t("time.minutes", { count: seconds / 60 }) : t("time.seconds", { count: seconds });
}
