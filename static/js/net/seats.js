// This browser's seats. The server knows which ones the player key owns. A token that came another way (from
// release 1, a seat's link or an older node) is stored until the key has adopted it, and deleted only if the player asks.
import { codeOf, ignoring } from "../lib/errors.js";
import { keysAfter, recall, remember } from "../lib/storage.js";
import { checkSeat, fetchSeats, joinRoom } from "./api.js";
import { asPlayer, ifPlayer } from "./player.js";

/** @import { Ticket } from "../../protocol" */
/**
 * `settled`: adopting it again would bring nothing. `forgotten`: its room is missing, and the player has been told.
 * @typedef {Ticket & { at: number, settled?: boolean, forgotten?: boolean }} StoredSeat
 */

/** @param {string} room */
const storedSeat = (room) => recall(`seat:${room}`, /** @type {StoredSeat | null} */ (null));

export const unsettledSeats = () =>
  keysAfter("seat:")
    .flatMap((room) => storedSeat(room) ?? [])
    .filter(({ settled }) => !settled)
    .sort((a, b) => b.at - a.at);

/** @param {Ticket & Partial<StoredSeat>} seat */
export const keepSeat = (seat) => remember(`seat:${seat.room}`, { at: Date.now(), ...seat });

/** Whether this browser has ever sat in a room. @param {string} room */
export const hadSeat = (room) => storedSeat(room) !== null;

/** Call on sitting down. @param {Ticket} ticket */
export function noteSeat(ticket) {
  if (hadSeat(ticket.room)) return;
  keepSeat({ ...ticket, settled: true });
  // This may be the room of a request whose answer was lost, and the next press must then make another.
  remember("starts", null);
}

/** Repeatable: a key that has the seat already is given it again. @param {string} room @param {{ name: string, both?: boolean }} join */
export async function takeSeat(room, join) {
  const ticket = await asPlayer((player) => joinRoom(room, { ...join, player }));
  keepSeat(ticket);
  return ticket;
}

/** Gives a token's seat to the key. Returns all of the key's seats there, or null for a dead token. @param {Ticket} seat */
export async function adoptSeat(seat) {
  const { room, token } = seat;
  try {
    const answer = await asPlayer((player) => fetchSeats(room, player, token)).catch(ignoring("bad_token"));
    // A rematch keeps its tokens, but a key that comes by one only afterwards does not hold that seat yet.
    if (answer?.rematch && !storedSeat(answer.rematch)) keepSeat({ room: answer.rematch, seat: seat.seat, token });
    keepSeat({ ...seat, settled: true });
    return answer?.tickets ?? null;
  } catch (error) {
    if (codeOf(error) !== "too_many_keys") throw error;
    // The token alone must do, from storage or the room's own cookie.
    keepSeat(seat);
    await checkSeat(room, token);
    return [seat];
  }
}

/**
 * The seats that this browser holds in a room. A failure is thrown, and never passes for "none".
 * @param {string} room @returns {Promise<Ticket[]>}
 */
export async function findSeats(room) {
  const stored = storedSeat(room);
  const adopted = stored && !stored.settled && (await adoptSeat(stored));
  if (adopted) return adopted;
  const ownSeats = async () => (await ifPlayer((player) => fetchSeats(room, player)))?.tickets ?? [];
  const [own, inCookie] = await Promise.all([ownSeats(), checkSeat(room).catch(ignoring("bad_token"))]);
  if (own.length) return own;
  if (inCookie) return (await adoptSeat(inCookie)) ?? [];
  // The room may be the rematch of a game that is not adopted yet.
  return (await adoptStoredSeats()).adopted ? ownSeats() : [];
}

/** Adopts every stored seat, and the rematches that followed it. `missing` are those whose room the server lacks. */
export async function adoptStoredSeats() {
  /** @type {StoredSeat[]} */
  const missing = [];
  let adopted = 0;
  const tried = new Set();
  const untried = () => unsettledSeats().filter(({ room }) => !tried.has(room));
  // Adopting one may bring its rematch to light.
  for (let waiting = untried(); waiting.length; waiting = untried()) {
    // One at a time, so that a long list never meets the server's rate limit at once.
    for (const seat of waiting) {
      tried.add(seat.room);
      try {
        if (await adoptSeat(seat)) adopted++;
      } catch (error) {
        if (!["room_not_found", "room_damaged"].includes(codeOf(error))) throw error;
        if (!seat.forgotten) missing.push(seat);
      }
    }
  }
  return { adopted, missing };
}
