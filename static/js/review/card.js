// A turn that the review picks out, as a card. A costly one is a question until it has had its answer.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { contrast, wholeTurn } from "./contrast.js";
import { recurrence, verdict, when } from "./findings.js";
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
export function turnCard(table, timeline, turn, mark, parts) {
  const contents = parts.questions.isUnanswered(turn) ? question : answer;
  return h(
    "article.panel.turn-card",
    { key: turn.from, class: { best: turn.lead } },
    h(
      "h3",
      h("span.rank", { "aria-hidden": true }, mark),
      h("span", when(turn), h("strong", verdict(turn), recurrence(turn))),
    ),
    contents(table, timeline, turn, parts),
  );
}

/** @param {Table} table @param {Timeline} timeline @param {Reviewed} turn @param {Parts} parts */
function question(table, timeline, turn, { questions }) {
  // It becomes "Show on the table", which keeps the focus.
  const tell = h("button.button", { onclick: () => questions.tell(turn) }, icon("eye"), say("question.answer"));
  const ask = h("button.button.primary", { key: "ask", onclick: () => questions.open(turn) }, say("question.open"));
  return [
    // The answer will be read out from here.
    h("p.why", { "aria-live": "polite" }),
    h("div.buttons", ask, tell),
    h("dl", h("dt", say("line.played")), h("dd", wholeTurn(table, timeline, turn))),
  ];
}

/** @param {Table} table @param {Timeline} timeline @param {Reviewed} turn @param {Parts} parts */
function answer(table, timeline, turn, { replay, questions, retry }) {
  const { seat, alternative, lead } = turn;
  if (!alternative) return null;
  const [played, other] = contrast(table, timeline, turn, alternative);
  const found = questions.outcomeOf(turn) === "found" && h("b.found", icon("check"), say("question.found"));
  const onclick = () => replay.open(turn.to, lead ? undefined : "better");
  return [
    h("p.why", { "aria-live": "polite" }, found, reasonText(table, seat, alternative, lead ? "played" : "better")),
    h("div.buttons", h("button.button", { onclick }, icon("eye"), say("show")), retry.button(table, turn)),
    h(
      "dl",
      h("dt", say("line.played")),
      h("dd", played),
      h("dt", say(lead ? "line.next" : "line.better")),
      h("dd", other),
    ),
  ];
}
