// The eleven scoring lines, side by side, each with what it counts. While the game goes on, also what may yet change.
import { icon } from "../lib/art.js";
import { spoken } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { openDialog } from "../lib/screen.js";
import { churchCard, orderCard } from "../pieces/cards.js";
import { cardOf, rivalOf, SCORE_LINES, signature } from "../pieces/names.js";
import { t } from "../text/table.js";
import { GOALS, MAJORITIES, standing } from "./races.js";
import { MAJORITY_LINES, PROVISIONAL, subtotal } from "./score-parts.js";

/** @import { Player, Seat } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "./model.js" */
/** @import { Line } from "./score-parts.js" */

/** What a line counts, where that is not its points themselves. @type {Partial<Record<Line, (player: Player) => string>>} */
const BASES = {
  orders: ({ completed }) => t("basis.cards", { count: completed.length }),
  order_majority: ({ completed }) => t("basis.orders", { count: completed.length }),
  technologies: ({ technologies }) => t("basis.cards", { count: technologies.length }),
  industry_majority: ({ industry }) => t("basis.industry", { count: industry }),
  church: ({ church_cards }) => t("basis.cards", { count: church_cards.length }),
  cleared: ({ stock }) => t("basis.cleared", { count: stock.cleared }),
  yen: ({ stock }) => t("count.yen", { count: stock.yen }),
  goods: ({ stock: { copper, silk, tea, fish } }) => t("basis.goods", { count: copper + silk + tea + fish }),
};

/** @param {Table} table */
const seatsOf = ({ near }) => [near, rivalOf(near)];

/** @param {Table} table @param {Child} corner */
const head = (table, corner) =>
  h(
    "thead",
    h(
      "tr",
      h("th", { scope: "col" }, corner),
      seatsOf(table).map((seat) => h("th", { scope: "col" }, signature(seat, table.names[seat]))),
    ),
  );

/** @param {Table} table @param {number} [counted] how many lines are filled in, and added up */
export function scoreSheet(table, counted = SCORE_LINES.length) {
  const { players, rules, result } = table.state;
  /** @param {(seat: Seat) => number} pointsOf @param {(seat: Seat) => Child} content */
  const cells = (pointsOf, content) =>
    seatsOf(table).map((seat) =>
      h("td", { class: { [seat]: true, leads: pointsOf(seat) > pointsOf(rivalOf(seat)) } }, content(seat)),
    );
  const rows = SCORE_LINES.map(([line, symbol], index) => {
    const points = (/** @type {Seat} */ seat) => players[seat].score[line];
    /** @param {Seat} seat */
    const entry = (seat) => {
      const provisional = !result && points(seat) > 0 && PROVISIONAL.includes(line);
      const basis = (points(seat) > 0 || MAJORITY_LINES.includes(line)) && BASES[line]?.(players[seat]);
      return [
        h("b", { class: { provisional } }, points(seat)),
        provisional && spoken(t("part.forNow")),
        basis && h("small", basis),
      ];
    };
    const how = h("small", t(`how.${line}`, { count: rules.majority_points }));
    return h(
      "tr",
      { class: { latest: index === counted - 1 } },
      h("th", { scope: "row" }, icon(symbol), h("span", t(`score.${line}`), how)),
      index < counted ? cells(points, entry) : [h("td"), h("td")],
    );
  });
  /** @param {Seat} seat */
  const total = (seat) => subtotal(players[seat].score, counted);
  return h(
    "table.score-sheet",
    head(table, spoken(t("score.title"))),
    h("tbody", rows),
    h("tfoot", h("tr", h("th", { scope: "row" }, t("score.total")), cells(total, total))),
  );
}

/** Of a game that goes on, with what its dashed edges mean. @param {Table} table */
export const runningSheet = (table) => [
  scoreSheet(table),
  h("p.fine.score-key", h("span.provisional", { "aria-hidden": true }), t("score.provisional")),
];

/** @param {Table} opened */
export function openScore(opened) {
  openDialog(() => {
    const table = opened.latest();
    if (table.state.result) return { title: t("score.title"), body: [scoreSheet(table), wonCards(table)] };
    const body = [runningSheet(table), majorities(table), goals(table), wonCards(table)];
    return { title: t("score.running"), body };
  });
}

/** @param {Table} table */
function majorities(table) {
  const rows = MAJORITIES.map((majority) =>
    h(
      "li",
      icon(majority.symbol),
      h("span", h("b", t(`score.${majority.line}`)), h("small", standing(table, majority))),
    ),
  );
  return [h("h3", t("goal.majorities")), h("ul.ledger", rows)];
}

/** @param {Table} table */
function goals(table) {
  const { players, rules } = table.state;
  const rows = GOALS.map(({ goal, symbol, count }) => {
    const cells = seatsOf(table).map((seat) => {
      const met = players[seat].goals.includes(goal);
      const tally = met ? icon("check", t("goal.met")) : `${count(players[seat])}/${rules.goals[goal]}`;
      return h("td", { class: { [seat]: true, leads: met } }, tally);
    });
    return h("tr", h("th", { scope: "row" }, icon(symbol), t(`goal.${goal}`)), cells);
  });
  return [
    h("h3", t("goal.agents")),
    h("p.fine", t("goal.agentsText", { power: rules.agent_power })),
    h("table.score-sheet.goals", head(table, spoken(t("goal.agents"))), h("tbody", rows)),
  ];
}

/** The cards behind two of the lines, which no mat has room for. @param {Table} table */
function wonCards(table) {
  const { state, set, names } = table;
  const spreads = seatsOf(table).flatMap((seat) => {
    const { completed, church_cards } = state.players[seat];
    const cards = [
      ...completed.map((id) => orderCard(cardOf(set.orders, id))),
      ...church_cards.map((id) => churchCard(cardOf(set.church_cards, id))),
    ];
    return cards.length ? [h("p", signature(seat, names[seat])), h("div.spread", cards)] : [];
  });
  return spreads.length > 0 && [h("h3", t("goal.won")), spreads];
}
