// What a technology does: as a formula of icons, as a caption, and in full sentences.
import { icon, scene } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { listOf, t } from "../text/language.js";
import { AREA_ROWS, areaName, sentences } from "./names.js";
import { amount, amounts, contents, inWords, tersely } from "./tokens.js";

/** @import { Area, Bundle, Resource, Technology } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @typedef {import("../../protocol").Countable | "imports" | "yen" | "goods" | "upgrade"} Countable */
/** @typedef {Area | "order" | "build" | "shop" | "trading_house" | "church_card" | "agent" | "technology" | "taken"} Occasion */
/** @typedef {"shop" | "trading_house" | "technology" | "upgrade"} Purchase */
/** @typedef {{ pay?: Bundle, gain?: Bundle, points?: number, agents?: number }} Terms */
/**
 * @typedef {{ kind: "points", points: number }
 *   | { kind: "points_per", per: Countable, points: number, each?: number }
 *   | { kind: "power", areas: Area[], amount?: number, agent?: boolean }
 *   | { kind: "reward", when: Occasion | Occasion[] } & Terms
 *   | { kind: "exchange", options?: Terms[] } & Terms
 *   | { kind: "discount", on: Purchase | Purchase[], yen: number }
 *   | { kind: "extra", of: Resource, amount: number }
 *   | { kind: "top_up", yen: number }
 *   | { kind: "station" }
 *   | { kind: "share" }} Effect
 */

/** Past this many, a caption counts things rather than naming them. */
const MOST_NAMED = 2;

/** @type {Record<string, string>} */
const ICONS = { technology: "invention" };

/** @param {Pick<Technology, "id"> & { effect?: Effect, effects?: Effect[] }} technology @returns {Effect[]} */
export const effectsOf = ({ effect, effects }) => effects ?? (effect ? [effect] : []);

/** A technology has at most one. @param {Technology} technology */
export const exchangeOf = (technology) => effectsOf(technology).find((effect) => effect.kind === "exchange");

/** @param {Effect & { kind: "exchange" }} exchange @returns {Terms[]} */
const optionsOf = (exchange) => exchange.options ?? [exchange];

/** What one use cost and brought: nothing for a `share`. @param {Technology} technology @returns {Terms} */
export function termsOf(technology, option = 0) {
  const exchange = exchangeOf(technology);
  return exchange ? optionsOf(exchange)[option] : {};
}

/** @param {Terms} terms */
const givesNothing = ({ gain = {}, points, agents }) => !(contents(gain).length || points || agents);

/** A set may hold an effect that does nothing, whose sentence would have a hole in it. @param {Effect} effect */
function isIdle(effect) {
  switch (effect.kind) {
    case "power":
      return !effect.areas.length && !effect.agent;
    case "reward":
      return givesNothing(effect);
    case "exchange":
      return !effect.options && givesNothing(effect);
    case "extra":
      return !effect.amount;
    case "discount":
    case "top_up":
      return !effect.yen;
    default:
      return false;
  }
}

/** @param {string} word @returns {word is Area} */
const isArea = (word) => AREA_ROWS.some((row) => row.some((area) => area === word));

/** @param {Occasion | Countable | Purchase} thing */
const symbol = (thing) => (isArea(thing) ? scene(thing) : icon(ICONS[thing] ?? thing));

/** @param {Child[]} symbols */
const cluster = (symbols) => h("span.cluster", { class: { crowded: symbols.length > 3 } }, symbols);

/** @param {Terms} terms */
function prize({ gain = {}, points, agents }) {
  const more = [points ? amount("points", points) : null, agents ? amount("agent", agents) : null].filter(Boolean);
  return [(contents(gain).length > 0 || more.length === 0) && tersely(gain), more];
}

/** What one option of an exchange costs and brings. @param {Terms} option */
export function terms(option) {
  const { pay = {} } = option;
  return h("span.amounts", contents(pay).length ? [amounts(pay), icon("arrow", t("for"))] : "+", prize(option));
}

/**
 * A line of icons, or for an exchange with options, a line for each or for each two.
 * @param {Effect} effect @param {boolean} isCaptioned or else the icons must say when it applies @returns {Child[]}
 */
export function formulas(effect, isCaptioned) {
  if (isIdle(effect)) return ["—"];
  if (effect.kind !== "exchange") return [formula(effect, isCaptioned)];
  const options = optionsOf(effect);
  // Several gifts need no sign, and lie two to a line.
  const isPaired = options.length > 2 && options.every(({ pay = {} }) => contents(pay).length === 0);
  const parts = options.map((option, index) => [
    index ? h("small.or", t("caption.or")) : !isCaptioned && icon("each_round"),
    isPaired ? prize(option) : terms(option),
  ]);
  return isPaired ? parts.flatMap((_, index) => (index % 2 ? [] : [parts.slice(index, index + 2)])) : parts;
}

