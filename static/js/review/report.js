// The review's page: the chart, luck and play, and the turns that mattered most.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { savedScroll, saveScroll } from "../lib/router.js";
import { rivalOf } from "../pieces/names.js";
import { signature } from "../pieces/tokens.js";
import { errorText } from "../text/language.js";
import { scoreChart } from "./chart.js";
import { contrast } from "./contrast.js";
import { highlights, ledger, reviewedTurns, verdict, when } from "./findings.js";
import { marginChart } from "./margin-chart.js";
import { reasonText } from "./reasons.js";
import { say, words } from "./words.js";

/** @import { Review, Seat } from "../../protocol" */
/** @import { Replay } from "../ending/replay.js" */
/** @import { Timeline, Turn } from "./timeline.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "../table/model.js" */
/** @import { Analysis } from "./analysis.js" */
/** @import { Reviewed } from "./findings.js" */
/** @import { Retry } from "./retry.js" */

export class Report {
  /** @type {"foreseen" | "running"} */
  #chart = "foreseen";
  /** Whose turns are listed, if not the viewer's. @type {Seat | null} */
  #seat = null;
  #parts;

  /** @param {{ analysis: Analysis, replay: Replay, retry: Retry }} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /** Asks for what it is drawn from, unless that is there. */
  load() {
    this.#parts.analysis.start();
    this.#parts.replay.load();
  }

  /** @param {Table} table */
  view(table) {
    const { analysis, replay } = this.#parts;
    const { review } = analysis;
    if (!review || !replay.timeline)
      return h(
        "div.review.unready",
        waiting(analysis, () => this.load()),
      );
    if (!review.turns.length) return h("div.review.unready", h("p.panel", say("empty")));
    // Coming back from the table finds the page where it was left.
    const props = {
      onscroll: (/** @type {{ target: Element }} */ { target }) => saveScroll(target.scrollTop),
      drawn: (/** @type {Element} */ page) => page.scrollTop || page.scrollTo({ top: savedScroll() }),
    };
    return h("div.review", props, this.#contents(table, replay.timeline, review));
  }

  /** @param {Table} table @param {Timeline} timeline @param {Review} review */
  #contents(table, timeline, review) {
    const seat = this.#seat ?? table.near;
    const all = reviewedTurns(timeline, review);
    // In a game that was taken up from another, the earlier turns were that one's.
    const resumedAt = table.extras.resumedAt ?? 0;
    const turns = all.filter(({ to }) => to > resumedAt);
    const start = all.findLast(({ to }) => to <= resumedAt)?.expected ?? review.start;
    const { costliest, best } = highlights(turns, seat);
    const marks = new Map(costliest.map((turn, index) => [turn, `${index + 1}`]));
    if (best) marks.set(best, "★");

    const show = (/** @type {Turn} */ turn) => this.#parts.replay.open(turn.to);
    const width = table.layout === "phone" ? 1 : 1.8;
    const chart =
      this.#chart === "running"
        ? scoreChart(table, timeline, show, width)
        : marginChart(table, { start: review.start, turns: all, seat, marks, show, width });
    const charts = choice(say("chart.views"), /** @type {const} */ (["foreseen", "running"]), this.#chart, {
      label: (name) => say(`chart.${name}`),
      choose: (name) => (this.#chart = name),
    });
    const seats = choice(say("whose"), [table.near, rivalOf(table.near)], seat, {
      label: (each) => signature(each, table.names[each]),
      choose: (each) => (this.#seat = each),
    });
    const card = (/** @type {Reviewed} */ turn) => this.#card(table, timeline, turn, marks.get(turn));
    const labels = {
      start: resumedAt ? "resumed" : "deal",
      end: review.cut_short === undefined ? "result" : "cutShort",
    };
    return [
      h("section.panel.trend", h("div.trend-head", charts, h("p.fine", say("chart.press"))), chart),
      h("section.panel.ledger", seats, ledgerView(table, start, turns, seat, /** @type {Labels} */ (labels))),
      h(
        "section.lessons.costly",
        h("h2", say("costliest")),
        costliest.length ? h("div", costliest.map(card)) : h("p.panel", say("flawless")),
      ),
      best && h("section.lessons", h("h2", say("best")), h("div", card(best))),
    ];
  }

  /** @param {Table} table @param {Timeline} timeline @param {Reviewed} turn @param {string} [mark] */
  #card(table, timeline, turn, mark) {
    const { seat, alternative, lead } = turn;
    if (!alternative) return null;
    const { replay, retry } = this.#parts;
    const [played, other] = contrast(table, timeline, turn, alternative);
    const onclick = () => replay.open(turn.to, lead ? undefined : "better");
    return h(
      "article.panel.lesson",
      { key: turn.from, class: { best: lead } },
      h("h3", h("span.rank", { "aria-hidden": true }, mark), h("span", when(turn), h("strong", verdict(turn)))),
      h("p.why", reasonText(table, seat, alternative.reasons, lead ? "played" : "better")),
      h("div.buttons", h("button.button", { onclick }, icon("eye"), say("show")), retry.button(table, turn)),
      h(
        "dl",
        h("dt", say("line.played")),
        h("dd", played),
        h("dt", say(lead ? "line.next" : "line.better")),
        h("dd", other),
      ),
    );
  }
}

