// A game turn by turn: the frame that every chart shares, and both running scores.
import { h } from "../lib/dom.js";
import { SEATS, signature } from "../pieces/names.js";
import { t } from "../text/table.js";

/** @import { Rules } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "../table/model.js" */
/** @import { TurnPicker } from "./picker.js" */
/** @import { Timeline, Turn } from "./timeline.js" */
/** @typedef {{ x: (turn?: Turn) => number, y: (points: number) => number }} Axes without a turn, `x` is the deal's */

const PLOT = { left: 30, right: 392, top: 12, bottom: 236 };
const MOST_GRID_LINES = 7;
const CREST = 16;
/** Each round begins with both players' opening choices or upgrades. */
const PRELUDE = 2;

/** Where along the game a turn ends. @param {Turn} turn @param {Rules} rules */
function placeOf({ seat, before: { round, turn, first, step } }, rules) {
  const length = PRELUDE + rules.turns;
  if (step.type !== "opening" && step.type !== "upgrade") return (round - 1) * length + PRELUDE + turn;
  return (step.type === "opening" ? 0 : round * length) + (seat === first ? 1 : 2);
}

/**
 * @param {Table} table
 * @param {object} chart
 * @param {Turn[]} chart.turns
 * @param {number[]} chart.values all that must fit
 * @param {string} chart.summary
 * @param {(axes: Axes) => Child} chart.draw
 * @param {TurnPicker} chart.picker
 * @param {(turn: Turn) => string} [chart.describe]
 * @param {Child} chart.key
 * @param {number} [chart.width] as a multiple of the usual
 */
export function plot(table, { turns, values, summary, draw, picker, describe, key, width = 1 }) {
  const { rules } = table.state;
  const [least, most] = [Math.min(0, ...values), Math.max(1, ...values)];
  const gridStep = Math.ceil((most - least) / MOST_GRID_LINES / 5) * 5;
  const [lowest, highest] = [Math.floor(least / gridStep), Math.ceil(most / gridStep)];
  const [right, round] = [PLOT.right * width, PRELUDE + rules.turns];
  const along = (/** @type {number} */ place) => PLOT.left + ((right - PLOT.left) * place) / (rules.rounds * round);
  /** @type {Axes} */
  const { x, y } = {
    x: (turn) => along(turn ? placeOf(turn, rules) : 0),
    y: (points) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (points / gridStep - lowest)) / (highest - lowest),
  };

  const column = { y: PLOT.top, height: PLOT.bottom - PLOT.top };
  const rounds = Array.from({ length: rules.rounds }, (_, index) => [
    index % 2 === 1 && h("rect.band", { x: along(index * round), width: along(round) - along(0), ...column }),
    h(
      "text",
      { x: along((index + 0.5) * round), y: PLOT.bottom + 18, "text-anchor": "middle" },
      t("round", { round: index + 1 }),
    ),
  ]);
  const grid = Array.from({ length: highest - lowest + 1 }, (_, index) => {
    const points = (lowest + index) * gridStep;
    return [
      h("path.grid", { class: { zero: !points }, d: `M${PLOT.left} ${y(points)}H${right}` }),
      h("text", { x: PLOT.left - 6, y: y(points) + 4, "text-anchor": "end" }, Math.abs(points)),
    ];
  });
  // A turn's place is the stretch of line that it drew. The replay reaches the same moments by keyboard.
  const places = turns.map((turn, index) => {
    const left = x(turns[index - 1]);
    const props = { x: left, width: x(turn) - left, ...column, ...picker.props(table, turn) };
    return h("rect.moment", props, describe && h("title", describe(turn)));
  });
  const props = { viewBox: `0 0 ${right + 12} 260`, role: "img", "aria-label": summary };
  return [
    h("div.plot", h("svg.chart", props, rounds, grid, draw({ x, y }), places)),
    h("p.key", {}, key),
    picker.controls(table, turns),
  ];
}

/** @param {Table} table @param {Timeline | null} timeline @param {TurnPicker} picker @param {number} [width] */
export function scoreChart(table, timeline, picker, width) {
  const { state, names } = table;
  const turns = timeline?.turns ?? [];
  const samples = timeline ? [undefined, ...turns].map((turn) => timeline.moments[turn?.to ?? 0].state.players) : [];
  const draw = (/** @type {Axes} */ { x, y }) =>
    SEATS.map((seat) => {
      const points = samples.map((sample, index) => [x(turns[index - 1]), y(sample[seat].score.total)]);
      const [endX, endY] = points.at(-1) ?? [x(), y(0)];
      const end = h("use", { href: `#${seat}`, x: endX - CREST / 2, y: endY - CREST / 2, width: CREST, height: CREST });
      return [h("polyline", { class: seat, points: points.join(" ") }), end];
    });
  const values = samples.flatMap((sample) => SEATS.map((seat) => sample[seat].score.total));
  const totals = SEATS.map((seat) => `${names[seat]} ${state.players[seat].score.total}`);
  const summary = `${t("end.chart")}: ${totals.join(", ")}`;
  const key = SEATS.map((seat) => signature(seat, names[seat]));
  return plot(table, { turns, values, summary, draw, picker, key, width });
}
