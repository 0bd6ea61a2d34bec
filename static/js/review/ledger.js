// How much of the result was luck, and how much play.
import { h } from "../lib/dom.js";
import { sideOf } from "./findings.js";
import { say, words } from "./words.js";

/** @import { Review, Seat } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "../table/model.js" */
/** @import { Reviewed } from "./findings.js" */

/** @param {Table} table @param {Review} review @param {Reviewed[]} all @param {Seat} seat */
export function ledger({ names, extras }, review, all, seat) {
  const resumedAt = extras.resumedAt ?? 0;
  const turns = all.filter(({ to }) => to > resumedAt);
  const start = all.findLast(({ to }) => to <= resumedAt)?.expected ?? review.start;
  const luck = turns.reduce((sum, turn) => sum + turn.luck, 0);
  const [deal, draws, result] = [start, luck, turns.at(-1)?.expected ?? start].map((margin) =>
    Math.round(sideOf(seat) * margin),
  );
  /** @param {Child} label @param {number} points @param {string} [selector] */
  const row = (label, points, selector = "") =>
    h(`tr${selector}`, h("th", { scope: "row" }, label), h("td", signed(points)));
  const end = review.cut_short === undefined ? "result" : "cutShort";
  const parts = [
    row(say(resumedAt ? "ledger.resumed" : "ledger.deal"), deal),
    row(say("ledger.draws"), draws),
    row(say("ledger.play"), result - deal - draws),
    row(words(`ledger.${end}`, { name: h("bdi", names[seat]) }), result, ".sum"),
  ];
  return h("section.panel.ledger", h("table.parts", h("caption", say("ledger.title")), h("tbody", parts)));
}

/** @param {number} points */
const signed = (points) => `${points > 0 ? "+" : points < 0 ? "−" : ""}${Math.abs(points)}`;
