// This browser's games, those that wait for me first.
import { icon } from "../lib/art.js";
import { link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { redraw } from "../lib/screen.js";
import { codeOf, fetchSummary } from "../net/api.js";
import { forgetSeat, heldSeats, keepSeat } from "../net/seats.js";
import { playerName, rivalOf } from "../pieces/names.js";
import { language, t } from "../text/language.js";

/** @import { Summary } from "../../protocol" */
/** @import { HeldSeat } from "../net/seats.js" */
/** @typedef {{ held: HeldSeat, summary: Summary }} Game */

const REFRESH_MS = 30_000;
const MOST_ENDED = 8;
const URGENCY = { mine: 0, theirs: 1, inviting: 2, won: 3, lost: 3, drawn: 3 };

/** Keeps the list current until `signal`, and returns its view. @param {AbortSignal} signal */
export function watchGames(signal) {
  /** @type {Map<string, Game>} */
  const games = new Map();
  async function refresh() {
    // One at a time, so that a long list never meets the server's rate limit at once.
    for (const held of heldSeats().sort((a, b) => b.at - a.at)) {
      if (signal.aborted || document.hidden) return;
      const summary = held.ended ?? (await lookUp(held));
      if (summary) games.set(held.room, { held, summary });
      redraw();
    }
  }
  const timer = setInterval(refresh, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", refresh, { signal });
  refresh();
  return () => games.size > 0 && gameList([...games.values()]);
}

/** @param {HeldSeat} held */
async function lookUp(held) {
  try {
    const summary = await fetchSummary(held.room);
    if (summary.result) keepSeat({ ...held, ended: summary });
    return summary;
  } catch (error) {
    if (codeOf(error) === "room_not_found") forgetSeat(held.room);
    return null;
  }
}

/** @param {Game} game */
function standing({ held, summary: { round, active, result } }) {
  if (result) return result.winner === null ? "drawn" : result.winner === held.seat ? "won" : "lost";
  if (round === null) return "inviting";
  return active === held.seat ? "mine" : "theirs";
}

/** @param {Game[]} games */
function gameList(games) {
  games.sort((a, b) => URGENCY[standing(a)] - URGENCY[standing(b)] || b.held.at - a.held.at);
  const open = games.filter(({ summary }) => !summary.result).length;
  return h("section.games", h("h2", t("games.title")), h("ul", games.slice(0, open + MOST_ENDED).map(gameRow)));
}

/** @param {Game} game */
function gameRow(game) {
  const { held, summary } = game;
  const rival = summary.room.players[rivalOf(held.seat)];
  const day = new Date(held.at).toLocaleDateString(language(), { month: "short", day: "numeric" });
  const round = summary.round && !summary.result && ` · ${t("round", { round: summary.round })}`;
  const row = [
    icon(held.seat),
    h(
      "span",
      h("b", rival ? t("games.against", { name: playerName(rival) }) : t("games.empty")),
      h("small", day, round),
    ),
    h("span.standing", { class: standing(game) }, t(`games.${standing(game)}`)),
  ];
  return h("li", { key: held.room }, link("", `r/${held.room}`, row));
}
