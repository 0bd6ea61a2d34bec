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
  /** A turn that is going on is read at its end. @param {HTMLElement} button */
  const drawn = (button) => {
    const text = /** @type {HTMLElement} */ (button.firstElementChild);
    button.removeAttribute("data-more");
    button.toggleAttribute("data-more", text.scrollHeight > text.clientHeight + 4);
    text.scrollTop = table.isMyMove ? 0 : text.scrollHeight;
  };
  return h(
    "button.recap",
    { class: actorOf(table.news) ?? table.near, onclick: () => openLog(table), "aria-haspopup": "dialog", drawn },
    h("span.lines", {}, lines),
    h("span.more", icon("log"), t("recap.more")),
  );
}
