// The one line that says whose move it is and what is asked, with the buttons that go with it.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { areaName, crest, sentenceGap } from "../pieces/names.js";
import { powerCard } from "../pieces/tokens.js";
import { phrase, t } from "../text/table.js";
import { turnButtons } from "./buttons.js";
import { canDo } from "./choices.js";
import { withTerms } from "./explanation.js";
import { cardPrice } from "./forecast.js";
import { hintView } from "./hint.js";
import { skippedNote } from "./log.js";
import { hasRemedy } from "./remedy.js";

/** @import { Seat } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "./model.js" */

/** Whatever cannot be undone has a padlock. These get words as well; nobody expects to undo the end of a turn. */
const SURPRISES = /** @type {const} */ (["keep_order", "take_bonus", "upgrade"]);

/** @param {Table} table */
export function promptView(table) {
  const { state, isMyMove, names } = table;
  const { active, step } = state;
  if (!active || step.type === "over") return promptBox(table, t("gameOver"));
  if (isMyMove) {
    const line = [
      h("strong", {}, table.extras.turnLabel ?? t("yourTurn")),
      " ",
      h("span.asked", {}, question(table, active)),
    ];
    return promptBox(table, line, remark(table), turnButtons(table));
  }
  const line = [crest(active), phrase(`doing.${step.type}`, { name: h("bdi", names[active]) })];
  const { extras, verbs } = table;
  const skip = verbs?.skipAhead && h("button.button.skip-ahead", { onclick: verbs.skipAhead }, t("button.skipAhead"));
  const note = (!table.isNarrow && skippedNote(table)) || waitingNote(table);
  return promptBox(table, line, note, [extras.controls, skip]);
}

/** @param {Table} table @returns {Child} */
function waitingNote({ state, near, ahead, layout, extras: { note } }) {
  // On a phone the line would be taken from the board. There an area's sheet says it.
  if (!ahead || layout === "phone") return note;
  const { power } = state.players[near].power_cards[ahead.card];
  return [note && [note, sentenceGap()], t(ahead.isNextRound ? "ahead.noteNextRound" : "ahead.note", { power })];
}

/**
 * A broken connection takes the place of the note and the buttons.
 * @param {Table} table @param {Child} line @param {Child} [note] @param {Child} [controls]
 */
export function promptBox(table, line, note, controls) {
  const { state, verbs, isMyMove, pending } = table;
  const { trouble } = table.extras;
  const text = [h("p", {}, line), (trouble || note) && h("p.note", {}, trouble ? trouble.text : note)];
  const isInPlay = verbs && state.active && !trouble;
  return h(
    "div.prompt",
    { class: { mine: isMyMove, offline: trouble } },
    h("div.question", { id: "question", role: "status", tabindex: -1 }, isInPlay ? withTerms(table, text) : text),
    h("div.controls", {}, trouble ? trouble.control : controls),
    pending && h("p.stalled", { "aria-hidden": true }, t("stalled")),
  );
}

/** The engine waits at a step that I cannot afford while I have any free action. @param {Table} table */
const isOutOfReach = (table) =>
  canDo(table, "pass") &&
  table.state.legal.every(({ type }) => ["pass", "complete_order", "use_technology"].includes(type));

/** @param {Table} table @param {Seat} seat @returns {Child} */
function question(table, seat) {
  const { state, draft } = table;
  const { step } = state;
  if (draft.agent) return t("ask.agent");
  if (draft.church) return t("ask.offer", { count: cardPrice(table, draft.church.card) ?? 0 });
  if (isOutOfReach(table)) return t("ask.outOfReach");
  switch (step.type) {
    case "opening":
    case "port":
      return t("ask.keep", { count: step.keep });
    case "place": {
      const { power_cards, next_card } = state.players[seat];
      const { power, upgraded } = power_cards[next_card ?? 0];
      return phrase("ask.place", { card: powerCard(seat, power, { upgraded }) });
    }
    case "chinatown":
      return t("ask.chinatown", { count: step.trades });
    case "build":
      return t("ask.build", { area: areaName(step.area) });
    case "finish":
      if (canDo(table, "complete_order")) return t("ask.finishOrder");
      return t(canDo(table, "use_agent") ? "ask.finishAgent" : "ask.finish");
    case "laboratory":
    case "church":
    case "bonus":
    case "station":
    case "upgrade":
      return t(`ask.${step.type}`);
    default:
      return null;
  }
}

/** @param {Table} table @returns {Child} */
function remark(table) {
  const { hint } = table.draft;
  if (hint === "asked") return [icon("hint"), t("hint.thinking")];
  if (hint) return [icon("hint"), hintView(table, hint)];
  // A small screen has this in its recap.
  const skipped = !table.isNarrow && skippedNote(table);
  const caution = cautionOf(table);
  if (skipped) return [caution, h("span.skipped", {}, skipped)];
  const { step } = table.state;
  return caution || ((step.type === "laboratory" || step.type === "church") && t("powerNow", { power: step.power }));
}

/** What the player should know before they press. @param {Table} table @returns {Child} */
function cautionOf(table) {
  const { preview, state } = table;
  if (isOutOfReach(table) && hasRemedy(table)) return h("span", t("outOfReach"));
  const final = SURPRISES.find((type) => preview.final?.includes(type));
  if (final) return h("span.warning", icon("lock"), t(`final.${final}`));
  return state.step.type === "place" && preview.last_turn && h("span", t("lastTurn"));
}
