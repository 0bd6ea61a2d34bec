// What the review opens with: what decided the game for one player, and what to try next time.
import { h } from "../lib/dom.js";
import { areaName, rivalOf, sentenceGap } from "../pieces/names.js";
import { t } from "../text/table.js";
import { thing } from "./feats.js";
import { called, when } from "./findings.js";
import { say, words } from "./words.js";

/** @import { Area, Finding, Habit, Seat, Takeaway, Wanted } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "../table/model.js" */
/** @import { Reviewed } from "./findings.js" */

/** The advice that goes with a card of each kind. */
const ADVICE = /** @type {const} */ ({
  order: "advice.orders",
  technology: "advice.technologies",
  church_card: "advice.church_cards",
  exchange: "advice.exchange",
});
/** Areas that offer cards or clear imports have advice of their own. @type {Partial<Record<Area, Parameters<typeof say>[0]>>} */
const AREA_ADVICE = {
  port: "advice.no_orders",
  laboratory: "advice.technologies",
  church: "advice.church_cards",
  customs: "advice.uncleared",
};

/**
 * @param {Table} table @param {Takeaway} takeaway @param {Seat} seat
 * @param {Reviewed[]} costliest the turns that are listed below it
 */
export function takeaway(table, { findings, habit }, seat, costliest) {
  const found = findings.map((finding, index) => findingText(table, finding, seat, costliest, index > 0));
  const hasLost = table.state.result?.winner === rivalOf(seat);
  const [fact, advice] = habit ? habitText(table, habit, seat) : [null, say(plainAdvice(findings, costliest, hasLost))];
  const sentences = [...found, fact].flatMap((sentence) => (sentence ? [capitalised(sentence)] : []));
  return [
    h(
      "p.story",
      sentences.map((sentence, index) => [index > 0 && sentenceGap(), sentence]),
    ),
    h("p.next-time", h("strong", say("takeaway.nextTime")), " ", advice),
  ];
}

/**
 * @param {Table} table @param {Finding} finding @param {Seat} seat @param {Reviewed[]} costliest
 * @param {boolean} isSecond @returns {Child[]}
 */
function findingText(table, finding, seat, costliest, isSecond) {
  const { players, result, rules } = table.state;
  const lead = players[seat].score.total - players[rivalOf(seat)].score.total;
  const won = result?.winner ?? seat;
  const [who, rival, winner, loser] = [seat, rivalOf(seat), won, rivalOf(won)].map((each) => called(table, each));
  const blanks = { who, rival, winner, loser, margin: Math.abs(lead) };
  /** @param {"forecast" | "outcome"} kind @param {number} points */
  const standing = (kind, points) =>
    words(`${kind}.${points > 0 ? "win" : points < 0 ? "lose" : "level"}`, { who, count: Math.abs(points) });

  switch (finding.type) {
    case "line": {
      const line = { deed: say(`deed.${finding.line}`), count: finding.winner, lost: finding.loser };
      return words(isSecond ? "found.lineToo" : "found.line", { ...blanks, ...line });
    }
    case "majority": {
      const race = { won: finding.winner, lost: finding.loser, points: points(rules.majority_points) };
      return words(`found.majority.${finding.of}`, { ...blanks, ...race });
    }
    case "slip": {
      const turn = costliest.find(({ from }) => from === finding.from);
      return words("found.slip", { ...blanks, when: turn && when(turn).toLowerCase(), count: finding.loss });
    }
    case "luck":
    case "level":
      return words(`found.${finding.type}`, { ...blanks, count: finding.points });
    case "comeback":
      return words("found.comeback", { ...blanks, round: finding.round, count: finding.points });
    case "resumed":
      return words("found.resumed", {
        forecast: standing("forecast", finding.lead),
        outcome: standing("outcome", lead),
      });
    case "stopped": {
      const forecast = standing("forecast", finding.lead);
      return words(`found.${howStopped(table)}`, { loser, round: finding.round, forecast });
    }
    case "short":
      return words("found.short");
    case "sound":
      return words(finding.turns < finding.of ? "found.sound" : "found.flawless", {
        who,
        count: finding.turns,
        of: finding.of,
      });
  }
}

/** The fact, and the advice. @param {Table} table @param {Habit} habit @param {Seat} seat @returns {[Child[], Child]} */
function habitText(table, habit, seat) {
  const who = called(table, seat);
  switch (habit.type) {
    case "uncleared": {
      const blanks = { who, count: habit.imports, points: points(habit.points) };
      return [words(habit.cleared ? "habit.uncleared" : "habit.neverCleared", blanks), say("advice.uncleared")];
    }
    case "passed_over": {
      const { card, turns, taken_by } = habit;
      const fate =
        taken_by && words(taken_by === seat ? "fate.late" : "fate.rival", { rival: called(table, taken_by) });
      const kind = card.type === "order" || card.type === "exchange" ? card.type : "card";
      return [words(`habit.${kind}`, { who, count: turns, card: cardText(table, card), fate }), say(ADVICE[card.type])];
    }
    case "neglected": {
      const had = say(`had.${habit.asset}`, { count: habit.count || say("takeaway.none") });
      return [words("habit.neglected", { who, had, count: habit.turns }), say(`advice.${habit.asset}`)];
    }
    case "overused":
    case "avoided": {
      const blanks = { who, area: areaName(habit.area), visits: "visits" in habit && habit.visits, count: habit.turns };
      const advice = habit.type === "avoided" ? (AREA_ADVICE[habit.area] ?? "advice.avoided") : "advice.overused";
      return [words(`habit.${habit.type}`, blanks), words(advice, blanks)];
    }
    case "gave_up":
      return [words("habit.gave_up", { who, count: habit.chance }), say(`advice.${howStopped(table)}`)];
    default: {
      const count = "turns" in habit ? habit.turns : habit.count;
      const blanks = { who, count, points: "points" in habit && points(habit.points) };
      return [words(`habit.${habit.type}`, blanks), say(`advice.${habit.type}`)];
    }
  }
}

/** For a player with no habit to mend. @param {Finding[]} findings @param {Reviewed[]} costliest @param {boolean} hasLost */
function plainAdvice(findings, costliest, hasLost) {
  const has = (/** @type {Finding["type"]} */ kind) => findings.some(({ type }) => type === kind);
  if (has("short")) return "advice.short";
  if (!costliest.length) return "advice.keepOn";
  // Only a loser whom the cards beat has reason to go on as before.
  return has("sound") && (!hasLost || has("luck")) ? "advice.turns" : "advice.slips";
}

/** @param {Table} table @param {Wanted} card */
function cardText({ set }, { type, id }) {
  return thing(set, { type: type === "order" ? "completes" : type === "exchange" ? "technology" : type, card: id });
}

/** @param {Table} table */
const howStopped = ({ state }) => (state.result?.reason === "time" ? "time" : "resignation");

/** @param {number} count */
const points = (count) => t("count.points", { count });

/** "You" may begin a sentence. A name is an element, and stays as its owner wrote it. @param {Child[]} sentence */
const capitalised = ([first, ...rest]) => [
  typeof first === "string" ? first.charAt(0).toUpperCase() + first.slice(1) : first,
  rest,
];
