// What a question adds to the table: what is asked, how the turn that was tried is judged, and the answer.
import { icon } from "../lib/art.js";
import { tool } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { scrolling } from "../lib/fit.js";
import { crest } from "../pieces/names.js";
import { promptBox, promptView } from "../table/prompt.js";
import { t } from "../text/table.js";
import { contrast, wholeTurn } from "./contrast.js";
import { when } from "./findings.js";
import { reasonText } from "./reasons.js";
import { say } from "./words.js";

/** @import { Judgement } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Parts, Table } from "../table/model.js" */
/** @import { Attempt } from "./attempt.js" */
/** @import { Questions } from "./questions.js" */
/** @import { Retry } from "./retry.js" */
/** @import { Timeline } from "./timeline.js" */

/**
 * @param {Table} table @param {Timeline} timeline @param {Attempt} attempt
 * @param {{ questions: Questions, retry: Retry }} parts @returns {Parts}
 */
export function questionParts(table, timeline, attempt, { questions, retry }) {
  const { turn, step, actions } = attempt;
  const { seat, alternative } = turn;
  const title = [crest(seat), when(turn)];
  const played = h("p", h("b", say("line.played"), t("colon")), wholeTurn(table, timeline, turn));
  const leave = tool("close", say("question.leave"), {
    key: "leave",
    class: "leave",
    onclick: () => questions.close(),
  });
  const answer = (/** @type {"question.answer" | "question.answer.short"} */ label) =>
    h("button.button", { key: "answer", onclick: () => questions.tell(turn) }, icon("eye"), say(label));

  if (questions.showsAnswer && alternative) {
    const [, better] = contrast(table, timeline, turn, alternative);
    const remarks = [
      !table.isNarrow && h("h2", title),
      h("p", h("b", say("line.better"), t("colon")), better),
      h("p.why", reasonText(table, seat, alternative, "better")),
      played,
    ];
    const line = [title, h("small.count", say("line.unplayed"))];
    return {
      prompt: promptBox(table, line, null, waysOn(table, attempt, questions, true)),
      aside: panel(".answered", remarks, leave),
    };
  }
  if (step?.judgement) {
    const { judgement, state } = step;
    const isGood = judgement.grade === "best";
    const line = h(
      "span.grade",
      { class: judgement.grade },
      isGood && icon("check"),
      say(`grade.${judgement.after_draw ? "found" : judgement.grade}`),
    );
    const playOn = state.active && retry.button(table, turn, "playOn", actions);
    return {
      prompt: promptBox(table, line, difference(judgement), waysOn(table, attempt, questions, isGood)),
      aside: panel(".judged", !table.isNarrow && [h("h2", title), played], [answer("question.answer"), playOn, leave]),
    };
  }
  const asked = h("p", h("b", say("question.lost", { count: Math.round(turn.loss) })), " ", say("question.ask"));
  const again = !table.isBusy && h("button.button", { onclick: () => attempt.load() }, say("tryAgain"));
  const restart = tool("undo", say("question.restart"), { key: "restart", onclick: () => attempt.restart() });
  // Undo stops at a hidden card.
  const isPastUndo = actions.length > 0 && !table.state.can_undo;
  return {
    prompt: step ? promptView(table) : promptBox(table, title, null, again),
    aside: table.isNarrow
      ? panel(".asking", [asked, played], [isPastUndo && restart, answer("question.answer.short"), leave])
      : panel(".asking", [h("h2", title), asked, played], [answer("question.answer"), isPastUndo && restart, leave]),
  };
}

/** @param {string} kind @param {Child} remarks @param {Child} buttons */
const panel = (kind, remarks, buttons) =>
  h(
    `section.coach.quiz${kind}`,
    { "aria-label": say("question.title") },
    remarks && h("div.remarks", { key: kind, tabindex: 0, ...scrolling }, remarks),
    h("div.buttons", buttons),
  );

/** @param {Table} table @param {Attempt} attempt @param {Questions} questions @param {boolean} isSettled */
function waysOn(table, attempt, questions, isSettled) {
  const next = questions.after(attempt.turn);
  const again = {
    class: { primary: !isSettled },
    onclick: () => questions.restart(attempt),
    "aria-busy": table.isBusy,
  };
  const onward = { class: { primary: isSettled }, onclick: () => (next ? questions.open(next) : questions.close()) };
  return [
    h("button.button", again, say("question.again")),
    h("button.button", onward, say(next ? "question.next" : "question.done")),
  ];
}

/** @param {Judgement} judgement */
function difference({ grade, gain, after_draw }) {
  if (after_draw) return say("grade.afterDraw", { count: Math.max(1, Math.round(after_draw)) });
  const count = Math.round(Math.abs(gain));
  if (grade === "no_better") return gain <= -1 ? say("grade.worse", { count }) : say("grade.same");
  return say(grade === "best" ? "grade.gain" : "grade.gainMore", { count: Math.max(1, count) });
}
