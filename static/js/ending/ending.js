// After the game: who won and why, and the ways on from there.
import { asset, icon } from "../lib/art.js";
import { link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { rivalOf, SCORE_LINES } from "../pieces/names.js";
import { crest } from "../pieces/tokens.js";
import { Analysis } from "../review/analysis.js";
import { scoreChart } from "../review/chart.js";
import { coach } from "../review/coach.js";
import { Report } from "../review/report.js";
import { Retry } from "../review/retry.js";
import { say } from "../review/words.js";
import { promptBox } from "../table/prompt.js";
import { scoreSheet } from "../table/score.js";
import { listOf, phrase, t } from "../text/language.js";
import { Replay } from "./replay.js";

/** @import { Model, Table } from "../table/model.js" */
/** @import { TableView } from "../table/table.js" */

const DECISIVE_LINES = 2;

/**
 * Returns the view of a finished game.
 * @param {{ room: string, view: TableView, source: () => Model, signal: AbortSignal }} options
 */
export function prepareEnding({ room, view, source, signal }) {
  const [replay, analysis, retry] = [
    new Replay(room, source, signal),
    new Analysis(room, signal),
    new Retry(room, signal),
  ];
  const report = new Report({ analysis, replay, retry });
  replay.load();
  scrollTo(0, 0);
  report.restore();
  const linked = location.hash.match(/^#at=(\d+)$/);
  if (linked) {
    replay.open(Number(linked[1]), "turn");
    analysis.start();
  }

  const finished = () => ({ ...source(), showEntry: replay.openTurn });
  /** @param {Table} table */
  const parts = (table) => {
    if (!report.isOpen) {
      const prompt = promptBox(table, headline(table), table.extras.note, table.extras.controls);
      return { prompt, centre: result(table, { room, replay, report }) };
    }
    const back = h("button.button", { onclick: () => report.close() }, icon("back"), t("replay.close"));
    return { prompt: promptBox({ ...table, extras: {} }, say("title"), null, back), centre: report.view(table) };
  };
  return () => {
    const { isOpen, timeline } = replay;
    if (!isOpen || !timeline) return view.draw(finished, parts);
    return view.draw(
      () => replay.model(timeline),
      (table) => ({
        prompt: replay.prompt(table, timeline, report.isOpen ? say("toReview") : t("replay.close")),
        aside: coach(table, timeline, { room, analysis, replay, retry }),
      }),
    );
  };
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

/** @param {Table} table @param {{ room: string, replay: Replay, report: Report }} parts */
function result(table, { room, replay, report }) {
  const winner = table.state.result?.winner;
  const record = { href: `api/rooms/${room}/record`, download: true };
  return h(
    "div.result",
    h(
      "div.laurels",
      h("img", { src: asset("art/harbour.svg"), alt: "" }),
      h("div.plaque", h("h2", winner && crest(winner), headline(table)), h("p", reason(table))),
      h("button.button.indigo.large.to-review", { onclick: () => report.open() }, icon("hint"), say("open")),
    ),
    h("div.panel.final-score", scoreSheet(table)),
    h(
      "div.panel.afterwards",
      h("h2", t("end.chart")),
      scoreChart(table, replay.timeline, (turn) => replay.open(turn.to, "turn")),
      h(
        "div.buttons",
        h("button.button", { onclick: () => replay.open() }, icon("eye"), t("end.replay")),
        table.extras.sameDeal,
        h("a.button", record, icon("download"), t("end.record")),
        link(".button", "./", icon("home"), t("toHome")),
      ),
    ),
  );
}
