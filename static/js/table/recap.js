// The rival's last turn, for where the log is out of sight. It opens the log, and says so when it cannot show all.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { t } from "../text/table.js";
import { openLog } from "./header.js";
import { recapLines } from "./log.js";
import { actorOf } from "./model.js";

/** @import { Table } from "./model.js" */

/** @param {Table} table */
export function recap(table) {
  const lines = table.verbs && !table.state.result && recapLines(table);
  if (!lines) return null;
  const drawn = (/** @type {HTMLElement} */ button) => abridge(button, !table.isMyMove);
  return h(
    "button.recap",
    { class: actorOf(table.news) ?? table.near, onclick: () => openLog(table), "aria-haspopup": "dialog", drawn },
    h("span.lines", {}, lines),
    h("span.more", icon("log"), t("recap.more")),
  );
}

/**
 * Shows as many whole sentences as fit, the weightiest first.
 * @param {HTMLElement} button @param {boolean} isGoingOn in which case the latest of equals comes first
 */
function abridge(button, isGoingOn) {
  const text = /** @type {HTMLElement} */ (button.firstElementChild);
  const overflows = () => text.scrollHeight > text.clientHeight + 4;
  const sentences = /** @type {HTMLElement[]} */ ([...text.querySelectorAll("[data-weight]")]);
  button.removeAttribute("data-more");
  for (const sentence of sentences) sentence.hidden = false;
  if (!button.toggleAttribute("data-more", overflows())) return;
  if (isGoingOn) sentences.reverse();
  sentences.sort((a, b) => Number(b.dataset.weight) - Number(a.dataset.weight));
  for (const sentence of sentences) sentence.hidden = true;
  for (const sentence of sentences) {
    sentence.hidden = false;
    sentence.hidden = overflows();
  }
}
