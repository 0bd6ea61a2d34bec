// After the game: who won and why, and the ways on from there.
import { HOME, roomAddress } from "../lib/address.js";
import { asset, icon } from "../lib/art.js";
import { link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { listen } from "../lib/events.js";
import { currentAddress, navigate, returnTo } from "../lib/router.js";
import { rivalOf, SCORE_LINES } from "../pieces/names.js";
import { crest } from "../pieces/tokens.js";
import { Analysis } from "../review/analysis.js";
import { scoreChart } from "../review/chart.js";
import { coach } from "../review/coach.js";
import { Report } from "../review/report.js";
import { Retry } from "../review/retry.js";
import { dictionary, say } from "../review/words.js";
import { promptBox } from "../table/prompt.js";
import { scoreSheet } from "../table/score.js";
import { listOf } from "../text/language.js";
import { phrase, t } from "../text/table.js";
import { Replay } from "./replay.js";

/** @import { Model, Table } from "../table/model.js" */
/** @import { TableView } from "../table/table.js" */

const DECISIVE_LINES = 2;

/**
 * Returns the view of a finished game.
 * @param {{ room: string, view: TableView, source: () => Model, signal: AbortSignal }} options
 */
export async function prepareEnding({ room, view, source, signal }) {
  await dictionary.load();
  signal.throwIfAborted();
  const analysis = new Analysis(room, signal);
  const replay = new Replay(room, source, analysis, signal);
  const retry = new Retry(room);
  const report = new Report({ analysis, replay, retry });
  const loadWhatIsShown = () => {
    const { review, line } = currentAddress();
    return review || line ? report.load() : replay.load();
  };
  listen(window, "navigated", loadWhatIsShown, signal);
  loadWhatIsShown();
  // Whoever follows a link to a moment wants to know what is said of it.
  if (replay.isOpen) analysis.start();
  scrollTo(0, 0);

  const finished = () => ({ ...source(), showEntry: replay.openTurn });
  /** @param {Table} table */
  const parts = (table) => {
    if (!currentAddress().review) {
      const prompt = promptBox(table, headline(table), table.extras.note, table.extras.controls);
      return { prompt, centre: result(table, room, replay) };
    }
    const back = h("button.button", { onclick: () => returnTo(roomAddress(room)) }, icon("back"), t("replay.close"));
    return { prompt: promptBox({ ...table, extras: {} }, say("title"), null, back), centre: report.view(table) };
  };
  return () => {
    const { isOpen, timeline } = replay;
    if (!isOpen || !timeline) return view.draw(finished, parts);
    return view.draw(
      () => replay.model(timeline),
      (table) => ({
        prompt: replay.prompt(table, timeline, currentAddress().review ? say("toReview") : t("replay.close")),
        aside: coach(table, timeline, { analysis, replay, retry }),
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

/** @param {Table} table @param {string} room @param {Replay} replay */
function result(table, room, replay) {
  const openReview = () => navigate({ ...roomAddress(room), review: true });
  const winner = table.state.result?.winner;
  const record = { href: `api/rooms/${room}/record`, download: true };
  return h(
    "div.result",
    h(
      "div.laurels",
      h("img", { src: asset("art/harbour.svg"), alt: "" }),
      h("div.plaque", h("h2", winner && crest(winner), headline(table)), h("p", reason(table))),
      h("button.button.indigo.large.to-review", { onclick: openReview }, icon("hint"), say("open")),
    ),
    h("div.panel.final-score", scoreSheet(table)),
    h(
      "div.panel.afterwards",
      h("h2", t("end.chart")),
      scoreChart(table, replay.timeline, (turn) => replay.open(turn.to)),
      h(
        "div.buttons",
        h("button.button", { onclick: () => replay.open() }, icon("eye"), t("end.replay")),
        table.extras.otherRematches,
        h("a.button", record, icon("download"), t("end.record")),
        link(".button", HOME, icon("home"), t("toHome")),
      ),
    ),
  );
}
