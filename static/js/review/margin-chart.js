// The final margin as it was foreseen after each turn, with the viewer's lead upwards.
import { h } from "../lib/dom.js";
import { rivalOf } from "../pieces/names.js";
import { plot } from "./chart.js";
import { outlook, sideOf, when } from "./findings.js";
import { say } from "./words.js";

/** @import { Seat } from "../../protocol" */
/** @import { Axes } from "./chart.js" */
/** @import { TurnPicker } from "./picker.js" */
/** @import { Turn } from "./timeline.js" */
/** @import { Table } from "../table/model.js" */
/** @import { Reviewed } from "./findings.js" */

/** The chart has at least this much room on each side of level. */
const LEAST_LEAD = 5;

/**
 * @param {Table} table
 * @param {{ start: number, turns: Reviewed[], seat: Seat, marks: Map<Reviewed, string>, picker: TurnPicker,
 *   width: number }} chart
 */
export function marginChart(table, { start, turns, seat, marks, picker, width }) {
  const leads = [start, ...turns.map(({ expected }) => expected)].map((margin) => sideOf(seat) * margin);
  const draw = (/** @type {Axes} */ { x, y }) => {
    const points = leads.map((lead, index) => [x(turns[index - 1]), lead]);
    const outline = withCrossings([[x(), 0], ...points, [x(turns.at(-1)), 0]]);
    /** @param {Seat} leader @param {(a: number, b: number) => number} clamp */
    const area = (leader, clamp) =>
      h("polygon.lead", { class: leader, points: outline.map(([at, lead]) => [at, y(clamp(0, lead))]).join(" ") });
    const labels = [...marks].map(([turn, label]) => {
      const [cx, cy] = [x(turn), y(sideOf(seat) * turn.expected)];
      const text = h("text", { x: cx, y: cy + 4, "text-anchor": "middle" }, label);
      return h("g.mark", { class: { best: turn.lead } }, h("circle", { cx, cy, r: 8 }), text);
    });
    const line = h("polyline.margin", { points: points.map(([at, lead]) => [at, y(lead)]).join(" ") });
    return [area(seat, Math.max), area(rivalOf(seat), Math.min), line, labels];
  };
  const half = turns[Math.floor((turns.length - 1) / 2)];
  const summary = half ? say("chart.summary", { outlook: outlook(table, half) }) : say("chart.foreseen");
  const describe = (/** @type {Turn} */ turn) =>
    turn === turns.at(-1) ? when(turn) : `${when(turn)}\n${outlook(table, /** @type {Reviewed} */ (turn))}`;
  const values = [...leads, LEAST_LEAD, -LEAST_LEAD];
  const key = [seat, rivalOf(seat)].map((leader) =>
    h("span.swatch", { class: leader }, say("chart.ahead", { name: table.names[leader] })),
  );
  return plot(table, { turns, values, summary, draw, picker, describe, key, width });
}

/** Adds a point wherever the line passes through level. @param {number[][]} points */
function withCrossings(points) {
  return points.flatMap(([x, lead], index) => {
    const [lastX, lastLead] = points[index - 1] ?? [x, lead];
    const crossing = lead * lastLead < 0 ? [[lastX + ((x - lastX) * lastLead) / (lastLead - lead), 0]] : [];
    return [...crossing, [x, lead]];
  });
}
