// The rival's last turn, for where the log is out of sight.
import { h } from "../lib/dom.js";
import { recapLines } from "./log.js";
import { actorOf } from "./model.js";

/** @import { Table } from "./model.js" */

/** @param {Table} table */
export function recap(table) {
  const lines = table.verbs && !table.state.result && recapLines(table);
  return lines && h("p.recap", { class: actorOf(table.news) ?? table.near }, lines);
}
