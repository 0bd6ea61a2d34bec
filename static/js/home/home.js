// The first screen: go back to a game, or start one.
import { h } from "../lib/dom.js";
import { show } from "../lib/screen.js";
import { t } from "../text/language.js";
import { front } from "./front.js";
import { watchGames } from "./games.js";
import { NewGame } from "./new-game.js";

/** @param {AbortSignal} signal */
export async function openHome(signal) {
  if (signal.aborted) return;
  const games = watchGames(signal);
  const newGame = new NewGame(signal);
  show(() => front(h("h2", t("home.headline")), h("p.lead", t("home.lead")), newGame.view(), games()));
}
