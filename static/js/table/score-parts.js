// Why a score moved: the difference between two of the server's scores, line by line.
import { h } from "../lib/dom.js";
import { SCORE_LINES, SEATS } from "../pieces/names.js";
import { amount } from "../pieces/tokens.js";
import { phrase, t } from "../text/table.js";

/** @import { Event, Score, Seat } from "../../protocol" */
/** @import { Table } from "./model.js" */
/** @typedef {Exclude<keyof Score, "total">} Line */
/** @typedef {{ line: Line, points: number }} Part */
/** @typedef {{ seat: Seat, before: Score, after: Score }} Change */

/** @type {Line[]} */
export const MAJORITY_LINES = ["order_majority", "industry_majority"];
/** The lines that the rival may take, or their owner spend. @type {Line[]} */
export const PROVISIONAL = [...MAJORITY_LINES, "imports", "yen", "goods"];

/** The lines that differ, the largest first. @param {Score} before @param {Score} after @returns {Part[]} */
export const partsBetween = (before, after) =>
  SCORE_LINES.map(([line]) => ({ line, points: after[line] - before[line] }))
    .filter(({ points }) => points !== 0)
    .sort((a, b) => Math.abs(b.points) - Math.abs(a.points));

/** The sum of a sheet's first lines. @param {Score} score @param {number} lines */
export const subtotal = (score, lines) => SCORE_LINES.slice(0, lines).reduce((sum, [line]) => sum + score[line], 0);

/** With the star, or "Yen −2" would be read as money. @param {number} points */
export const signed = (points) => amount("points", points < 0 ? `−${-points}` : `+${points}`);

/** @param {Change} change */
export const losesMajority = ({ before, after }) => MAJORITY_LINES.some((line) => after[line] < before[line]);

/**
 * Gives what a run of the log's events did to the scores. An action's change goes with its last event about that
 * player, since ending a turn may already pay the rival, or else with its first.
 * @param {Table} table @returns {(events: Event[]) => Change[]}
 */
export function scoreChanges({ log, states = [] }) {
  /** @param {Seat} seat */
  const causesFor = (seat) =>
    new Map(log.map((entry, index) => [entry.findLast((it) => "seat" in it && it.seat === seat) ?? entry[0], index]));
  const causes = { red: causesFor("red"), blue: causesFor("blue") };
  return (events) =>
    SEATS.flatMap((seat) => {
      const entries = events.flatMap((event) => causes[seat].get(event) ?? []);
      const [before, after] = [entries[0], Math.max(...entries) + 1].map((at) => states[at]?.players[seat].score);
      const change = before && after && { seat, before, after };
      return change && (before.total !== after.total || losesMajority(change)) ? change : [];
    });
}

/** "Score 3 → 15: Orders +6, Most orders +6 for now." @param {Table} table @param {Change} change @param {boolean} isNamed */
export function changeText({ names }, { seat, before, after }, isNamed) {
  const parts = partsBetween(before, after).flatMap(({ line, points }, index) => {
    const form = !MAJORITY_LINES.includes(line) ? "part.plain" : points > 0 ? "part.held" : "part.lost";
    return [index > 0 && t("comma"), ...phrase(form, { line: t(`score.${line}`), points: signed(points) })];
  });
  const totals = h("b.unbroken", `${before.total} → ${after.total}`);
  const whose = h("span.unbroken", phrase("part.whose", { name: h("bdi", names[seat]) }));
  return phrase(isNamed ? "part.theirs" : "part.own", { whose, totals, parts });
}