/** @typedef {{ start: "deal" | "resumed", end: "result" | "cutShort" }} Labels */

/** @param {Table} table @param {number} start @param {Reviewed[]} turns @param {Seat} seat @param {Labels} labels */
function ledgerView({ names }, start, turns, seat, labels) {
  const { deal, draws, play, result } = ledger(start, turns, seat);
  /** @param {Child} label @param {Child} value @param {string} [selector] */
  const row = (label, value, selector = "") => h(`tr${selector}`, h("th", { scope: "row" }, label), h("td", value));
  const given = [seat, rivalOf(seat)].map((each) => {
    const points = turns.reduce((sum, turn) => sum + (turn.seat === each ? turn.loss : 0), 0);
    return row(signature(each, names[each]), `${Math.round(points)}`);
  });
  const parts = [
    row(say(`ledger.${labels.start}`), signed(deal)),
    row(say("ledger.draws"), signed(draws)),
    row(say("ledger.play"), signed(play)),
    row(words(`ledger.${labels.end}`, { name: h("bdi", names[seat]) }), signed(result), ".sum"),
  ];
  return [
    h("table.parts", h("caption", say("ledger.title")), h("tbody", parts)),
    h("table", h("caption", say("ledger.lost")), h("tbody", given)),
  ];
}

/** @param {number} points */
const signed = (points) => `${points > 0 ? "+" : points < 0 ? "−" : ""}${Math.abs(points)}`;

/**
 * Buttons of which one is pressed.
 * @template T @param {string} title @param {readonly T[]} values @param {T} chosen
 * @param {{ label: (value: T) => Child, choose: (value: T) => unknown }} each
 */
export function choice(title, values, chosen, { label, choose }) {
  const buttons = values.map((value) =>
    h("button.button", { "aria-pressed": value === chosen, onclick: () => choose(value) }, label(value)),
  );
  return h("div.either", { role: "group", "aria-label": title }, buttons);
}

/** How far the server has come, or why it does not. @param {Analysis} analysis @param {() => void} again */
function waiting({ progress, error, isAsking }, again) {
  const text = progress ? say("working", progress) : say("starting");
  const bar = h("progress", {
    "aria-label": say("starting"),
    ...(progress && { max: progress.total, value: progress.done }),
  });
  return h(
    "div.panel.working",
    error ? h("p", { role: "alert" }, errorText(error)) : h("p", text),
    isAsking ? bar : h("button.button", { onclick: again }, say("tryAgain")),
  );
}
