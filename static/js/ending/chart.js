// Both running scores, turn by turn.
import { h } from "../lib/dom.js";
import { SEATS } from "../pieces/names.js";
import { signature } from "../pieces/tokens.js";
import { t } from "../text/language.js";

/** @import { Table } from "../table/model.js" */
/** @import { Moment } from "./replay.js" */

const PLOT = { left: 30, right: 392, top: 12, bottom: 236 };
const MOST_GRID_LINES = 7;
const CREST = 16;

/** @param {Table} table @param {Moment[]} moments */
export function scoreChart({ state: { rules, players }, names }, moments) {
  const samples = moments
    .filter(
      ({ log }, index) =>
        index === 0 || log[index - 1].some(({ type }) => type === "ended_turn" || type === "resigned"),
    )
    .map(({ state }) => state.players);
  const highest = Math.max(1, ...samples.flatMap((sample) => SEATS.map((seat) => sample[seat].score.total)));
  const gridStep = Math.ceil(highest / MOST_GRID_LINES / 5) * 5;
  const gridLines = Math.ceil(highest / gridStep);
  const x = (/** @type {number} */ turn) =>
    PLOT.left + ((PLOT.right - PLOT.left) * turn) / (rules.rounds * rules.turns);
  const y = (/** @type {number} */ points) =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * points) / (gridStep * gridLines);

  const rounds = Array.from({ length: rules.rounds }, (_, index) => [
    index % 2 === 1 &&
      h("rect.band", { x: x(index * rules.turns), y: PLOT.top, width: x(rules.turns) - x(0), height: y(0) - PLOT.top }),
    h(
      "text",
      { x: x((index + 0.5) * rules.turns), y: y(0) + 18, "text-anchor": "middle" },
      t("round", { round: index + 1 }),
    ),
  ]);
  const grid = Array.from({ length: gridLines + 1 }, (_, index) => [
    h("path.grid", { d: `M${PLOT.left} ${y(index * gridStep)}H${PLOT.right}` }),
    h("text", { x: PLOT.left - 6, y: y(index * gridStep) + 4, "text-anchor": "end" }, index * gridStep),
  ]);
  const lines = SEATS.map((seat) => {
    const points = samples.map((sample, turn) => [x(turn), y(sample[seat].score.total)]);
    const [endX, endY] = points.at(-1) ?? [x(0), y(0)];
    const end = h("use", { href: `#${seat}`, x: endX - CREST / 2, y: endY - CREST / 2, width: CREST, height: CREST });
    return [h("polyline", { class: seat, points: points.join(" ") }), end];
  });
  const summary = `${t("end.chart")}: ${SEATS.map((seat) => `${names[seat]} ${players[seat].score.total}`).join(", ")}`;
  return [
    h("div.plot", h("svg.chart", { viewBox: "0 0 404 260", role: "img", "aria-label": summary }, rounds, grid, lines)),
    h(
      "p.key",
      SEATS.map((seat) => signature(seat, names[seat])),
    ),
  ];
}
