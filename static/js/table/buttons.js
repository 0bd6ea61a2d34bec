// The buttons of my turn. Each has a place of its own, which it keeps at every step, so that nothing else comes
// under a finger that is pressing it again.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { t } from "../text/table.js";
import { canDo, choice, lockOf, switchesBeforeHint } from "./choices.js";

/** @import { Table } from "./model.js" */

/** @param {Table} table */
export function turnButtons(table) {
  const { verbs, state, draft, pending, ui } = table;
  const isPlacing = state.step.type === "place" || draft.agent;
  const canBoost = state.legal.some((action) => "boost" in action && action.boost);
  const pass = choice(table, { type: "pass" });
  const endTurn = draft.agent ? null : choice(table, { type: "end_turn" });
  const undo = () => {
    if (!state.can_undo) return;
    ui.panel.close();
    verbs?.undo();
  };
  // Only marked as disabled, so that it keeps the focus when there is nothing left to undo.
  const undoProps = { onclick: undo, "aria-disabled": !state.can_undo, "aria-busy": pending === "undo" };
  const askForHint = () => {
    ui.panel.close();
    verbs?.hint?.();
  };
  const hintProps = { onclick: askForHint, "aria-busy": draft.hint === "asked" };
  return h(
    "div.turn-buttons",
    { class: { "with-hint": verbs?.hint } },
    h("button.button.undo", undoProps, icon("undo"), h("span", t("button.undo"))),
    verbs?.hint && h("button.button.ask-hint", hintProps, icon("hint"), h("span", t("button.hint"))),
    ((isPlacing && canBoost) || draft.boost) && !pass && toggle(table, "boost", "boosts"),
    canDo(table, "use_agent") && toggle(table, "agent", "agent"),
    pass && h("button.button.pass", pass, passLabel(table), lockOf(pass)),
    h(
      "button.button.end",
      endTurn ? { class: "primary", ...endTurn } : { disabled: true },
      t("button.endTurn"),
      lockOf(endTurn),
    ),
  );
}

/** @param {Table} table */
export const passLabel = ({ state }) => t(state.step.type === "chinatown" ? "button.done" : "button.pass");

/** @param {Table} table @param {"boost" | "agent"} name @param {string} symbol */
function toggle(table, name, symbol) {
  const { draft, ui } = table;
  const onclick = () => {
    draft[name] = !draft[name];
    ui.panel.close();
  };
  const isOn = Boolean(draft[name]);
  const isHinted = switchesBeforeHint(table)[0] === name;
  const props = { key: name, "data-toggle": name, "aria-pressed": isOn, "data-hinted": isHinted, onclick };
  return h("button.button", props, icon(symbol), h("span", t(`button.${name}`)), isOn && h("span.on", icon("check")));
}
