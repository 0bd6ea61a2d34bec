// What the lesson adds to the table: the words for each step, the score sheet, and the way to try again.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { cardOf } from "../pieces/names.js";
import { prospect } from "../table/forecast.js";
import { promptBox, promptView } from "../table/prompt.js";
import { runningSheet } from "../table/score.js";
import { t } from "../text/table.js";
import { say, words } from "./words.js";

/** @import { Area, State, Topic } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Parts, Table } from "../table/model.js" */
/** @import { Lesson } from "./lesson.js" */
/** @import { Pointer } from "./pointer.js" */

const MY_SCORE = ".totals, .mat.red .total";
/** What a step's words are about, where that is not the thing to press. @type {Partial<Record<Topic, string>>} */
const SUBJECTS = {
  majority: MY_SCORE,
  blocked: '[data-spot="fishery"]',
  industry: MY_SCORE,
  undo: ".undo",
  round_end: ".round",
  customs: '[data-stock="red imports"]',
  goals: ".mat.red .progress",
};

/** @param {Table} table @param {Lesson} lesson @param {Pointer} pointer @param {Child} warning @returns {Parts} */
export function lessonParts(table, lesson, pointer, warning) {
  const { step, place, wanted } = lesson;
  const { topic, state, steps } = step;
  const progress = {
    value: place.step + 1,
    max: steps,
    "aria-label": say("progress", { step: place.step + 1, steps }),
  };
  const faith = wanted?.type === "take_church_card" && cardOf(table.set.church_cards, wanted.card).faith;
  const blanks = { ...figures(state), faith, ...(wanted?.type === "place" && forecast(table, wanted.area)) };
  const aside = h(
    "section.guide",
    {
      class: { floating: wanted },
      drawn: (/** @type {HTMLElement} */ guide) => pointer.point(guide, SUBJECTS[topic], wanted),
    },
    h("progress", progress),
    h("p", { "data-lesson": "text", role: "status" }, words(textKey(lesson), blanks)),
    // Elsewhere the prompt, which says so, is next to these words.
    !table.isNarrow && wanted?.type === "end_turn" && place.actions.length === 0 && h("p.then", say("thenEnd")),
    warning,
  );
  /** @param {"retry" | "scoring.next"} label @param {() => unknown} onclick */
  const button = (label, onclick) => h("button.button.primary", { "data-next": true, onclick }, say(label));
  if (state.result)
    return {
      aside,
      prompt: promptBox(
        table,
        t("gameOver"),
        null,
        button("retry", () => lesson.retry()),
      ),
    };
  if (topic !== "scoring") return { aside, prompt: promptView(table) };
  const prompt = promptBox(
    table,
    t("score.running"),
    null,
    button("scoring.next", () => lesson.next()),
  );
  return { aside, prompt, centre: h("div.panel.lesson-score", { tabindex: 0 }, runningSheet(table)) };
}

/** @param {Lesson} lesson */
function textKey({ step: { topic, state }, place, wanted }) {
  if (state.result) return "lost";
  if (topic !== "alone") return topic;
  const canEnd = state.legal.some(({ type }) => type === "end_turn");
  if (figures(state).behind < 0) return canEnd ? "alone.ahead" : "alone.nearly";
  if (wanted) return "alone.helped";
  return place.actions.length ? "alone.begun" : topic;
}

/** What the board says of an area, for the words that explain it. @param {Table} table @param {Area} area */
function forecast({ preview }, area) {
  const outlook = preview.areas?.[area]?.card?.[0];
  return outlook && { label: prospect(area, outlook), draw: outlook.draw, keep: outlook.keep };
}

/** For the blanks in the lesson's words. @param {State} state */
export function figures({ players: { red, blue }, rules }) {
  return {
    mine: red.score.total,
    theirs: blue.score.total,
    behind: blue.score.total - red.score.total,
    orders: red.score.orders,
    church: red.score.church,
    imports: red.stock.imports,
    cleared: red.stock.cleared,
    rounds: rules.rounds,
    majority: rules.majority_points,
    buildPower: rules.build_power,
    bonusPower: rules.bonus_powers[0],
    orderGoal: rules.goals.orders,
    technologyGoal: rules.goals.technologies,
    churchGoal: rules.goals.church_cards,
    gear: icon("industry"),
    star: icon("points"),
    bolt: icon("power"),
    crate: icon("imports"),
    boost: icon("boosts"),
    lock: icon("lock"),
    tea: icon("tea"),
    fish: icon("fish"),
    copper: icon("copper"),
  };
}
