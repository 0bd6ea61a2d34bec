// After a game against the computer, the level to try next: one up after a win, one down after a heavy loss.
import { chooseLevel } from "../home/level-picker.js";
import { startRoom } from "../home/new-game.js";
import { h } from "../lib/dom.js";
import { navigate } from "../lib/navigation.js";
import { Pending } from "../lib/pending.js";
import { toast } from "../lib/screen.js";
import { explain, fetchSummary, randomId } from "../net/api.js";
import { LEVELS, levelNumber } from "../pieces/levels.js";
import { rivalOf } from "../pieces/names.js";
import { t } from "../text/language.js";

/** @import { Level, Seat } from "../../protocol" */
/** @import { Session } from "./session.js" */

/** About what one level is worth, so whoever loses by as much would be evenly matched a level down. */
const HEAVY_LOSS = 15;

export class NextLevel {
  #pending = new Pending();
  /** Pressing again after a lost answer makes no second room. */
  #request = randomId();
  #room;
  #signal;

  /** @param {string} room @param {AbortSignal} signal */
  constructor(room, signal) {
    this.#room = room;
    this.#signal = signal;
  }

  /** @param {Session} session */
  button(session) {
    const { seat } = session;
    const level = suggestion(session);
    if (!seat || !level) return undefined;
    const props = { onclick: () => this.#start(session, seat, level), ...this.#pending.props(level) };
    return h("button.button.indigo", props, t("level.try", { number: levelNumber(level) }));
  }

  /** @param {Session} session @param {Seat} seat @param {Level} level */
  #start(session, seat, level) {
    chooseLevel(level);
    const newRoom = { name: session.nameOf(seat), opponent: level, seat, request: this.#request };
    return this.#pending.run(level, async () => {
      try {
        const { set } = await fetchSummary(this.#room);
        const { room } = await startRoom({ ...newRoom, set });
        if (!this.#signal.aborted) navigate(`r/${room}`);
      } catch (error) {
        toast(explain(error));
      }
    });
  }
}

/** @param {Session} session @returns {Level | undefined} */
function suggestion({ seat, state, rival, info }) {
  if (!seat || !state?.result || !rival?.computer) return undefined;
  // Half a game is no measure of a player.
  if (info?.resumed_at) return undefined;
  const place = LEVELS.indexOf(rival.computer);
  if (state.result.winner === seat) return LEVELS[place + 1];
  // The score of a game that was given up says little.
  const deficit = state.players[rivalOf(seat)].score.total - state.players[seat].score.total;
  return state.result.reason === "score" && deficit >= HEAVY_LOSS ? LEVELS[place - 1] : undefined;
}
