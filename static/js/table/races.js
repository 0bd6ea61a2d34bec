// How near each player is to the two majorities and the four foreign agents.
import { h } from "../lib/dom.js";
import { rivalOf, SEATS, sentenceGap } from "../pieces/names.js";
import { phrase, t } from "../text/table.js";
import { figures } from "./glossary.js";

/** @import { Goal, Player, Seat } from "../../protocol" */
/** @import { Table } from "./model.js" */
/** @typedef {{ symbol: string, count: (player: Player) => number }} Race */
/** @typedef {Race & { line: "order_majority" | "industry_majority" }} Majority */

/** @type {Majority[]} */
export const MAJORITIES = [
  { line: "order_majority", symbol: "order", count: ({ completed }) => completed.length },
  { line: "industry_majority", symbol: "industry", count: ({ industry }) => industry },
];

/** @type {(Race & { goal: Goal })[]} */
export const GOALS = [
  { goal: "technologies", symbol: "invention", count: ({ technologies }) => technologies.length },
  { goal: "orders", symbol: "order", count: ({ completed }) => completed.length },
  { goal: "cleared", symbol: "cleared", count: ({ stock }) => stock.cleared },
  { goal: "church_cards", symbol: "church_card", count: ({ church_cards }) => church_cards.length },
];

/** Who leads, and what it would take to change that. @param {Table} table @param {Majority} majority */
export function standing({ state: { players }, names }, { line, count }) {
  const leader = SEATS.find((seat) => players[seat].score[line] > 0);
  if (!leader) return t("race.level", { count: count(players.red) });
  const [ahead, behind] = [leader, rivalOf(leader)].map((seat) => count(players[seat]));
  const [name, rival] = [leader, rivalOf(leader)].map((seat) => h("bdi", names[seat]));
  return phrase("race.leads", { name, rival, ahead, behind, count: ahead - behind + 1 });
}

/** For a meter on a mat, whose term is a majority's line, or a seat and a goal. @param {Table} table @param {string} term */
export function describeRace(table, term) {
  const { players, rules } = table.state;
  const majority = MAJORITIES.find(({ line }) => line === term);
  if (majority) {
    const text = [t(`term.${majority.line}`, figures(table)), sentenceGap(), standing(table, majority)];
    return { name: t(`score.${majority.line}`), text };
  }
  const [seat, name] = /** @type {[Seat, string]} */ (term.split(" "));
  const race = GOALS.find(({ goal }) => goal === name);
  if (!race) return null;
  const [player, needed] = [players[seat], rules.goals[race.goal]];
  const progress = player.goals.includes(race.goal)
    ? t("race.earned")
    : t("race.toGo", { count: needed - race.count(player) });
  const text = [t("term.goal", { ...figures(table), count: needed }), sentenceGap(), progress];
  return { name: t(`goal.${race.goal}`), text };
}
