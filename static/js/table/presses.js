// What outlasts a move: presses that were made while the server was answering it, and the switches.

/** @import { State } from "../../protocol" */
/** @import { Press } from "./model.js" */

/** @param {Press} press */
const kindOf = (press) => (press === "undo" ? press : press.type);

/** Trades and Undo are meant to repeat. @param {Press} press @param {Press} sent */
export const repeats = (press, sent) => ["undo", "trade"].includes(kindOf(press)) && kindOf(press) === kindOf(sent);

/** Whether what was pressed is still where it was. @param {Press | null | undefined} press @param {State} state after it */
export const staysPut = (press, state) =>
  press === "undo" || (press?.type === "trade" && state.step.type === "chinatown");

/** @param {Press} press @param {State} state */
export const isPossible = (press, { legal, can_undo }) =>
  press === "undo" ? can_undo : legal.some((action) => JSON.stringify(action) === JSON.stringify(press));

/** A switch stays on for as long as there is something to use it for. @param {import("./model.js").Draft} draft @param {State} state */
export const usableSwitches = ({ agent, boost }, { legal }) => ({
  agent: agent && legal.some(({ type }) => type === "use_agent"),
  boost: boost && legal.some((action) => "boost" in action && action.boost),
});
