// The running scores, which open the sheet, and the slip that lists their parts as they arrive.
import { icon } from "../lib/art.js";
import { spoken } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { Timer } from "../lib/events.js";
import { crest, rivalOf, SEATS } from "../pieces/names.js";
import { amount } from "../pieces/tokens.js";
import { t } from "../text/table.js";
import { actorOf } from "./model.js";
import { MAJORITIES } from "./races.js";
import { openScore } from "./score.js";
import { PROVISIONAL, partsBetween, signed } from "./score-parts.js";

/** @import { Event, Seat, State } from "../../protocol" */
/** @import { Table } from "./model.js" */
/** @import { Part } from "./score-parts.js" */

/** How many parts are shown together: a phone has two lines in its bar. More follow on another page. */
const PAGE_PARTS = { phone: 2, tablet: 3, wide: 3 };
const PART_MS = 1250;

/** On a mat. @param {Table} table @param {Seat} seat */
export function scoreButton(table, seat) {
  const { total } = table.state.players[seat].score;
  const props = { onclick: () => openScore(table), title: t("score.title"), "aria-haspopup": "dialog" };
  return [
    h("button.total", props, amount("points", total), crowns(table, seat)),
    !table.isNarrow && table.ui.scoreSlip.view(seat),
  ];
}

/** In the bar of a phone or a tablet. @param {Table} table */
export function scoreTotals(table) {
  const { state, near, names, extras } = table;
  const totals = [near, rivalOf(near)].map((seat) => {
    const total = h("b", crest(seat), spoken(names[seat]), state.players[seat].score.total, crowns(table, seat));
    return h("span.tally", total, extras.clock?.(seat));
  });
  const props = { onclick: () => openScore(table), "aria-haspopup": "dialog" };
  return h("button.tool.totals", props, spoken(t("score.title")), totals);
}

/** A crown for each majority that the total includes for now. @param {Table} table @param {Seat} seat */
function crowns({ state: { players, result } }, seat) {
  const held = MAJORITIES.filter(({ line }) => !result && players[seat].score[line] > 0).map(({ line }) =>
    icon("crown", t("part.held", { line: t(`score.${line}`), points: players[seat].score[line] })),
  );
  return held.length > 0 && h("span.crowns.provisional", held);
}

export class ScoreSlip {
  /** The last position drawn. @type {{ entry?: Event[], state: State } | null} */
  #seen = null;
  /** What the parts on show are counted from. @type {State | undefined} */
  #base;
  /** @type {(Part & { seat: Seat })[]} */
  #parts = [];
  #pageParts = PAGE_PARTS.wide;
  #timer;
  #isCovered;

  /** @param {AbortSignal} signal @param {() => boolean} isCovered in which case its parts wait to be seen */
  constructor(signal, isCovered) {
    this.#isCovered = isCovered;
    this.#timer = new Timer(signal);
  }

  /** Call before each drawing. It compares positions, so an undo or a reconnection is told like a move. @param {Table} table */
  follow(table) {
    const { state, log, news, verbs, seat } = table;
    const [seen, entry] = [this.#seen, log.at(-1)];
    this.#seen = { entry, state };
    this.#pageParts = PAGE_PARTS[table.layout];
    if (!seen || seen.entry === entry) return;
    if (state.result) return this.#show(undefined, state);
    // A replay jumps about, and tells of the actions that it marks.
    if (!verbs) return this.#show(table.states?.[log.findIndex((events) => events.includes(news[0]))], state);
    if (!difference(seen.state, state).length) return;
    // The rival may act faster than I read, so their parts add up.
    const actor = actorOf(entry ?? []);
    const addsUp = this.#timer.isRunning && actor !== seat && actor === actorOf(seen.entry ?? []);
    this.#show(addsUp ? this.#base : seen.state, state);
  }

  /** The log says the same to screen readers. @param {Seat} [owner] whose parts, if not both players' */
  view(owner) {
    const rows = this.#parts
      .slice(0, this.#pageParts)
      .filter(({ seat }) => seat === (owner ?? seat))
      .map(({ seat, line, points }) => {
        const figure = h(
          "span.points",
          { class: { provisional: points > 0 && PROVISIONAL.includes(line) } },
          signed(points),
        );
        const props = { key: seat + line + points, class: { loss: points < 0 } };
        return h("li", props, !owner && crest(seat), figure, h("span", t(`score.${line}`)));
      });
    return rows.length > 0 && h("ul.score-slip", { "aria-hidden": true }, rows);
  }

  /** @param {State | undefined} base @param {State} state */
  #show(base, state) {
    this.#base = base;
    this.#parts = base ? difference(base, state) : [];
    this.#turnPageLater();
  }

  #turnPageLater() {
    if (!this.#parts.length) return this.#timer.stop();
    // A page that was covered for part of its time gets that time again.
    const wasCovered = this.#isCovered();
    this.#timer.start(this.#pageParts * PART_MS, () => {
      if (!wasCovered && !this.#isCovered()) this.#parts = this.#parts.slice(this.#pageParts);
      this.#turnPageLater();
    });
  }
}

/** Both players' parts, the largest first. @param {State} before @param {State} after */
const difference = (before, after) =>
  SEATS.flatMap((seat) =>
    partsBetween(before.players[seat].score, after.players[seat].score).map((part) => ({ seat, ...part })),
  ).sort((a, b) => Math.abs(b.points) - Math.abs(a.points));
