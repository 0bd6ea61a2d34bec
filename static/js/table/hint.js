// A hint, as the presses that are still needed to make its move. It presses nothing itself.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { isTouchPress } from "../lib/double-press.js";
import { exchangeOf, terms } from "../pieces/effects.js";
import { areaName, cardOf, technologyName } from "../pieces/names.js";
import { exchange } from "../pieces/tokens.js";
import { phrase, t } from "../text/table.js";
import { passLabel } from "./buttons.js";
import { finalOf, secondThought, switchesBeforeHint } from "./choices.js";
import { optionOf } from "./reading.js";

/** @import { Action } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "./model.js" */

/** @param {Table} table @param {Action} hint */
export function hintView(table, hint) {
  const switches = switchesBeforeHint(table).map((name) => [
    named(t(`button.${name}`)),
    table.draft[name] && t("hint.off"),
  ]);
  const question = secondThought(table, hint);
  const presses = [...switches, ...pressesFor(table, hint), ...(question ? [named(question.yes)] : [])];
  const steps = presses.map((press, index) => [index > 0 && t("hint.then"), press]);
  const isFinal = finalOf(table, hint) || question;
  return h("span.advice", phrase("hint.press", { count: presses.length, steps }), isFinal && icon("lock", t("final")));
}

/** Something to press, by the words on it. @param {Child} label */
const named = (label) => h("b.press", phrase("hint.name", { label }));

/** @param {"order" | "trade" | "church_card" | "bonus" | "upgrade"} thing @param {Child} [detail] */
const marked = (thing, detail) => h("b.press.marked-one", t(`marked.${thing}`), detail);

/** By touch a card opens before it is played. @param {Extract<Action, { card: string }>["type"]} type */
const afterReading = (type) => (isTouchPress() ? [named(t(`yes.${type}`))] : []);

/** @param {Table} table @param {Action} hint @returns {Child[]} */
function pressesFor(table, hint) {
  const { set, draft } = table;
  switch (hint.type) {
    case "place":
    case "use_agent":
    case "place_station":
      return [named(areaName(hint.area))];
    case "keep_order":
    case "complete_order":
      return [marked("order"), ...afterReading(hint.type)];
    case "trade": {
      const { pay, gain } = set.areas.chinatown.rates[hint.rate];
      return [marked("trade", [" ", exchange(pay, gain)])];
    }
    case "take_technology":
      return [named(technologyName(cardOf(set.technologies, hint.card))), ...afterReading(hint.type)];
    case "use_technology": {
      const technology = cardOf(set.technologies, hint.card);
      const option = exchangeOf(technology)?.options?.[optionOf(hint) ?? 0];
      const answer = option ? [marked("trade", [" ", terms(option)])] : afterReading(hint.type);
      return [named(technologyName(technology)), ...answer];
    }
    case "take_church_card": {
      const offer = hint.offer.length ? [named(t("tray.offerButton"))] : afterReading(hint.type);
      return draft.church ? offer : [marked("church_card"), ...offer];
    }
    case "take_bonus":
      return [marked("bonus"), ...afterReading(hint.type)];
    case "build":
      return [named(t(`thing.${hint.building}`))];
    case "upgrade":
      return [marked("upgrade")];
    case "pass":
      return [named(passLabel(table))];
    case "end_turn":
      return [named(t("button.endTurn"))];
  }
}
