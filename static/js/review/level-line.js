// The level that a player played like, in one line.
import { h } from "../lib/dom.js";
import { called } from "./findings.js";
import { words } from "./words.js";

/** @import { Review, Seat } from "../../protocol" */
/** @import { Table } from "../table/model.js" */

/** @param {Table} table @param {Review} review @param {Seat} seat */
export function levelLine(table, review, seat) {
  const like = review.played_like?.[seat];
  if (!like) return null;
  const { low, high, turns } = like;
  return h("p.fine", words(low === high ? "like.one" : "like.range", { name: called(table, seat), low, high, turns }));
}
