// The rival's last turn, for where the log is out of sight.
import { h } from "../lib/dom.js";
import { signature } from "../pieces/tokens.js";
import { t } from "../text/language.js";
import { sentence } from "./log.js";
import { actorOf } from "./model.js";

/** @import { Table } from "./model.js" */

const RECAP_LINES = 2;

/** The rival's turn in brief, where the log is out of sight. @param {Table} table */
export function recap(table) {
  const seat = actorOf(table.news);
  const told = table.news.filter((event) => "seat" in event && sentence(table, event));
  const lines = told
    .filter(({ type }, index) => type === "placed" || index >= told.length - RECAP_LINES)
    .map((event) => [" ", sentence(table, event)]);
  if (!seat || !lines.length || !table.verbs || table.state.result) return null;
  return h("p.recap", { class: seat }, signature(seat, table.names[seat]), t("colon"), lines);
}
