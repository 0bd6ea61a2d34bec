// Beside the replay: what the review says of the turn on show, and what can be done from it.
import { icon } from "../lib/art.js";
import { tool } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { scrolling } from "../lib/fit.js";
import { openLinkDialog } from "../share/link-panel.js";
import { narrate } from "../table/log.js";
import { errorText } from "../text/language.js";
import { either } from "./either.js";
import { outlook, recurrence, sideOf, verdict } from "./findings.js";
import { reasonText } from "./reasons.js";
import { say } from "./words.js";

/** @import { Replay } from "../ending/replay.js" */
/** @import { Address } from "../lib/address.js" */
/** @import { Timeline } from "./timeline.js" */
/** @import { Table } from "../table/model.js" */
/** @import { Analysis } from "./analysis.js" */
/** @import { Reviewed } from "./findings.js" */
/** @import { Questions } from "./questions.js" */
/** @import { Parts } from "./report.js" */

/** @param {Table} table @param {Timeline} timeline @param {Parts} parts */
export function coach(table, timeline, { analysis, replay, questions, retry }) {
  const { at } = replay;
  const turn = timeline.turnAt(at);
  const turns = analysis.turnsOf(timeline);
  const reviewed = turns.find(({ from }) => from === turn?.from);
  const origin = turn ?? (at ? timeline.turns.at(-1) : timeline.turns[0]);
  // A small screen has no log in view, so there the turn is told here.
  const story = table.isNarrow && at > 0 && h("p.step", narrate(table, table.news));
  const isAsked = reviewed && questions.isUnanswered(reviewed) && !replay.alternative;
  const said = reviewed && (isAsked ? question(table, reviewed, questions) : comment(table, reviewed));
  const after = reviewed
    ? !replay.alternative && aftermath(table, reviewed, turn === timeline.turns.at(-1))
    : progress(analysis);
  const remarks = reviewed?.alternative ? [said, story, after] : [story, said, after];
  const review = h("button.button.begin", { onclick: () => analysis.start() }, icon("hint"), say("title"));
  return h(
    "section.coach",
    { "aria-label": say("title") },
    h("div.remarks", { key: at, tabindex: 0, ...scrolling }, remarks),
    h(
      "div.buttons",
      reviewed ? lines(replay, reviewed, questions) : !analysis.review && !analysis.isAsking && review,
      origin && retry.button(table, origin, table.isNarrow ? "retry.short" : "retry"),
      tool("share", say("link.title"), { onclick: () => openLink(replay.address) }),
    ),
  );
}

/** @param {Table} table @param {Reviewed} turn */
function comment(table, turn) {
  const { seat, alternative, lead } = turn;
  if (!alternative) return h("p", say("sound"));
  const why = reasonText(table, seat, alternative, lead ? "played" : "better");
  return h("p", h("strong.verdict", { class: { best: lead } }, verdict(turn)), " ", why, recurrence(turn));
}

/** In place of a comment that would give the answer away. @param {Table} table @param {Reviewed} turn @param {Questions} questions */
function question({ isNarrow }, turn, questions) {
  const label = say(isNarrow ? "question.open.short" : "question.open");
  const ask = h("button.button", { onclick: () => questions.open(turn) }, icon("hint"), label);
  return h("p.unanswered", h("strong.verdict", verdict(turn)), ask);
}

/** What came of the turn as it was played. @param {Table} table @param {Reviewed} turn @param {boolean} isLast */
function aftermath(table, turn, isLast) {
  const luck = Math.round(sideOf(turn.seat) * turn.luck);
  // The last of the opening choices and of the upgrades turn up cards for both players.
  const isOwnLuck = turn.before.step.type !== "opening" && turn.before.step.type !== "upgrade";
  return [
    luck !== 0 && isOwnLuck && h("p", say(luck > 0 ? "luck.good" : "luck.bad", { count: Math.abs(luck) })),
    !isLast && h("p.fine", say("outlook.after", { outlook: outlook(table, turn) })),
  ];
}

/** @param {Analysis} analysis */
function progress({ error, isAsking }) {
  if (error) return h("p", errorText(error));
  return isAsking && h("p", say("starting"));
}

/** @param {Replay} replay @param {Reviewed} turn @param {Questions} questions */
function lines(replay, turn, questions) {
  const { alternative, lead, to } = turn;
  if (!alternative) return null;
  return either(say("line.title"), [false, true], Boolean(replay.alternative), {
    label: (isOther) => say(isOther ? (lead ? "line.next" : "line.better") : "line.played"),
    choose: (isOther) => {
      if (isOther) questions.tell(turn);
      replay.goTo(to, isOther ? "better" : undefined);
    },
  });
}

/** @param {Address} moment */
const openLink = (moment) =>
  openLinkDialog({ ...moment, review: undefined }, { title: say("link.title"), text: say("link.text") });
