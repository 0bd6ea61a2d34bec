// A list of my games: a row for each, with what I may do to it.
import { roomAddress } from "../lib/address.js";
import { icon } from "../lib/art.js";
import { link, tool } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { ignoring } from "../lib/errors.js";
import { Pending } from "../lib/pending.js";
import { askFirst, toast } from "../lib/screen.js";
import { recall, remember } from "../lib/storage.js";
import { cancelRoom, hideRoom } from "../net/api.js";
import { asPlayer } from "../net/player.js";
import { levelNumber } from "../pieces/levels.js";
import { playerName, rivalOf } from "../pieces/names.js";
import { phrase, t } from "../text/language.js";
import { ago, day, timeLeft } from "../text/time.js";

/** @import { ListedGame } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @typedef {ListedGame & { isShared: boolean }} Row `isShared`: I hold both seats */

/** `unread` is any game with a new message, and `computer` my turn against it. */
const URGENCY = {
  mine: 0,
  claim: 1,
  rematch: 2,
  unread: 3,
  computer: 4,
  won: 5,
  lost: 5,
  drawn: 5,
  over: 5,
  theirs: 6,
  shared: 6,
  inviting: 7,
};
/** With less than this share of my time left, it stands out. */
const LOW_TIME = 0.2;

/** The server lists a game once for each of my seats in it. @param {ListedGame[]} games @returns {Row[]} */
export function rowsOf(games) {
  /** @type {Map<string, Row>} */
  const rows = new Map();
  for (const game of games) {
    const isShared = game.both ?? rows.has(game.room);
    rows.set(game.room, { ...game, isShared, seat: isShared ? "red" : game.seat });
  }
  return [...rows.values()];
}

/** @param {Row} row */
export function standing(row) {
  const { seat, round, active, result, rematch, isShared } = row;
  if (round === null) return "inviting";
  if (isShared) return result ? "over" : "shared";
  if (!result) return active === seat ? "mine" : timeOnClock(row) === 0 ? "claim" : "theirs";
  if (!rematch.room && rematch.offers.includes(rivalOf(seat))) return "rematch";
  return result.winner === null ? "drawn" : result.winner === seat ? "won" : "lost";
}

/** @param {Row} row */
export const isAgainstComputer = ({ players }) => Boolean(players.red?.computer || players.blue?.computer);

/** Whether there is a move for me to make, a win to claim or an offer to answer. @param {Row} row */
export const waitsForMe = (row) => ["mine", "claim", "rematch"].includes(standing(row));

/** Whether a person waits for me, or has written. @param {Row} row */
export const isPressing = (row) => urgency(row) <= URGENCY.unread;

/** What the player on the move has left, if their time is running. @param {Row} row */
const timeOnClock = ({ clock }) => (clock?.running ? clock.left[clock.running] : Infinity);

/** @param {Row} row */
function urgency(row) {
  const kind = standing(row);
  const rank = URGENCY[kind === "mine" && isAgainstComputer(row) ? "computer" : kind];
  return row.unread ? Math.min(rank, URGENCY.unread) : rank;
}

/**
 * Those that wait for me first: by the time that is left before I lose the game or it expires, then the longest wait.
 * @param {Row[]} rows @param {number} now the server's time
 */
export function byUrgency(rows, now) {
  /** @param {Row} row */
  const order = (row) => {
    const rank = urgency(row);
    if (rank !== URGENCY.mine) return [rank, timeOnClock(row), -row.since];
    return [rank, Math.min(timeOnClock(row), (row.expires_at ?? Infinity) - now), row.since];
  };
  return rows
    .map((row) => ({ row, keys: order(row) }))
    .sort((a, b) => a.keys.map((key, index) => key - b.keys[index]).find(Boolean) ?? 0)
    .map(({ row }) => row);
}

export class GameList {
  #pending = new Pending();
  #removed;
  #remark;

  /**
   * @param {(room: string) => void} removed called when a game has been cancelled, hidden or shown again
   * @param {(row: Row) => Child} [remark] what else this list says of a game
   */
  constructor(removed, remark) {
    this.#removed = removed;
    this.#remark = remark;
  }

