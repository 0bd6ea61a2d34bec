// What a review comes to for one player, and the words for a turn of it.
import { h } from "../lib/dom.js";
import { say } from "./words.js";

/** @import { Seat, TurnReview } from "../../protocol" */
/** @import { Turn } from "./timeline.js" */
/** @import { Extras, Table } from "../table/model.js" */
/** @typedef {Turn & TurnReview} Reviewed */

const COSTLIEST = 3;

/** Turns red's margin into a seat's. @param {Seat} seat */
export const sideOf = (seat) => (seat === "red" ? 1 : -1);

/** In a game that was taken up from another, the earlier turns were that one's. @param {Reviewed[]} turns @param {Extras} [extras] */
export const playedHere = (turns, { resumedAt = 0 } = {}) => turns.filter(({ to }) => to > resumedAt);

/** @param {Reviewed[]} turns @param {Seat} seat */
export function highlights(turns, seat) {
  const shown = turns.filter((turn) => turn.seat === seat && turn.alternative);
  const costly = shown.filter(({ loss, repeats }) => loss > 0 && repeats === undefined).sort((a, b) => b.loss - a.loss);
  const [best] = shown.filter(({ lead }) => lead).sort((a, b) => (b.lead ?? 0) - (a.lead ?? 0));
  return { costliest: costly.slice(0, COSTLIEST), best: /** @type {Reviewed | undefined} */ (best) };
}

/** A player, within a sentence. @param {Table} table @param {Seat} player */
export const called = ({ seat, names }, player) => (player === seat ? say("takeaway.you") : h("bdi", names[player]));

/** @param {Turn} turn */
export function when({ before: { round, turn, step } }) {
  return step.type === "opening" || step.type === "upgrade"
    ? say(`when.${step.type}`, { round })
    : say("when.turn", { round, turn });
}

/** "6 points lost", or by how much it led. @param {Reviewed} turn */
export const verdict = ({ loss, lead, alternative }) =>
  alternative && say(lead ? "led" : "lost", { count: Math.round(lead ?? loss) });

/** That other turns lost the same, if they did. @param {Reviewed} turn */
export function recurrence({ repeats, open_for }) {
  const text = open_for ? say("missed.often", { count: open_for }) : repeats !== undefined && say("missed.again");
  return text && [" ", h("small.recurring", text)];
}

/** Who is foreseen to win after a turn. @param {Table} table @param {Reviewed} turn */
export function outlook({ names }, { expected, win_chance }) {
  const count = Math.round(Math.abs(expected));
  if (!count) return say("outlook.level");
  // Nothing is certain while there are turns to play.
  const chance = Math.min(99, Math.round(100 * (expected > 0 ? win_chance : 1 - win_chance)));
  return say("outlook", { name: names[expected > 0 ? "red" : "blue"], count, chance });
}
