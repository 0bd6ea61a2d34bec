// Whether the orders and technologies that can be used now would bring what a step's choices lack.
import { termsOf } from "../pieces/effects.js";
import { cardOf } from "../pieces/names.js";
import { contents } from "../pieces/tokens.js";
import { extrasOf, whyNotCard } from "./forecast.js";

/** @import { Action, Bundle, Refusal, Resource } from "../../protocol" */
/** @import { Table } from "./model.js" */

const OFFERINGS = /** @type {const} */ (["copper", "silk", "tea", "fish", "yen", "imports"]);

/** @param {Table} table */
export function hasRemedy(table) {
  const { state, near } = table;
  const gains = state.legal.flatMap((action) => [printedGain(table, action), extrasOf(table, action)?.gain]);
  const brought = (/** @type {Resource} */ kind) => gains.reduce((sum, gain) => sum + (gain?.[kind] ?? 0), 0);
  const { stock } = state.players[near];
  const kinds = OFFERINGS.filter((kind) => stock[kind] + brought(kind) > 0).length;
  return refusals(table).some((why) =>
    why?.code === "cannot_pay"
      ? contents(why.lacks).every(([kind, count]) => brought(kind) >= count)
      : why?.code === "too_few_kinds" && kinds >= why.needed,
  );
}

/** @param {Table} table @param {Action} action @returns {Bundle | undefined} */
function printedGain({ set }, action) {
  if (action.type === "complete_order") return cardOf(set.orders, action.card).gain;
  if (action.type !== "use_technology") return undefined;
  return termsOf(cardOf(set.technologies, action.card), action.option).gain;
}

/** Why each of this step's choices is out of reach. @param {Table} table @returns {(Refusal | undefined)[]} */
function refusals(table) {
  const { step, technologies, church_cards } = table.state;
  if (step.type === "laboratory" || step.type === "church")
    return (step.type === "church" ? church_cards : technologies).map((id) => (id ? whyNotCard(table, id) : undefined));
  const { rates, buildings, slots } = table.preview.why ?? {};
  return [rates, buildings, slots].flatMap((reasons) => Object.values(reasons ?? {}));
}
