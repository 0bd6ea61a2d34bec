// What a choice would cost and bring, and why it cannot be had: the preview, in words.
import { icon } from "../lib/art.js";
import { spoken } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { effectsOf, prizeText } from "../pieces/effects.js";
import { cardOf, sentences, technologyName } from "../pieces/names.js";
import { amount, amounts, contents, tersely } from "../pieces/tokens.js";
import { listOf } from "../text/language.js";
import { phrase, t } from "../text/table.js";

/** @import { Action, Area, ByChoice, Gains, Outlook, Refusal, Step } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "./model.js" */
/** @typedef {Action | { card: string }} Choice */

/** A card's id is its author's word, and may be "constructor". @template T @param {Record<string, T> | undefined} map @param {string} key */
const own = (map, key) => (map && Object.hasOwn(map, key) ? map[key] : undefined);

/** @template T @param {ByChoice<T> | undefined} values @param {Choice} action @returns {T | undefined} */
function forChoice(values, action) {
  if ("card" in action) return own(values?.cards, action.card);
  if ("rate" in action) return values?.rates?.[action.rate];
  if ("slot" in action) return values?.slots?.[action.slot];
  return "building" in action ? values?.buildings?.[action.building] : undefined;
}

/** @param {Table} table @param {string} id */
export const whyNotCard = ({ preview }, id) => own(preview.why?.cards, id);

/**
 * A technology's price in yen, or a church card's in offerings, while it is for sale. At other steps the prices are
 * those of buildings and upgrades, whose names a card may share.
 * @param {Table} table @param {string} id
 */
export const cardPrice = ({ state: { step }, preview }, id) =>
  step.type === "laboratory" || step.type === "church" ? own(preview.prices, id) : undefined;

/** @param {Table} table @param {number} slot */
export const upgradePrice = ({ preview, set }, slot) =>
  preview.prices?.[`upgrade_${slot}`] ?? set.power_cards[slot].cost;

/** @param {Gains} gains @param {typeof amounts} [bundle] @returns {Child} */
export function gainsView({ gain = {}, points, agents }, bundle = amounts) {
  const others = [
    points ? amount("points", points) : null,
    agents ? h("span.amount", icon("agent", t("thing.agent")), h("b", agents)) : null,
  ].filter(Boolean);
  return others.length ? h("span.amounts", contents(gain).length > 0 && bundle(gain), others) : bundle(gain);
}

/** @param {Gains} gains @returns {string[]} */
function gainsInWords({ gain = {}, points, agents }) {
  return [
    points ? t("count.points", { count: points }) : "",
    ...contents(gain).map(([kind, count]) => t(`count.${kind}`, { count })),
    agents ? t("count.agents", { count: agents }) : "",
  ].filter(Boolean);
}

/** What a choice brings besides what is printed on it. @param {Table} table @param {Choice} action */
export const extrasOf = ({ preview }, action) => forChoice(preview.extras, action);

/** For a trade's or a building's tile. @param {Table} table @param {Choice} action */
export function extrasView(table, action) {
  const extras = extrasOf(table, action);
  return extras && h("small.extras", phrase("outlook.technologyAdds", { gain: gainsView(extras, tersely) }));
}

/** For a card, in sentences, or "". An agent may come from a goal. @param {Table} table @param {string} card */
export function extrasText(table, card) {
  const { agents, ...paid } = extrasOf(table, { card }) ?? {};
  return sentences(
    gainsInWords(paid).length > 0 && t("outlook.extras", { gain: prizeText(paid) }),
    agents ? t("outlook.agents", { count: agents }) : "",
  );
}

/** Why a step has nothing within reach, in a sentence. @param {Step["type"]} step @param {Refusal} why @returns {Child} */
export function obstacle(step, why) {
  const lacks = why.code === "cannot_pay" && amounts(why.lacks);
  switch (step) {
    case "chinatown":
      return t("cannot.trade");
    case "laboratory":
      return lacks ? phrase("cannot.payTechnology", { lacks }) : t("cannot.findTechnology");
    case "church":
      return "needed" in why ? t("cannot.offer", { count: why.needed }) : t("cannot.findChurchCard");
    case "build":
      if (lacks) return phrase("cannot.payBuilding", { lacks });
      return t(why.code === "none_left" ? "cannot.findBuilding" : "cannot.findRoom");
    case "upgrade":
      return phrase("cannot.payUpgrade", { lacks });
    default:
      return null;
  }
}

/** The part of an outlook that is not a gain of stock. @param {Area} area @param {Outlook} outlook */
export function prospect(area, { draw = 0, keep = 0, trades = 0, cards = 0, no_choice }) {
  if (area === "port" && keep < draw) return t("outlook.port", { draw, keep });
  if (area === "port") return draw ? t("outlook.orders", { count: draw }) : t("outlook.noOrders");
  if (area === "chinatown") return trades ? t("outlook.trades", { count: trades }) : t("outlook.noTrades");
  // Next round's technologies have not been turned up.
  if (area === "laboratory" && !cards && !no_choice) return t("ahead.newCards");
  if (area === "laboratory" || area === "church")
    return cards ? t("outlook.cards", { count: cards }) : t("outlook.noCards");
  return "";
}

