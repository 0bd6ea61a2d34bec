// The review's page: the takeaway, the turns that mattered most, then the chart and luck.
import { h } from "../lib/dom.js";
import { savedScroll, saveScroll } from "../lib/router.js";
import { rivalOf, signature } from "../pieces/names.js";
import { turnCard } from "./card.js";
import { either } from "./either.js";
import { highlights, playedHere } from "./findings.js";
import { levelLine } from "./level-line.js";
import { luckText } from "./luck.js";
import { takeaway } from "./takeaway.js";
import { Trend } from "./trend.js";
import { waiting } from "./waiting.js";
import { say } from "./words.js";

/** @import { Review, Seat } from "../../protocol" */
/** @import { Replay } from "../ending/replay.js" */
/** @import { Timeline } from "./timeline.js" */
/** @import { Table } from "../table/model.js" */
/** @import { Analysis } from "./analysis.js" */
/** @import { Reviewed } from "./findings.js" */
/** @import { Questions } from "./questions.js" */
/** @import { Retry } from "./retry.js" */
/** @typedef {{ analysis: Analysis, replay: Replay, questions: Questions, retry: Retry }} Parts */

export class Report {
  /** Whose game is told, if not the viewer's. @type {Seat | null} */
  #seat = null;
  #parts;
  #trend;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    this.#trend = new Trend(parts.replay);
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
    if (!review || !replay.timeline) return h("div.review.unready", this.#soFar(table));
    if (!review.turns.length) return h("div.review.unready", h("p.panel", say("empty")));
    // Coming back from the table finds the page where it was left.
    const props = {
      onscroll: (/** @type {{ target: Element }} */ { target }) => saveScroll(target.scrollTop),
      drawn: (/** @type {Element} */ page) => page.scrollTop || page.scrollTo({ top: savedScroll() }),
    };
    return h("div.review", props, this.#contents(table, replay.timeline, review));
  }

  /** The chart grows as the turns come. What ranks them waits for the last. @param {Table} table */
  #soFar(table) {
    const { analysis, replay } = this.#parts;
    const turns = replay.timeline ? analysis.turnsOf(replay.timeline) : [];
    const margins = { start: turns[0]?.expected ?? 0, turns, seat: table.near, marks: new Map() };
    return [waiting(analysis, () => this.load()), replay.timeline && this.#trend.view(table, replay.timeline, margins)];
  }

  /** @param {Table} table @param {Timeline} timeline @param {Review} review */
  #contents(table, timeline, review) {
    const seat = this.#seat ?? table.near;
    const all = this.#parts.analysis.turnsOf(timeline);
    const turns = playedHere(all, table.extras);
    const { costliest, best } = highlights(turns, seat);
    const marks = new Map(costliest.map((turn, index) => [turn, `${index + 1}`]));
    if (best) marks.set(best, "★");

    const seats = either(say("whose"), [table.near, rivalOf(table.near)], seat, {
      label: (each) => signature(each, table.names[each]),
      choose: (each) => (this.#seat = each),
    });
    const card = (/** @type {Reviewed} */ turn) => turnCard(table, timeline, turn, marks.get(turn), this.#parts);
    const margins = { start: review.start, turns: all, seat, marks };
    return [
      h(
        "section.panel.takeaway",
        h("div.takeaway-head", h("h2", say("takeaway.title")), seats),
        review.takeaways && takeaway(table, review.takeaways[seat], seat, costliest),
        levelLine(table, review, seat),
      ),
      h(
        "section.turn-cards.costly",
        h("h2", say("costliest")),
        costliest.length ? h("div", costliest.map(card)) : h("p.panel", say("flawless")),
      ),
      best && h("section.turn-cards", h("h2", say("best")), h("div", card(best))),
      this.#trend.view(table, timeline, margins, luckText(table, review, turns)),
    ];
  }
}
