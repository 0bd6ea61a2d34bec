// First-game tips: each is shown when its moment first comes, until it is dismissed or acted on.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { t } from "../text/table.js";

/** @import { Step } from "../../protocol" */
/** @import { Notice, Table } from "./model.js" */
/** @typedef {Exclude<Step["type"], "over"> | "order" | "agent" | "exchange" | "boost"} Tip */

export const areTipsOn = () => recall("tips", true);

export function toggleTips() {
  remember("tips", !areTipsOn());
  remember("tipsSeen", null);
}

const seenTips = () => recall("tipsSeen", /** @type {Tip[]} */ ([]));

/** @param {Table} table @returns {Tip | undefined} */
function currentTip({ state: { step, legal }, isMyMove }) {
  if (!isMyMove || step.type === "over" || !areTipsOn()) return undefined;
  /** @type {Tip[]} */
  const due = [step.type];
  if (legal.some(({ type }) => type === "complete_order")) due.push("order");
  if (legal.some(({ type }) => type === "use_agent")) due.push("agent");
  if (legal.some(({ type }) => type === "use_technology")) due.push("exchange");
  if (legal.some((action) => action.type === "place" && action.boost)) due.push("boost");
  const seen = seenTips();
  return due.find((tip) => !seen.includes(tip));
}

/** @param {Table} table */
export function retireTip(table) {
  const tip = currentTip(table);
  if (tip) remember("tipsSeen", [...seenTips(), tip]);
}

/** @param {Table} table */
export function tipView(table) {
  const { draft, extras } = table;
  const { notice } = extras;
  if (draft.why) return h("div.tip.why", { role: "status" }, h("p", icon("hint"), draft.why(table)));
  if (notice) return note(notice.text, notice.dismiss, notice.other);
  // A phone has room for one piece of advice.
  const tip = table.layout === "phone" && table.draft.hint ? undefined : currentTip(table);
  // On a phone the menu switches tips off, and the room goes to the board.
  const other = table.layout === "phone" ? undefined : { label: t("tip.noMore"), onclick: toggleTips };
  return tip && note(t(`tip.${tip}`), () => retireTip(table), other);
}

/** @param {string} text @param {() => void} dismiss @param {Notice["other"]} [other] */
const note = (text, dismiss, other) =>
  h(
    "div.tip",
    { key: text, role: "note" },
    h("p", icon("hint"), text),
    h(
      "div.buttons",
      other && h("button.tool", { onclick: other.onclick }, other.label),
      h("button.tool.strong", { onclick: dismiss }, t("gotIt")),
    ),
  );
