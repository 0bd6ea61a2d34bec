// The ways from a game in play into its replay.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { t } from "../text/table.js";
import { actorOf } from "./model.js";

/** @import { Table } from "./model.js" */

/** Plays what the rival last did; for a spectator, the latest turn. @param {Table} table @param {string} [look] */
export function watchButton({ log, seat, names, extras: { replay } }, look = ".button.watch") {
  const last = log.findLastIndex((entry) => actorOf(entry) !== seat);
  const actor = actorOf(log[last] ?? []);
  if (!replay || !actor) return null;
  const from = log.slice(0, last).findLastIndex((entry) => actorOf(entry) !== actor) + 1;
  const label = h("span", t("replay.watch", { name: names[actor] }));
  return h(`button${look}`, { onclick: () => replay.watch(from, last + 1) }, icon("eye"), label);
}

/** For the menu. It opens at the present, from where one steps back. @param {Table} table */
export const replayItem = ({ log, extras: { replay } }) =>
  replay &&
  log.length > 0 &&
  h("button.item", { onclick: () => replay.open(log.length) }, icon("back_turn"), t("replay.soFar"));
