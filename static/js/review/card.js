// A turn that the review picks out, as a card.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { contrast } from "./contrast.js";
import { verdict, when } from "./findings.js";
import { reasonText } from "./reasons.js";
import { say } from "./words.js";

/** @import { Table } from "../table/model.js" */
/** @import { Reviewed } from "./findings.js" */
/** @import { Parts } from "./report.js" */
/** @import { Timeline } from "./timeline.js" */

/**
 * @param {Table} table @param {Timeline} timeline @param {Reviewed} turn
 * @param {string | undefined} mark @param {Parts} parts
 */
export function turnCard(table, timeline, turn, mark, { replay, retry }) {
  const { seat, alternative, lead } = turn;
  if (!alternative) return null;
  const [played, other] = contrast(table, timeline, turn, alternative);
  const onclick = () => replay.open(turn.to, lead ? undefined : "better");
  return h(
    "article.panel.lesson",
    { key: turn.from, class: { best: lead } },
    h("h3", h("span.rank", { "aria-hidden": true }, mark), h("span", when(turn), h("strong", verdict(turn)))),
    h("p.why", reasonText(table, seat, alternative, lead ? "played" : "better")),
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