/** The same with its noun, where there is room. @param {Area} area @param {Outlook} outlook */
function prospectInFull(area, outlook) {
  const { draw = 0, keep = 0, cards, no_choice } = outlook;
  if (area === "port" && keep < draw) return t("outlook.portInFull", { draw, keep });
  if ((area === "laboratory" || area === "church") && cards) return t(`outlook.${area}`, { count: cards });
  return no_choice ? "" : prospect(area, outlook);
}

/** An outlook counts an import that is gained and then cleared as both. @param {Gains} gains @returns {Gains} */
export function kept({ gain = {}, ...others }) {
  const { imports = 0, cleared = 0 } = gain;
  return { ...others, gain: { ...gain, imports: Math.max(0, imports - cleared) } };
}

/** The name of the technology that my card would use up by going here, if any. @param {Table} table @param {Area} area */
export function technologyUsed({ state, set, preview, draft, near }, area) {
  if (!preview.areas?.[area]?.shares || draft.agent) return undefined;
  const { technologies, sideways } = state.players[near];
  const sharing = technologies
    .map((id) => cardOf(set.technologies, id))
    .filter((card) => effectsOf(card).some(({ kind }) => kind === "share"));
  return technologyName(sharing.find(({ id }) => !sideways.includes(id)) ?? sharing[0]);
}

/** @param {Table} table @param {Area} area @param {Outlook} outlook */
export function outlookLine(table, area, outlook) {
  const { power, rent, draw, bonus, build } = outlook;
  const [words, gains, card] = [prospect(area, outlook), kept(outlook), technologyUsed(table, area)];
  const besides = gainsInWords(gains).length > 0 && h("span.besides", "+", gainsView(gains, tersely));
  return [
    amount("power", power),
    h(
      "span.yield",
      icon("next"),
      words ? [words, Boolean(draw) && icon("lock", t("final")), besides] : gainsView(gains),
    ),
    Boolean(bonus) && icon("bonus", t("outlook.bonus")),
    build && icon("build", t("outlook.build")),
    rent ? h("small.rent", t("outlook.rent", { count: rent })) : null,
    card && spoken(t("outlook.uses", { card })),
  ];
}

/** "3 + shop 1 + boost 1 = 5: bonus card, may build". @param {Table} table @param {Area} area @param {Outlook} outlook */
export function powerSum({ state, preview, draft, near, ahead }, area, { power, bonus, build }) {
  const { power_cards, next_card } = state.players[near];
  const card = draft.agent ? state.rules.agent_power : power_cards[ahead?.card ?? next_card ?? 0].power;
  const base = t(draft.agent ? "sum.agent" : "sum.card", { count: card });
  const { shop = 0, trading_house = 0, station = 0 } = preview.areas?.[area]?.plus ?? {};
  const boost = draft.boost ? 1 : 0;
  // What is left over, since some technologies help an agent and not a card.
  const technologies = power - card - shop - trading_house - station - boost;
  const plus = { shop, trading_house, station, technologies, boost };
  const terms = /** @type {const} */ (["shop", "trading_house", "station", "technologies", "boost"])
    .filter((term) => plus[term])
    .map((term) => t(`sum.${term}`, { count: plus[term] }));
  const perks = listOf([bonus ? t("outlook.bonus") : "", build ? t("outlook.build") : ""].filter(Boolean));
  return `${[base, ...terms].join(" + ")} = ${t("sum.total", { power })}${perks && t("colon") + perks}`;
}

/** Where the cleared imports come from. @param {Table} table @param {Outlook} outlook */
function clearing({ state, near }, { gain: { imports = 0, cleared } = {} }) {
  if (!cleared) return "";
  const before = state.players[near].stock.imports;
  const change = t("outlook.imports", { count: before, after: before + imports - cleared });
  return sentences(imports > 0 && t("outlook.importsFirst", { count: imports }), change);
}

/** A trade, an order or a bonus card may yet pay for a building. @param {Refusal} why */
const obstacleAhead = (why) =>
  why.code === "cannot_pay" ? phrase("outlook.shortOfBuilding", { lacks: amounts(why.lacks) }) : obstacle("build", why);

/** The forecast in full, a paragraph for each point. @param {Table} table @param {Area} area @param {Outlook} outlook */
export function outlookInFull(table, area, outlook) {
  const { rent, no_choice, no_build } = outlook;
  const arrives = [prospectInFull(area, outlook), ...gainsInWords(kept(outlook))].filter(Boolean);
  const isAStep = area === "chinatown" || area === "laboratory" || area === "church";
  const card = technologyUsed(table, area);
  const remarks = [
    no_choice && isAStep && obstacle(area, no_choice),
    clearing(table, outlook),
    no_build && obstacleAhead(no_build),
    rent && t("outlook.rentInFull", { count: rent }),
    card && t("outlook.shares", { card }),
  ];
  return [
    h("p", h("b", powerSum(table, area, outlook))),
    h("p", t(table.ahead ? "ahead.brings" : "outlook.now"), listOf(arrives) || t("nothing")),
    remarks.map((remark) => (remark ? h("p", {}, remark) : null)),
  ];
}