/** @param {Exclude<Effect, { kind: "exchange" }>} effect @param {boolean} isCaptioned @returns {Child} */
function formula(effect, isCaptioned) {
  switch (effect.kind) {
    case "points":
      return amount("points", effect.points);
    case "points_per": {
      const { points, per, each = 1 } = effect;
      return [amount("points", points), each > 1 ? ["/", h("span.amount", symbol(per), each)] : ["×", symbol(per)]];
    }
    case "power":
      return [
        cluster([...effect.areas.map(scene), ...(effect.agent ? [icon("agent")] : [])]),
        amount("power", `+${effect.amount ?? 1}`),
      ];
    case "reward":
      return [cluster([effect.when].flat().map(symbol)), icon("next"), prize(effect)];
    case "discount":
      return [cluster([effect.on].flat().map(symbol)), amount("yen", `−${effect.yen}`)];
    case "extra":
      return [icon(effect.of), icon("next"), amount(effect.of, `+${effect.amount}`)];
    case "top_up":
      return [icon("top_up"), amount("yen", effect.yen)];
    case "station":
      return [icon("station"), amount("power", "+1")];
    case "share":
      return [!isCaptioned && icon("each_round"), icon("overlap")];
  }
}

/** The few words under a formula. @param {Effect} effect */
export function caption(effect) {
  if (isIdle(effect)) return t("caption.none");
  switch (effect.kind) {
    case "points_per":
      return t("caption.points_per", { per: t(`per.${effect.per}`, { count: effect.each ?? 1 }) });
    case "power": {
      const { areas, agent } = effect;
      if (agent) return t(areas.length ? "caption.powerOrAgent" : "caption.agent");
      if (areas.length > MOST_NAMED) return t("caption.areas", { count: areas.length });
      return t("caption.power", { areas: listOf(areas.map(areaName)) });
    }
    case "reward": {
      const [first, ...others] = [effect.when].flat();
      if (others.length || !first) return t("caption.occasions");
      return first === "taken" ? t("caption.taken") : t("caption.reward", { when: occasionText(first) });
    }
    case "exchange":
      return t(effect.options ? "caption.options" : "caption.exchange");
    default:
      return t(`caption.${effect.kind}`);
  }
}

/** @param {Occasion} when */
export const occasionText = (when) => (isArea(when) ? t("when.area", { area: areaName(when) }) : t(`when.${when}`));

/** "a, b or c". @param {string[]} items @param {"or" | "and"} word */
const joined = (items, word) =>
  items.length > 1 ? listOf(items.slice(0, -1)) + t(`effect.${word}`) + items.at(-1) : listOf(items);

/** "1 tea, ¥1 and 4 points". @param {Terms} terms */
export function prizeText({ gain = {}, points, agents }) {
  const parts = contents(gain).map(([kind, count]) => inWords({ [kind]: count }));
  if (points) parts.push(t("count.points", { count: points }));
  if (agents) parts.push(t("count.agents", { count: agents }));
  return joined(parts, "and") || t("nothing");
}

/** @param {Terms} option */
function termsText(option) {
  const { pay = {} } = option;
  const blanks = { pay: prizeText({ gain: pay }), gain: prizeText(option) };
  if (givesNothing(option)) return t(contents(pay).length ? "terms.waste" : "terms.none", blanks);
  return t(contents(pay).length ? "terms.trade" : "terms.gift", blanks);
}

/** @param {Technology} technology */
export function technologyText(technology) {
  const effects = effectsOf(technology);
  return (
    sentences(...effects.filter((effect) => !isIdle(effect)).map(effectText)) ||
    (effects.length ? t("effect.none") : "")
  );
}

/** @param {Effect} effect @returns {string} */
function effectText(effect) {
  switch (effect.kind) {
    case "points":
      return t("effect.points", { count: effect.points });
    case "points_per": {
      const per = t(`every.${effect.per}`, { count: effect.each ?? 1 });
      return t("effect.points_per", { count: effect.points, per });
    }
    case "power": {
      const blanks = { count: effect.amount ?? 1, areas: listOf(effect.areas.map(areaName)) };
      if (!effect.agent) return t("effect.power", blanks);
      return t(effect.areas.length ? "effect.powerOrAgent" : "effect.agent", blanks);
    }
    case "reward": {
      const occasions = [effect.when].flat();
      const repeated = occasions.filter((when) => when !== "taken").map(occasionText);
      const gain = prizeText(effect);
      return sentences(
        occasions.includes("taken") && t("effect.taken", { gain }),
        repeated.length > 0 && t("effect.reward", { when: joined(repeated, "or"), gain }),
      );
    }
    case "exchange":
      return effect.options
        ? t("effect.options", { options: effect.options.map(termsText).join(t("effect.orElse")) })
        : t("effect.exchange", { terms: termsText(effect) });
    case "discount": {
      const things = [effect.on].flat().map((thing) => t(`buy.${thing}`));
      return t("effect.discount", { count: effect.yen, things: joined(things, "or") });
    }
    case "extra":
      return t("effect.extra", { thing: t(`some.${effect.of}`), gain: inWords({ [effect.of]: effect.amount }) });
    case "top_up":
      return t("effect.top_up", { count: effect.yen });
    default:
      return t(`effect.${effect.kind}`);
  }
}
