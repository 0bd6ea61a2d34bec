// Looking back at a game: its replay and, once it is over, the result and the ways on from there.
import { HOME, roomAddress } from "../lib/address.js";
import { asset, icon } from "../lib/art.js";
import { link, spoken } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { listen } from "../lib/events.js";
import { Pending } from "../lib/pending.js";
import { currentAddress, navigate, returnTo } from "../lib/router.js";
import { fetchRecord } from "../net/api.js";
import { crest, rivalOf, SCORE_LINES, signature } from "../pieces/names.js";
import { Analysis } from "../review/analysis.js";
import { scoreChart } from "../review/chart.js";
import { coach } from "../review/coach.js";
import { TurnPicker } from "../review/picker.js";
import { questionParts } from "../review/question.js";
import { Questions } from "../review/questions.js";
import { Report } from "../review/report.js";
import { Retry } from "../review/retry.js";
import { dictionary, say } from "../review/words.js";
import { saveFile } from "../share/file.js";
import { promptBox } from "../table/prompt.js";
import { scoreSheet } from "../table/score.js";
import { subtotal } from "../table/score-parts.js";
import { t } from "../text/table.js";
import { Count } from "./count.js";
import { Replay } from "./replay.js";
import { headline, reason } from "./verdict.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "../table/model.js" */
/** @import { TableView } from "../table/table.js" */
/** @import { Source } from "./replay.js" */

const pending = new Pending();

/**
 * @param {Omit<Source, "play"> & { view: TableView, signal: AbortSignal }} options
 * @returns {Promise<{ replay: Replay, update: () => void, view: () => Child }>} call `update` when the game has changed
 */
export async function prepareEnding({ room, view, present, past, signal }) {
  await dictionary.load();
  signal.throwIfAborted();
  const analysis = new Analysis(room, signal);
  /** @type {Source} */
  const source = { room, present, past, play: (model, events) => view.play(model, events) };
  const replay = new Replay(source, analysis, signal);
  const questions = new Questions(source, { analysis, replay }, signal);
  const reviewing = { analysis, replay, questions, retry: new Retry(room, present) };
  const report = new Report(reviewing);
  const count = new Count(room, signal);
  const picker = new TurnPicker(replay);
  const isOver = () => Boolean(past().states.at(-1)?.result);

  const loadWhatIsShown = async () => {
    const { review, line } = currentAddress();
    if (isOver()) return review || line ? report.load() : replay.load();
    // A game in play must not be left behind a replay that cannot be shown.
    if (replay.isOpen && !(await replay.load()) && replay.isOpen && !replay.timeline) replay.close();
  };
  let loadedFor = past().log;
  const update = () => {
    if (loadedFor !== past().log) loadWhatIsShown();
    loadedFor = past().log;
  };
  listen(window, "navigated", loadWhatIsShown, signal);
  loadWhatIsShown();
  // Whoever follows a link to a moment wants to know what is said of it.
  if (replay.isOpen && isOver()) analysis.start();
  scrollTo(0, 0);

  const finished = () => ({ ...present(), showEntry: replay.openTurn });
  /** @param {Table} table */
  const parts = (table) => {
    if (currentAddress().review) {
      const back = h("button.button", { onclick: () => returnTo(roomAddress(room)) }, icon("back"), t("replay.close"));
      return { prompt: promptBox({ ...table, extras: {} }, say("title"), null, back), centre: report.view(table) };
    }
    if (!replay.isOpen) count.begin(table.state);
    // The review is worked out while the result is read. A spectator's waits to be asked for.
    if (table.seat) analysis.startUnasked();
    const { note, controls } = table.extras;
    // The plaque shows who won, and the prompt tells screen readers.
    const prompt = count.isRunning
      ? promptBox(table, t("end.counting"))
      : promptBox(table, spoken(headline(table)), note, controls);
    return { prompt, centre: result(table, room, { replay, count, picker }) };
  };
  /** What closing the replay leads to. */
  const back = () => {
    if (isOver()) return { label: currentAddress().review ? say("toReview") : t("replay.close") };
    const { state, seat } = present();
    const calls = state.active === seat;
    return { label: t(calls ? "replay.toMyTurn" : "replay.toGame"), calls };
  };
  const draw = () => {
    const { isOpen, timeline } = replay;
    const attempt = questions.current();
    if (attempt && timeline)
      return view.draw(
        () => questions.model(attempt, timeline),
        (table) => questionParts(table, timeline, attempt, reviewing),
      );
    if (!isOpen || !timeline) return isOver() ? view.draw(finished, parts) : view.draw(present);
    return view.draw(
      () => replay.model(timeline),
      (table) => ({
        prompt: replay.prompt(table, timeline, back()),
        aside: isOver() ? coach(table, timeline, reviewing) : replay.story(table),
      }),
    );
  };
  return { replay, update, view: draw };
}

/** Both totals so far, and the line that has just been added. @param {Table} table @param {Count} count */
function running({ state, near, names }, count) {
  const [line] = SCORE_LINES[count.lines - 1] ?? [];
  const sums = [near, rivalOf(near)].map((seat) => {
    const total = subtotal(state.players[seat].score, count.lines);
    const added = line ? `+${state.players[seat].score[line]}` : "\u00a0";
    return h("span", signature(seat, names[seat]), h("b.sum", { key: total }, total), added);
  });
  return [h("div.sums", sums), h("p", h("b", line ? t(`score.${line}`) : t("gameOver")))];
}

/** @param {Table} table @param {string} room @param {{ replay: Replay, count: Count, picker: TurnPicker }} parts */
function result(table, room, { replay, count, picker }) {
  const openReview = () => navigate({ ...roomAddress(room), review: true });
  const winner = table.state.result?.winner;
  const record = pending.button("record", () => fetchRecord(room), saveFile);
  const verdict = () => [h("h2", winner && crest(winner), headline(table)), h("p", reason(table, replay.timeline))];
  return h(
    "div.result",
    { class: { counting: count.isRunning } },
    h(
      "div.laurels",
      h("img", { src: asset("art/harbour.svg"), alt: "" }),
      h("div.plaque", count.isRunning ? running(table, count) : verdict()),
      count.isRunning
        ? h("button.button.large.to-review", { onclick: count.finish }, icon("next_turn"), t("end.skipCount"))
        : h("button.button.indigo.large.to-review", { onclick: openReview }, icon("hint"), say("open")),
    ),
    h("div.panel.final-score", { tabindex: table.isNarrow ? undefined : 0 }, scoreSheet(table, count.lines)),
    h(
      "div.panel.afterwards",
      h("h2", t("end.chart")),
      scoreChart(table, replay.timeline, picker),
      h(
        "div.buttons",
        h("button.button", { onclick: () => replay.open() }, icon("eye"), t("end.replay")),
        table.extras.otherRematches,
      ),
      h(
        "div.quiet-tools",
        h("button.tool", record, icon("download"), t("end.record")),
        link(".tool", HOME, icon("home"), t("toHome")),
      ),
    ),
  );
}
