// All that the table's views are drawn from. A replay hands them an earlier state and log in place of the live ones.
import { redraw } from "../lib/screen.js";
import { playerName } from "../pieces/names.js";

/** @import { Event, Preview, RoomInfo, Seat, State } from "../../protocol" */
/** @import { Session } from "../room/session.js" */
/** @typedef {ReturnType<typeof tableOf>} Table */

const roomy = matchMedia("(min-width: 1100px)");
roomy.addEventListener("change", redraw);

/** @param {Session} session of a game that has begun */
export function tableOf(session, state = /** @type {State} */ (session.state), log = session.log) {
  const { set, seat, draft, isMyMove } = session;
  const { players: occupants } = /** @type {RoomInfo} */ (session.info);
  return {
    session,
    state,
    log,
    set,
    seat,
    draft,
    isMyMove,
    occupants,
    /** The seat at the near side of the table. */
    near: seat ?? "red",
    names: { red: playerName(occupants.red), blue: playerName(occupants.blue) },
    preview: session.preview ?? /** @type {Preview} */ ({}),
    news: state.result || !session.state?.result ? newsFor(seat, log) : (log.at(-1) ?? []),
    isNarrow: !roomy.matches,
  };
}

/** @param {Event[]} entry */
export const actorOf = ([first]) => (first && "seat" in first ? first.seat : null);

/** What the rival has done since I last acted; for a spectator, the latest turn. @param {Seat | null} seat @param {Event[][]} log */
function newsFor(seat, log) {
  const latest = actorOf(log.at(-1) ?? []);
  if (latest === seat) return [];
  return log.slice(log.findLastIndex((entry) => actorOf(entry) !== latest) + 1).flat();
}

/** A dialog that stays open follows the live game, but not out of a replay. @param {Table} table */
export const current = (table) => (table.session.state?.result ? table : tableOf(table.session));
