// The review's chart, in either of its two views.
import { h } from "../lib/dom.js";
import { scoreChart } from "./chart.js";
import { either } from "./either.js";
import { marginChart } from "./margin-chart.js";
import { TurnPicker } from "./picker.js";
import { say } from "./words.js";

/** @import { Seat } from "../../protocol" */
/** @import { Replay } from "../ending/replay.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "../table/model.js" */
/** @import { Reviewed } from "./findings.js" */
/** @import { Timeline } from "./timeline.js" */

export class Trend {
  /** @type {"foreseen" | "running"} */
  #chart = "foreseen";
  #picker;

  /** @param {Replay} replay */
  constructor(replay) {
    this.#picker = new TurnPicker(replay);
  }

  /**
   * @param {Table} table @param {Timeline} timeline
   * @param {{ start: number, turns: Reviewed[], seat: Seat, marks: Map<Reviewed, string> }} margins
   * @param {Child} [note]
   */
  view(table, timeline, margins, note) {
    const picker = this.#picker;
    const width = table.layout === "phone" ? 1 : 1.8;
    const chart =
      this.#chart === "running"
        ? scoreChart(table, timeline, picker, width)
        : marginChart(table, { ...margins, picker, width });
    const charts = either(say("chart.views"), /** @type {const} */ (["foreseen", "running"]), this.#chart, {
      label: (name) => say(`chart.${name}`),
      choose: (name) => (this.#chart = name),
    });
    return h(
      "section.panel.trend",
      h("div.trend-head", charts, !table.isNarrow && h("p.fine", say("chart.press"))),
      chart,
      note && h("p.luck", note),
    );
  }
}
