// After the game: who won and why, and the ways on from there.
import { asset, icon } from "../lib/art.js";
import { link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { redraw } from "../lib/screen.js";
import { rivalOf, SCORE_LINES } from "../pieces/names.js";
import { crest } from "../pieces/tokens.js";
import { promptBox } from "../table/prompt.js";
import { scoreSheet } from "../table/score.js";
import { listOf, phrase, t } from "../text/language.js";
import { scoreChart } from "./chart.js";
import { Replay } from "./replay.js";

/** @import { Model, Table } from "../table/model.js" */
/** @import { TableView } from "../table/table.js" */

const DECISIVE_LINES = 2;

/**
 * Returns the view of a finished game.
 * @param {{ room: string, view: TableView, source: () => Model, signal: AbortSignal }} options
 */
export function prepareEnding({ room, view, source, signal }) {
  const replay = new Replay(room, source, signal);
  replay.load().then(redraw);
  scrollTo(0, 0);
  /** @param {Table} table */
  const parts = (table) => ({
    prompt: promptBox(table, headline(table), table.extras.note, table.extras.controls),
    centre: result(table, replay, room),
  });
  return () => (replay.isOpen ? replay.draw(view) : view.draw(source, parts));
}

/** @param {Table} table */
function headline({ state, names, seat }) {
  const winner = state.result?.winner;
  if (!winner) return t("end.draw");
  return winner === seat ? t("end.youWin") : phrase("end.wins", { name: h("bdi", names[winner]) });
}

/** @param {Table} table */
function reason({ state: { result, players }, names }) {
  if (!result?.winner) return t("end.tied", { count: players.red.score.total });
  const loser = rivalOf(result.winner);
  if (result.reason !== "score") return phrase(`end.${result.reason}`, { name: h("bdi", names[loser]) });
  const [won, lost] = [players[result.winner].score, players[loser].score];
  const leads = SCORE_LINES.map(([line]) => ({ line, lead: won[line] - lost[line] }))
    .filter(({ lead }) => lead > 0)
    .sort((a, b) => b.lead - a.lead)
    .slice(0, DECISIVE_LINES)
    .map(({ line, lead }) => t("end.lead", { line: t(`score.${line}`), count: lead }));
  return t("end.margin", { won: won.total, lost: lost.total, lines: listOf(leads) });
}

/** @param {Table} table @param {Replay} replay @param {string} room */
function result(table, replay, room) {
  const winner = table.state.result?.winner;
  const record = { href: `api/rooms/${room}/record`, download: true };
  return h(
    "div.result",
    h(
      "div.laurels",
      h("img", { src: asset("art/harbour.svg"), alt: "" }),
      h("div.plaque", h("h2", winner && crest(winner), headline(table)), h("p", reason(table))),
    ),
    h("div.panel.final-score", scoreSheet(table)),
    h(
      "div.panel.afterwards",
      h("h2", t("end.chart")),
      scoreChart(table, replay.moments),
      h(
        "div.buttons",
        h("button.button", { onclick: () => replay.open() }, icon("eye"), t("end.replay")),
        h("a.button", record, icon("download"), t("end.record")),
        link(".button", "./", icon("home"), t("toHome")),
      ),
    ),
  );
}
