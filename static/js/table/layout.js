// The table's two arrangements: all in view on a wide screen; on a narrow one a scrolling column between
// my pinned stock and the prompt.
import { spoken } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { rivalOf } from "../pieces/names.js";
import { t } from "../text/language.js";
import { board } from "./board.js";
import { roundTracker, tools } from "./header.js";
import { logView } from "./log.js";
import { market } from "./market.js";
import { mat, myOrders, stock } from "./mat.js";
import { recap } from "./recap.js";
import { tipView } from "./tips.js";
import { tray } from "./tray.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "./model.js" */
/** @typedef {{ prompt: Child, centre?: Child }} Parts that a finished game fills in its own way */

/** @param {Table} table @param {Parts} parts */
export function layout(table, parts) {
  const { seq, isBusy, isNarrow, ui } = table;
  const props = {
    class: isNarrow ? "narrow" : "wide",
    "data-seq": seq,
    "aria-busy": isBusy,
    drawn: () => ui.focus.keep(isBusy),
  };
  return h("div.table", props, isNarrow ? narrow(table, parts) : wide(table, parts));
}

const heading = () => h("h1", spoken(t("title")));

/** @param {Table} table @param {Parts} parts */
function wide(table, { prompt, centre }) {
  const { near } = table;
  return [
    h("header.bar", heading(), roundTracker(table), prompt, tools(table)),
    h("main", centre ?? [mat(table, rivalOf(near)), board(table, tray(table)), market(table), mat(table, near)]),
    h(
      "aside.side",
      tipView(table),
      h("section.panel.history", h("h2", t("log.title")), logView(table)),
      table.extras.chat && h("section.panel.talk", h("h2", t("chat.title")), table.extras.chat.view()),
    ),
  ];
}

/** @param {Table} table @param {Parts} parts */
function narrow(table, { prompt, centre }) {
  const { near, seat } = table;
  return [
    h(
      "header.pinned",
      h("div.bar", heading(), roundTracker(table), tools(table)),
      seat && !centre && stock(table, seat),
    ),
    h(
      "main",
      centre ?? [
        seat && myOrders(table, seat),
        board(table),
        market(table),
        mat(table, near),
        mat(table, rivalOf(near)),
      ],
    ),
    h("footer.dock", { drawn: keepClear }, tipView(table), tray(table) || recap(table), prompt),
  ];
}

/** Whatever is scrolled to, or takes the focus, must stop short of the dock. @param {HTMLElement} dock */
function keepClear(dock) {
  document.documentElement.style.setProperty("--dock", `${dock.offsetHeight}px`);
}
