// Lighting the things on the table that a legal action names, and taking that action when one is chosen.
import { askFirst } from "../lib/screen.js";
import { t } from "../text/language.js";
import { retireTip } from "./tips.js";

/** @import { Action } from "../../protocol" */
/** @import { Props } from "../lib/dom.js" */
/** @import { Table } from "./model.js" */

/** Names an action by the thing that it is chosen on, whatever its boost or offering. @param {Action} action */
function keyOf(action) {
  const { type, area, card, rate, slot, building } = /** @type {Record<string, unknown>} */ (action);
  return [type, area ?? card ?? rate ?? slot ?? building].join(":");
}

/** @param {Table} table @param {Action} action */
export const isOpen = ({ state, isMyMove }, action) =>
  isMyMove && state.legal.some((legal) => keyOf(legal) === keyOf(action));

/** @param {Table} table @param {Action["type"]} type */
export const canDo = ({ state }, type) => state.legal.some((legal) => legal.type === type);

/**
 * The props of a button that takes `action`, or null if that is not open now.
 * @param {Table} table @param {Action} action @param {() => void} [onclick] for a choice with more to it
 * @returns {Props | null}
 */
export function choice(table, action, onclick = () => take(table, action)) {
  if (!isOpen(table, action)) return null;
  const { hint } = table.draft;
  const hinted = typeof hint === "object" && keyOf(hint) === keyOf(action);
  return { "data-choice": keyOf(action), "data-hinted": hinted, onclick, drawn: hinted && revealOnce(table, hint) };
}

/** On a phone, the hinted thing may be far down the page. @param {Table} table @param {Action} hint */
const revealOnce = (table, hint) => (/** @type {Element} */ element) => {
  if (!table.ui.revealedHints.has(hint)) element.scrollIntoView({ block: "nearest" });
  table.ui.revealedHints.add(hint);
};

/** @param {Table} table @param {Action} action */
export function take(table, action) {
  const send = () => {
    // Another tab may have moved on while this one was asking.
    if (table.latest().seq !== table.seq) return;
    retireTip(table);
    table.ui.focus.followMove();
    table.verbs?.act(action);
  };
  if (table.latest().isBusy) return;
  const question = secondThought(table, action);
  if (question) askFirst(question, send);
  else send();
}

/** @param {Table} table @param {Action} action */
function secondThought(table, action) {
  if (action.type === "place" || action.type === "use_agent") {
    const outlooks = table.preview.areas?.[action.area]?.[action.type === "place" ? "card" : "agent"];
    const { draw, keep = 0 } = outlooks?.[Number(action.boost)] ?? {};
    if (draw) return { title: t("ask.port"), text: t("ask.portText", { count: draw, keep }), yes: t("ask.portYes") };
  }
  if (action.type === "end_turn" && table.preview.last_turn) {
    const unused = [
      canDo(table, "use_agent") && t("ask.agentLeft"),
      canDo(table, "complete_order") && t("ask.orderLeft"),
    ];
    const text = unused.filter(Boolean).join(" ");
    if (text) return { title: t("ask.lastTurn"), text, yes: t("ask.lastTurnYes") };
  }
  return null;
}
