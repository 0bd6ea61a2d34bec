// Whether I am getting better: the level that I have played like, and the highest that I have beaten.
import { h } from "../lib/dom.js";
import { load } from "../lib/errors.js";
import { LEVELS, levelNumber } from "../pieces/levels.js";
import { Dictionary, t } from "../text/language.js";

/** @import { ListedGame, PlayedLike, Rivals, Tally } from "../../protocol" */

/** One game may be two levels out, so a change is told only between means of several. */
const FEWEST_GAMES = 3;
const MOST_GAMES = 5;
/** The width of a game in the chart, and the height of a level. */
const [STEP, RUNG] = [6, 4];

export const dictionary = new Dictionary({
  en: () => load(import("../text/en/progress.js")),
  ja: () => load(import("../text/ja/progress.js")),
});
const say = dictionary.t;

/** @param {ListedGame} game */
export function levelOfGame({ played_like, both }) {
  // At one screen there is no telling which seat was mine.
  if (!played_like || both) return null;
  const { low, high } = played_like;
  return h("small", say(low === high ? "game.one" : "game.range", { low, high }));
}

/** @param {Rivals} record */
export function progress({ rivals, played_like = [] }) {
  const parts = [played_like.length > 0 && trend(played_like), beaten(rivals)].filter(Boolean);
  return parts.length > 0 && h("dl.improvement", parts);
}

/** @param {PlayedLike[]} games */
const meanLevel = (games) => Math.round(games.reduce((sum, { low, high }) => sum + low + high, 0) / games.length / 2);

/** @param {PlayedLike[]} games oldest first */
function trend(games) {
  const half = Math.min(Math.floor(games.length / 2), MOST_GAMES);
  const span = half < FEWEST_GAMES ? games.length : half;
  const [then, now] = [games.slice(0, span), games.slice(-span)].map(meanLevel);
  const level = say(now === then ? "steady" : "moved", { now, then });
  return h(
    "div",
    h("dt", say("played")),
    h("dd", h("b", level), h("small", say("games", { count: games.length })), games.length > 1 && chart(games)),
  );
}

/** A bar for each game, over the levels that it was like. The list below has the same in words. @param {PlayedLike[]} games */
function chart(games) {
  const [width, height] = [games.length * STEP, LEVELS.length * RUNG];
  const bars = games.map(({ low, high }, index) =>
    h("rect", { x: index * STEP + 1, y: height - high * RUNG, width: STEP - 2, height: (high - low + 1) * RUNG }),
  );
  return h("svg", { width, height, "aria-hidden": true }, bars);
}

/** @param {Tally[]} rivals */
function beaten(rivals) {
  /** @param {(rival: Tally) => number} wins */
  const highest = (wins) =>
    Math.max(0, ...rivals.map((it) => (it.computer && wins(it) ? levelNumber(it.computer) : 0)));
  const alone = highest(({ won, won_with_hints = 0 }) => won - won_with_hints);
  const helped = highest(({ won }) => won);
  const name = (/** @type {number} */ number) => t("level.number", { number });
  const levels = [
    alone > 0 && h("b", name(alone)),
    helped > alone && h(alone ? "small" : "b", say("hinted", { level: name(helped) })),
  ];
  return helped > 0 && h("div", h("dt", say("beaten")), h("dd", levels));
}
