// Buttons joined into a switch, of which one is pressed.
import { h } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * @template T @param {string} title @param {readonly T[]} values @param {T} chosen
 * @param {{ label: (value: T) => Child, choose: (value: T) => unknown }} each
 */
export function either(title, values, chosen, { label, choose }) {
  const buttons = values.map((value) =>
    h("button.button", { "aria-pressed": value === chosen, onclick: () => choose(value) }, label(value)),
  );
  return h("div.either", { role: "group", "aria-label": title }, buttons);
}
