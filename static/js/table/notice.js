// The one message that the table has a place for: the reason for a hint, or else the room's notice.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { t } from "../text/table.js";

/** @param {import("./model.js").Table} table */
export function noticeView(table) {
  const { draft, extras } = table;
  if (draft.why) return h("div.tip.why", { role: "status" }, h("p", icon("hint"), draft.why(table)));
  if (!extras.notice) return null;
  const { text, dismiss, other } = extras.notice;
  return h(
    "div.tip",
    { key: text, role: "note" },
    h("p", icon("hint"), text),
    h(
      "div.buttons",
      other && h("button.tool", { onclick: other.onclick }, other.label),
      h("button.tool.strong", { onclick: dismiss }, t("gotIt")),
    ),
  );
}
