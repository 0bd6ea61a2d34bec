// Choosing a turn on a chart. A turn is narrower than a finger, so on a small screen a press only marks it.
import { icon } from "../lib/art.js";
import { tool } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { crest } from "../pieces/names.js";
import { when } from "./findings.js";
import { say } from "./words.js";

/** @import { Replay } from "../ending/replay.js" */
/** @import { Table } from "../table/model.js" */
/** @import { Turn } from "./timeline.js" */

export class TurnPicker {
  /** The `from` of the marked turn. */
  #marked = -1;
  #replay;

  /** @param {Replay} replay which shows the chosen turn */
  constructor(replay) {
    this.#replay = replay;
  }

  /** Props for a turn's stretch of the chart. @param {Table} table @param {Turn} turn */
  props({ isNarrow }, turn) {
    if (!isNarrow) return { onclick: () => this.#replay.open(turn.to) };
    return {
      class: { marked: turn.from === this.#marked },
      onclick: (/** @type {{ target: Element }} */ { target }) => {
        this.#mark(turn);
        target.closest(".panel")?.querySelector(".picker")?.scrollIntoView({ block: "nearest" });
      },
      // A finger belongs to what it touched first, unless that lets it slide on to the next.
      onpointerdown: (/** @type {PointerEvent & { target: Element }} */ { target, pointerId }) =>
        target.releasePointerCapture(pointerId),
      onpointerover: (/** @type {PointerEvent} */ { buttons, relatedTarget }) =>
        buttons && relatedTarget instanceof SVGElement && this.#mark(turn),
    };
  }

  /** Names the marked turn, shows it, and moves the mark. @param {Table} table @param {Turn[]} turns */
  controls({ isNarrow }, turns) {
    const index = turns.findIndex(({ from }) => from === this.#marked);
    const turn = turns[index];
    if (!isNarrow) return null;
    if (!turn) return h("p.picker.fine", say("chart.slide"));
    const step = (/** @type {number} */ by) => ({ onclick: () => this.#mark(turns[index + by] ?? turn) });
    return h(
      "div.picker",
      tool("back", say("previousTurn"), step(-1)),
      h("button.button", { onclick: () => this.#replay.open(turn.to) }, crest(turn.seat), when(turn), icon("eye")),
      tool("next", say("nextTurn"), step(1)),
    );
  }

  /** @param {Turn} turn */
  #mark({ from }) {
    this.#marked = from;
  }
}
