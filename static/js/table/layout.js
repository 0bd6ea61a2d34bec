// The table's arrangements. This file has the wide one, with everything in view; compact.js has the others.
import { h } from "../lib/dom.js";
import { rivalOf } from "../pieces/names.js";
import { t } from "../text/table.js";
import { board } from "./board.js";
import { compact } from "./compact.js";
import { heading, roundTracker, tools } from "./header.js";
import { logView } from "./log.js";
import { watchButton } from "./look-back.js";
import { market } from "./market.js";
import { mat } from "./mat.js";
import { noticeView } from "./notice.js";
import { tray } from "./tray.js";

/** @import { Parts, Table } from "./model.js" */

/** @param {Table} table @param {Parts} parts */
export function arrange(table, parts) {
  const { seq, isBusy, isNarrow, layout, ui } = table;
  const props = {
    class: { narrow: isNarrow, [layout]: true },
    "data-seq": seq,
    "aria-busy": isBusy,
    drawn: () => ui.focus.keep(isBusy),
  };
  return h("div.table", props, isNarrow ? compact(table, parts) : wide(table, parts));
}

/** @param {Table} table @param {Parts} parts */
function wide(table, { prompt, centre, aside }) {
  const { near, extras } = table;
  return [
    h("header.bar", heading(), roundTracker(table), prompt, tools(table)),
    h("main", centre ?? [mat(table, rivalOf(near)), board(table, tray(table)), market(table), mat(table, near)]),
    h(
      "aside.side",
      noticeView(table),
      aside,
      h("section.panel.history", h("h2", t("log.title")), logView(table), watchButton(table)),
      extras.chat && h("section.panel.talk", h("h2", t("chat.title")), extras.chat.view()),
    ),
  ];
}