  /** @param {Row[]} rows @param {number} now the server's time @param {boolean} [areHidden] */
  view(rows, now, areHidden = false) {
    const item = (/** @type {Row} */ row) =>
      h(
        "li",
        { key: row.room },
        link("", roomAddress(row.room), summary(row, now, this.#remark?.(row))),
        this.#action(row, areHidden),
      );
    return h("ul.game-list", rows.map(item));
  }

  /** @param {Row} row @param {boolean} isHidden */
  #action({ room, round, result }, isHidden) {
    const busy = this.#pending.props(room);
    if (round === null) {
      const onclick = () => askToCancel(() => this.#change(room, () => cancelInvitation(room)));
      return tool("close", t("invite.cancel"), { onclick, ...busy });
    }
    const hide = async () => {
      await asPlayer((player) => hideRoom(room, player, !isHidden));
      if (!isHidden) toast(t("games.wasHidden"));
    };
    const props = { onclick: () => this.#change(room, hide), ...busy };
    return result && (isHidden ? tool("eye", t("games.unhide"), props) : tool("hide", t("games.hide"), props));
  }

  /** @param {string} room @param {() => Promise<unknown>} change */
  #change(room, change) {
    return this.#pending.run(room, change, () => this.#removed(room));
  }
}

/** @param {() => void} proceed */
export function askToCancel(proceed) {
  const answers = { yes: t("invite.cancelYes"), no: t("invite.keep") };
  askFirst({ title: t("invite.cancelTitle"), text: t("invite.cancelText"), ...answers }, proceed);
}

/** @param {string} room */
export async function cancelInvitation(room) {
  // A second try finds the room gone, which is as good.
  await asPlayer((player) => cancelRoom(room, player)).catch(ignoring("room_not_found"));
  unlist(room);
}

/** @param {Row} row @param {number} now @param {Child} remark */
function summary(row, now, remark) {
  const { seat, round, result, scores, since } = row;
  const facts = [
    round && !result && t("round", { round }),
    scores && `${scores[seat]}–${scores[rivalOf(seat)]}`,
    result ? day(since) : ago(now - since),
  ];
  const kind = standing(row);
  return [
    icon(seat),
    h("b", title(row)),
    h("span.facts", h("small", facts.filter(Boolean).join(" · ")), remark, remarks(row)),
    h("span.standing", { class: kind }, t(`games.${kind}`)),
  ];
}

/** @param {Row} row */
function title({ seat, players, isShared }) {
  const [me, rival] = [seat, rivalOf(seat)].map((side) => players[side] && h("bdi", playerName(players[side])));
  if (!rival) return t("games.empty");
  const level = players[rivalOf(seat)]?.computer;
  if (level) return [rival, " · ", t("level.number", { number: levelNumber(level) })];
  return isShared ? phrase("games.pairing", { me, rival }) : phrase("games.against", { name: rival });
}

/** @param {Row} row */
function remarks(row) {
  const { seat, unread, rematch, retry, clock, expires_at } = row;
  const left = timeOnClock(row);
  const isLow = clock?.running === seat && !row.isShared && left < clock.seconds * 1000 * LOW_TIME;
  const time = () => (left > 0 ? t("clock.left", { time: timeLeft(left) }) : t("clock.out"));
  const isOffered = !rematch.room && rematch.offers.includes(seat);
  return [
    unread > 0 && h("small.news", icon("chat"), t("games.unread", { count: unread })),
    isOffered && h("small", t("games.offered")),
    retry && h("small", icon("undo"), t("games.retry")),
    left < Infinity && h("small", { class: { news: isLow } }, icon("clock"), time()),
    expires_at && h("small", t("games.expires", { day: day(expires_at) })),
  ];
}

/** A game that I have cancelled must not pass for one that the server has lost. @param {string} room */
function unlist(room) {
  const list = recall("games", /** @type {{ games: ListedGame[] } | null} */ (null));
  if (list) remember("games", { ...list, games: list.games.filter((game) => game.room !== room) });
}
