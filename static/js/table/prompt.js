// The one line that says whose move it is and what is asked, with the buttons that go with it.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { areaName, cardOf, technologyName } from "../pieces/names.js";
import { crest, exchange, powerCard } from "../pieces/tokens.js";
import { phrase, t } from "../text/language.js";
import { canDo, choice } from "./choices.js";

/** @import { Action, Seat } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "./model.js" */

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
    return promptBox(table, line, remark(table), buttons(table));
  }
  const line = [crest(active), phrase(`doing.${step.type}`, { name: h("bdi", names[active]) })];
  return promptBox(table, line, table.extras.note, table.extras.controls);
}

/**
 * A broken connection takes the place of the note and the buttons.
 * @param {Table} table @param {Child} line @param {Child} [note] @param {Child} [controls]
 */
export function promptBox({ extras: { trouble }, isMyMove }, line, note, controls) {
  return h(
    "div.prompt",
    { class: { mine: isMyMove, offline: trouble } },
    h(
      "div.question",
      { id: "question", role: "status", tabindex: -1 },
      h("p", {}, line),
      (trouble || note) && h("p.note", {}, trouble ? trouble.text : note),
    ),
    h("div.controls", {}, trouble ? trouble.control : controls),
  );
}

/** @param {Table} table @param {Seat} seat @returns {Child} */
function question(table, seat) {
  const { state, draft } = table;
  const { step } = state;
  if (draft.agent) return t("ask.agent");
  if (draft.church) return t("ask.offer", { count: table.preview.prices?.[draft.church.card] ?? 0 });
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
  const { draft, preview } = table;
  const { hint } = draft;
  if (hint === "asked") return [icon("hint"), t("hint.thinking")];
  if (hint)
    return [icon("hint"), hintText(table, hint), preview.final?.includes(hint.type) && [icon("lock"), t("final")]];
  const final = /** @type {const} */ (["keep_order", "take_bonus", "upgrade", "end_turn", "pass"]).find((type) =>
    preview.final?.includes(type),
  );
  if (final && !draft.agent) return [icon("lock"), t(`final.${final}`)];
  const { step } = table.state;
  if (step.type === "laboratory" || step.type === "church") return t("powerNow", { power: step.power });
  return step.type === "place" && preview.last_turn && t("lastTurn");
}

/** @param {Table} table @param {Action} hint */
function hintText({ set }, hint) {
  const rate = hint.type === "trade" && set.areas.chinatown.rates[hint.rate];
  const isTechnology = hint.type === "take_technology" || hint.type === "use_technology";
  const advice = phrase(`hint.${hint.type}`, {
    area: "area" in hint && areaName(hint.area),
    boost: "boost" in hint && hint.boost && t("hint.boost"),
    building: "building" in hint && t(`per.${hint.building}`),
    card: isTechnology && technologyName(cardOf(set.technologies, hint.card)),
    rate: rate && exchange(rate.pay, rate.gain),
  });
  return h("span", t("hint.label"), advice);
}

/** @param {Table} table */
function buttons(table) {
  const { verbs, state, draft } = table;
  const isPlacing = state.step.type === "place" || draft.agent;
  const canBoost = state.legal.some((action) => "boost" in action && action.boost);
  const endTurn = !draft.agent && choice(table, { type: "end_turn" });
  const undo = () => {
    table.ui.focus.followMove();
    verbs?.undo();
  };
  return [
    isPlacing && canBoost && toggle(table, "boost", icon("boosts"), t("button.boost")),
    canDo(table, "use_agent") && toggle(table, "agent", icon("agent"), t("button.agent")),
    verbs?.hint &&
      h("button.button.minor", { key: "hint", onclick: verbs.hint }, icon("hint"), h("span", t("button.hint"))),
    h(
      "button.button.minor",
      { key: "undo", disabled: !state.can_undo, onclick: undo },
      icon("undo"),
      h("span", t("button.undo")),
    ),
    passButton(table),
    endTurn && h("button.button.primary", { key: "end", ...endTurn }, t("button.endTurn")),
  ];
}

/** @param {Table} table */
function passButton(table) {
  const pass = choice(table, { type: "pass" });
  const label = table.state.step.type === "chinatown" ? "button.done" : "button.pass";
  return pass && h("button.button", { key: "pass", ...pass }, t(label));
}

/** @param {Table} table @param {"boost" | "agent"} flag @param {...Child} label */
function toggle({ draft }, flag, ...label) {
  const onclick = () => Object.assign(draft, { [flag]: !draft[flag], hint: undefined });
  return h("button.button", { key: flag, "data-toggle": flag, "aria-pressed": Boolean(draft[flag]), onclick }, label);
}
