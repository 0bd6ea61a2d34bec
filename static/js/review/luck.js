// Whom the cards favoured, over the whole game.
import { called } from "./findings.js";
import { say, words } from "./words.js";

/** @import { Review } from "../../protocol" */
/** @import { Table } from "../table/model.js" */
/** @import { Reviewed } from "./findings.js" */

/** @param {Table} table @param {Review} review @param {Reviewed[]} turns those that were played in this game */
export function luckText(table, review, turns) {
  const isResumed = Boolean(table.extras.resumedAt);
  const parts = [isResumed ? 0 : review.start, ...turns.map(({ luck }) => luck)];
  // In whole tenths, as the server adds them for a takeaway.
  const tenths = parts.reduce((sum, points) => sum + Math.round(10 * points), 0);
  const count = Math.round(Math.abs(tenths) / 10);
  if (!count) return say("luck.even");
  const who = called(table, tenths > 0 ? "red" : "blue");
  return words(isResumed ? "luck.favouredSince" : "luck.favoured", { who, count });
}
