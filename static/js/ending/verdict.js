// Who won, by what, and where the game was decided.
import { h } from "../lib/dom.js";
import { rivalOf, sentenceGap } from "../pieces/names.js";
import { partsBetween } from "../table/score-parts.js";
import { listOf } from "../text/language.js";
import { phrase, t } from "../text/table.js";

/** @import { Seat } from "../../protocol" */
/** @import { Timeline } from "../review/timeline.js" */
/** @import { Table } from "../table/model.js" */

const DECISIVE_LINES = 2;

/** @param {Table} table */
export function headline({ state, names, seat }) {
  const winner = state.result?.winner;
  if (!winner) return t("end.draw");
  return winner === seat ? t("end.youWin") : phrase("end.wins", { name: h("bdi", names[winner]) });
}

/** @param {Table} table @param {Timeline | null} timeline */
export function reason(table, timeline) {
  const { result, players } = table.state;
  if (!result?.winner) return t("end.tied", { count: players.red.score.total });
  const loser = rivalOf(result.winner);
  if (result.reason !== "score") return phrase(`end.${result.reason}`, { name: h("bdi", table.names[loser]) });
  const [won, lost] = [players[result.winner].score, players[loser].score];
  const leads = partsBetween(lost, won)
    .filter(({ points }) => points > 0)
    .slice(0, DECISIVE_LINES)
    .map(({ line, points }) => t("end.lead", { line: t(`score.${line}`), count: points }));
  const margin = t("end.margin", { won: won.total, lost: lost.total, lines: listOf(leads) });
  return [margin, timeline && [sentenceGap(), h("b.decided", decided(table, timeline, result.winner))]];
}

/** By the score after each turn, as the chart has it. @param {Table} table @param {Timeline} timeline @param {Seat} winner */
function decided({ names }, { turns }, winner) {
  const name = h("bdi", names[winner]);
  const turn = turns.findLast(
    ({ before: { players } }) => players[winner].score.total <= players[rivalOf(winner)].score.total,
  );
  if (!turn) return phrase("end.ledThroughout", { name });
  if (turn === turns.at(-1)) return phrase("end.ledAtLast", { name });
  const { round, step, turn: number } = turn.before;
  return phrase(step.type === "upgrade" ? "end.ledAfter" : "end.ledFrom", { name, round, turn: number });
}
