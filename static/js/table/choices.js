// Lighting the things on the table that a legal action names, and taking that action when one is chosen.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { isRepeatedPress, isTouchPress } from "../lib/double-press.js";
import { askFirst } from "../lib/screen.js";
import { sentences } from "../pieces/names.js";
import { t } from "../text/table.js";
import { technologyUsed, upgradePrice } from "./forecast.js";

/** @import { Action } from "../../protocol" */
/** @import { Props } from "../lib/dom.js" */
/** @import { Table } from "./model.js" */

/** The kinds of action that may be past undoing, apart from the port's draw. */
const FINALS = /** @type {const} */ (["keep_order", "take_bonus", "upgrade", "end_turn", "pass"]);

/** Names an action by the thing that it is chosen on, whatever its boost, offering or option. @param {Action} action */
export function keyOf(action) {
  const { type, area, card, rate, slot, building } = /** @type {Record<string, unknown>} */ (action);
  return [type, area ?? card ?? rate ?? slot ?? building].join(":");
}

/** The legal ways to choose this thing. @param {Table} table @param {Action} action */
export const waysOf = ({ state, isMyMove }, action) =>
  isMyMove ? state.legal.filter((legal) => keyOf(legal) === keyOf(action)) : [];

/** @param {Table} table @param {Action} action */
export const isOpen = (table, action) => waysOf(table, action).length > 0;

/** @param {Table} table @param {Action["type"]} type */
export const canDo = ({ state }, type) => state.legal.some((legal) => legal.type === type);

/** Its type, if the action cannot be undone. @param {Table} table @param {Action} action */
export const finalOf = ({ preview }, action) =>
  FINALS.find((type) => type === action.type && preview.final?.includes(type));

/** @param {Table} table */
export const hintOf = ({ draft: { hint } }) => (typeof hint === "object" ? hint : undefined);

/** The switches that must be pressed before the hinted thing. @param {Table} table @returns {("agent" | "boost")[]} */
export function switchesBeforeHint(table) {
  const hint = hintOf(table);
  const { agent = false, boost = false } = table.draft;
  if (hint?.type === "end_turn") return agent ? ["agent"] : [];
  if (hint?.type !== "place" && hint?.type !== "use_agent") return [];
  const isWrong = { agent: agent !== (hint.type === "use_agent"), boost: boost !== hint.boost };
  return /** @type {const} */ (["agent", "boost"]).filter((name) => isWrong[name]);
}

/**
 * The props of a button that takes `action`, or null if that is not open now.
 * @param {Table} table @param {Action} action @param {() => void} [onclick] for a choice with more to it
 * @returns {Props | null}
 */
export function choice(table, action, onclick = () => take(table, action)) {
  if (!isOpen(table, action)) return null;
  const [hint, key, { pending }] = [hintOf(table), keyOf(action), table];
  const isHinted = hint !== undefined && keyOf(hint) === key && switchesBeforeHint(table).length === 0;
  const isFinal = Boolean(finalOf(table, action));
  return {
    "data-choice": key,
    // One Skip follows another, and on a shared device one player's upgrade follows the other's.
    "data-meaning": `${table.near} ${table.state.step.type} ${key}`,
    "data-hinted": isHinted,
    "data-final": isFinal,
    "aria-description": isFinal ? t("final") : undefined,
    "aria-busy": (typeof pending === "object" && keyOf(pending) === key) || undefined,
    onclick,
    drawn: isHinted && revealOnce(table, hint),
  };
}

/** The padlock on a choice that cannot be undone. @param {Props | null} lit from `choice` */
export const lockOf = (lit) => lit?.["data-final"] && h("span.lock", { title: t("final") }, icon("lock"));

/** A long row of cards scrolls. @param {Table} table @param {Action} hint */
const revealOnce = (table, hint) => (/** @type {Element} */ element) => {
  if (!table.ui.revealedHints.has(hint)) element.scrollIntoView({ block: "nearest", inline: "nearest" });
  table.ui.revealedHints.add(hint);
};

/** Takes an action, after a question if it may not be meant. @param {Table} table @param {Action} action */
export function take(table, action) {
  // A trade is meant to be pressed again and again, faster than the server answers.
  if (action.type === "trade") return send(table, action);
  if (table.latest().isBusy) return;
  const question = secondThought(table, action) ?? (isRepeatedPress() && doubt(table, action));
  if (question) askFirst(question, () => takeAsked(table, action));
  else takeAsked(table, action);
}

/** Takes an action that a sheet has put to the player, unless the game has moved on since. @param {Table} table @param {Action} action */
export function takeAsked(table, action) {
  if (table.latest().seq !== table.seq) return;
  table.ui.focus.followMove();
  send(table, action);
}

/** @param {Table} table @param {Action} action */
function send(table, action) {
  table.ui.panel.close();
  table.verbs?.act(action);
}

/** What cannot be undone may have come up under a pointer that was pressing something else. @param {Table} table @param {Action} action */
function doubt(table, action) {
  const type = finalOf(table, action);
  if (!type) return null;
  const text = sentences(action.type === "upgrade" ? upgradeText(table, action.slot) : "", t(`final.${type}`));
  return { title: t(`sure.${type}`), text, yes: t(`yes.${type}`) };
}

/** @param {Table} table @param {number} slot */
function upgradeText(table, slot) {
  const { power, upgraded } = table.set.power_cards[slot];
  return t("sure.upgradeText", { power, upgraded, count: upgradePrice(table, slot) });
}

/** The question that this action brings, however it is aimed. @param {Table} table @param {Action} action */
export function secondThought(table, action) {
  if (action.type === "place" || action.type === "use_agent") {
    const outlooks = table.preview.areas?.[action.area]?.[action.type === "place" ? "card" : "agent"];
    const { draw = 0, keep = 0 } = outlooks?.[Number(action.boost)] ?? {};
    const card = technologyUsed(table, action.area);
    const terms = keep < draw ? t("ask.portText", { count: draw, keep }) : t("ask.portAll", { count: draw });
    const text = sentences(terms, card && t("outlook.shares", { card }));
    if (draw) return { title: t("ask.port"), text, yes: t("ask.portYes") };
  }
  // As with any card that a finger would take.
  if (action.type === "upgrade" && isTouchPress()) return doubt(table, action);
  if (action.type === "end_turn" && table.preview.last_turn) {
    const unused = /** @type {const} */ (["use_agent", "complete_order", "use_technology"])
      .filter((type) => canDo(table, type))
      .map((type) => t(`unused.${type}`));
    if (unused.length) return { title: t("ask.lastTurn"), text: sentences(...unused), yes: t("ask.lastTurnYes") };
  }
  return null;
}
