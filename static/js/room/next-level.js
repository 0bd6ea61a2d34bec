// After a game against the computer, the level to try next: one up after a win, one down after a heavy loss.
import { h } from "../lib/dom.js";
import { chooseLevel } from "../new-game/level-picker.js";
import { RoomStarter } from "../new-game/starter.js";
import { LEVELS, levelNumber } from "../pieces/levels.js";
import { rivalOf } from "../pieces/names.js";
import { t } from "../text/table.js";

/** @import { Level } from "../../protocol" */
/** @import { Session } from "./session.js" */

/** About what one level is worth, so whoever loses by as much would be evenly matched a level down. */
const HEAVY_LOSS = 15;

export class NextLevel {
  #starter = new RoomStarter();

  /** @param {Session} session */
  button(session) {
    const { seat } = session;
    const level = suggestion(session);
    if (!seat || !level) return undefined;
    const props = this.#starter.button(level, () => {
      chooseLevel(level);
      return { name: session.nameOf(seat), opponent: level, seat, set: session.setId };
    });
    return h("button.button.indigo", props, t("level.try", { number: levelNumber(level) }));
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
