// The eleven scoring lines, side by side.
import { icon } from "../lib/art.js";
import { spoken } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { openDialog } from "../lib/screen.js";
import { rivalOf, SCORE_LINES } from "../pieces/names.js";
import { signature } from "../pieces/tokens.js";
import { t } from "../text/table.js";

/** @import { Score } from "../../protocol" */
/** @import { Table } from "./model.js" */

/** @param {Table} table */
export function scoreSheet({ state: { players, rules }, names, near }) {
  const seats = [near, rivalOf(near)];
  /** @param {keyof Score} line */
  const cells = (line) =>
    seats.map((seat) => {
      const points = players[seat].score[line];
      return h("td", { class: { [seat]: true, leads: points > players[rivalOf(seat)].score[line] } }, points);
    });
  const rows = SCORE_LINES.map(([line, symbol]) => {
    const how = h("small", t(`how.${line}`, { count: rules.majority_points }));
    return h("tr", h("th", { scope: "row" }, icon(symbol), h("span", t(`score.${line}`), how)), cells(line));
  });
  const heads = seats.map((seat) => h("th", { scope: "col" }, signature(seat, names[seat])));
  return h(
    "table.score-sheet",
    h("thead", h("tr", h("th", { scope: "col" }, spoken(t("score.title"))), heads)),
    h("tbody", rows),
    h("tfoot", h("tr", h("th", { scope: "row" }, t("score.total")), cells("total"))),
  );
}

/** @param {Table} table */
export function openScore(table) {
  openDialog(() => ({
    title: t(table.state.result ? "score.title" : "score.running"),
    body: scoreSheet(table.latest()),
  }));
}
