// A turn and another way to play it, in the log's words but shorter.
import { RESOURCES, sentenceGap } from "../pieces/names.js";
import { exchange } from "../pieces/tokens.js";
import { asTheyHappened, sentence } from "../table/log.js";
import { phrase, t } from "../text/table.js";

/** @import { Alternative, Event, Rate, Resource, Seat } from "../../protocol" */
/** @import { Timeline, Turn } from "./timeline.js" */
/** @import { Table } from "../table/model.js" */

/**
 * What was played and the other line, each from where they part.
 * @param {Table} table @param {Timeline} timeline @param {Turn} turn @param {Alternative} alternative
 */
export function contrast(table, timeline, { seat, from, to }, alternative) {
  const lines = [timeline.events(alternative.from, to), alternative.steps.flatMap(({ events }) => events)];
  const [played, other] = lines.map((events) => ownPart(seat, asTheyHappened(events)));
  const parting = played.findIndex(
    (event, index) => isCounted(event) || JSON.stringify(event) !== JSON.stringify(other[index]),
  );
  const shared = parting < 0 ? played.length : parting;
  const ellipsis = (shared > 0 || alternative.from > from) && "… ";
  return [played, other].map((events) => [ellipsis, told(table, events.slice(shared))]);
}

/** A reason may count these, as in "2 agents rather than 1", so both lines must show them all. @param {Event} event */
const isCounted = (event) =>
  event.type === "earned_agent" || (event.type === "placed" && ["customs", "port"].includes(event.area));

/** All that was played. @param {Table} table @param {Timeline} timeline @param {Turn} turn */
export const wholeTurn = (table, timeline, { seat, from, to }) =>
  told(table, ownPart(seat, asTheyHappened(timeline.events(from, to))));

/** Without what the turn handed on to the rival. @param {Seat} seat @param {Event[]} events */
function ownPart(seat, events) {
  const end = events.findIndex(({ type }) => type === "ended_turn" || type === "round_began");
  const own = events.slice(0, end < 0 ? undefined : end).filter((event) => "seat" in event && event.seat === seat);
  return own.filter((event) => event.type !== "skipped" || event.step.type !== "build");
}

/** Trades that follow one another are told as one. @param {Table} table @param {Event[]} events */
function told(table, events) {
  if (!events.length) return t("log.ended_turn");
  /** @type {Rate[]} */
  const trades = [];
  return events.map((event, index) => {
    if (event.type !== "traded") return [sentence(table, event), sentenceGap()];
    trades.push(table.set.areas.chinatown.rates[event.rate]);
    return events[index + 1]?.type !== "traded" && [netTrade(trades.splice(0)), sentenceGap()];
  });
}

/** @param {Rate[]} trades */
function netTrade(trades) {
  /** @param {Resource} kind */
  const gained = (kind) => trades.reduce((sum, { pay, gain }) => sum + (gain[kind] ?? 0) - (pay[kind] ?? 0), 0);
  const side = (/** @type {number} */ sign) =>
    Object.fromEntries(RESOURCES.map((kind) => [kind, Math.max(0, sign * gained(kind))]));
  const net = { pay: side(-1), gain: side(1) };
  // A round trip, which a technology can make worth while, nets to nothing.
  const isRoundTrip = Object.values(net).some((bundle) => !Object.values(bundle).some(Boolean));
  return (isRoundTrip ? trades : [net]).map(({ pay, gain }, index) => [
    index > 0 && sentenceGap(),
    phrase("log.traded", { rate: exchange(pay, gain) }),
  ]);
}
