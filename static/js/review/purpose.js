// What a hinted move gets and what that is for, as sentences.
import { h } from "../lib/dom.js";
import { technologyText } from "../pieces/effects.js";
import { areaName, cardOf, rivalOf, sentenceGap } from "../pieces/names.js";
import { contents, inWords } from "../pieces/tokens.js";
import { t } from "../text/table.js";
import { featText, orderText, thing } from "./feats.js";
import { dictionary, say, words } from "./words.js";

/** @import { Aim, CardSet, Feat, Haul, ServerMessage } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "../table/model.js" */
/** @typedef {Extract<ServerMessage, { type: "hint" }>} Hint */

/** What a move may get, in the order in which a newcomer most needs to be told its use. */
const USES = /** @type {const} */ ([
  "agents",
  "new_orders",
  "church_card",
  "cleared",
  "upgrades",
  "trading_house",
  "shop",
  "station",
  "imports",
]);

const PRIZES = ["agents", "new_orders", "church_card", "technology"];

/** A hint needs nothing else of the review. */
export const loadPurpose = () => dictionary.load().then(() => purposeText);

/** @param {Table} table @param {Hint} hint @returns {Child} */
export function purposeText(table, hint) {
  return sentences(table, hint)
    .filter(Boolean)
    .map((sentence, index) => [index > 0 && sentenceGap(), sentence]);
}

/** @param {Table} table @param {Hint} hint @returns {Child[]} */
function sentences(table, hint) {
  const { set, state, near, names, preview } = table;
  const { action, gets, aim, reason } = hint;
  if (action.type === "pass") return [say("hint.pass")];
  if (action.type === "end_turn")
    return [say("hint.end_turn"), state.players[near].agents > 0 && !preview.last_turn && say("hint.keepsAgent")];

  const things = haulText(set, gets);
  const isTrading = action.type === "trade" || ("area" in action && action.area === "chinatown");
  const technology = gets.feats.find((feat) => feat.type === "technology");
  const blocks =
    action.type === "place" &&
    reason?.type === "blocks" &&
    words("hint.blocks", { rival: h("bdi", names[rivalOf(near)]) });
  if (!things) return [blocks || (action.type === "place" && say("hint.nothing"))];
  if (action.type === "build") return [say(`use.${action.building}`)];

  // An order that comes a little nearer is not why one takes a card, or goes to the port or to customs.
  const isAside = aim?.type === "order" && (gets.gain.cleared || gets.feats.some(({ type }) => PRIZES.includes(type)));
  const purpose = aim && !isAside && aimText(set, aim, action.type === "keep_order");
  const got = words(isTrading && !gets.feats.length && !gets.bonus ? "hint.getsTrades" : "hint.gets", { things });
  const effect =
    technology && words("hint.effect", { text: technologyText(cardOf(set.technologies, technology.card)) });
  return [got, purpose || effect || blocks || useText(table, hint)];
}

/** "3 fish, a bonus card and a shop". @param {CardSet} set @param {Haul} haul @returns {Child} */
function haulText(set, { gain, points, feats, bonus }) {
  /** @param {Feat} feat */
  const acquired = (feat) => {
    // A building goes where the move is made, which has been named.
    if (feat.type !== "upgrades") return thing(set, feat, feat.type === "builds" ? feat.area : undefined);
    const { power, upgraded } = set.power_cards[feat.slot];
    return words("thing.upgraded", { from: power, to: upgraded });
  };
  const isChoice = (/** @type {Feat} */ { type }) => type !== "builds" && type !== "agents";
  const parts = [
    ...feats.filter(isChoice).map(acquired),
    points > 0 && t("count.points", { count: points }),
    ...contents(gain).map(([kind, count]) => inWords({ [kind]: count })),
    bonus && say("thing.bonus"),
    ...feats.filter((feat) => !isChoice(feat)).map(acquired),
  ].filter(Boolean);
  const last = parts.length > 2 ? say("hint.lastOfMany") : t("effect.and");
  const joint = (/** @type {number} */ index) => (index === parts.length - 1 ? last : t("comma"));
  return parts.length > 0 && parts.map((part, index) => [index > 0 && joint(index), part]);
}

/** @param {CardSet} set @param {Aim} aim @param {boolean} isKept the move is to keep an order */
function aimText(set, aim, isKept) {
  switch (aim.type) {
    case "agent": {
      const things = haulText(set, aim.gets);
      return words(things ? "aim.agent" : "aim.agentOnly", { area: h("b", areaName(aim.area)), things });
    }
    case "pays":
      return words("aim.pays", { feat: featText("do", set, aim.feat) });
    case "exchange":
      return words("aim.exchange", { card: thing(set, { type: "technology", card: aim.card }) });
    case "order": {
      const blanks = { order: orderText(set, aim.card), lacks: inWords(aim.lacks) };
      return words(`aim.${isKept ? "kept" : "order"}${contents(aim.lacks).length ? "" : "All"}`, blanks);
    }
  }
}

/** What such things are good for, when the plan has no use for them yet. @param {Table} table @param {Hint} hint */
function useText({ state, preview }, { action, gets }) {
  const things = contents(gets.gain).map(([kind]) => kind);
  const kinds = [...gets.feats.map((feat) => (feat.type === "builds" ? feat.building : feat.type)), ...things];
  const chief = USES.find((kind) => kinds.includes(kind));
  if (chief && !(preview.last_turn && chief === "imports")) return say(`use.${chief}`);
  if (action.type === "complete_order")
    return say("use.order", { points: t("count.points", { count: state.rules.majority_points }) });
  const [first] = things;
  if (!first) return null;
  if (preview.last_turn) return first !== "boosts" && say("use.leftovers");
  return say(first === "yen" || first === "boosts" ? `use.${first}` : "use.goods");
}
