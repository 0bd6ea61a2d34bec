// The one message that the table has a place for: the reason for a hint, or else the room's notice.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { t } from "../text/table.js";
import { hintOf } from "./choices.js";

/** @param {import("./model.js").Table} table */
export function noticeView(table) {
  const { draft, extras } = table;
  // Picking something else drops the hint, and its reason is then no longer true.
  if (draft.why && hintOf(table))
    return h("div.table-notice.why", { role: "status" }, h("p", icon("hint"), draft.why(table)));
  if (!extras.notice) return null;
  const { text, buttons } = extras.notice;
  return h("div.table-notice", { key: text, role: "status" }, h("p", icon("hint"), text), h("div.buttons", buttons));
}

/**
 * A notice that stays until it is dismissed.
 * @param {string} text @param {() => void} dismiss @param {{ label: string, onclick: () => void }} [other]
 * @returns {import("./model.js").Notice}
 */
export function noticeToRead(text, dismiss, other) {
  const buttons = [
    other && h("button.tool", { onclick: other.onclick }, other.label),
    h("button.tool.strong", { onclick: dismiss }, t("gotIt")),
  ];
  return { text, buttons };
}
