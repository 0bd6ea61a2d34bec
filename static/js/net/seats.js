// The seats that this browser holds: each in storage under its own key, so that tabs never overwrite one another,
// and in an HttpOnly cookie that the server keeps beside it.
import { keysAfter, recall, remember } from "../lib/storage.js";
import { checkSeat, codeOf } from "./api.js";

/** @import { Summary, Ticket } from "../../protocol" */
/** @typedef {Ticket & { at: number, ended?: Summary }} HeldSeat */

/** @param {string} room */
const heldSeat = (room) => recall(`seat:${room}`, /** @type {HeldSeat | null} */ (null));

export const heldSeats = () => keysAfter("seat:").flatMap((room) => heldSeat(room) ?? []);

/** @param {Ticket | HeldSeat} ticket */
export const keepSeat = (ticket) => remember(`seat:${ticket.room}`, { at: Date.now(), ...ticket });

/** @param {string} room */
export const forgetSeat = (room) => remember(`seat:${room}`, null);

/**
 * Finds this browser's seat in a room: by a private link, else in storage, else in the cookie.
 * @param {string} room @param {string | null} linkToken
 */
export async function findSeat(room, linkToken) {
  let ticket = null;
  for (const token of [linkToken, heldSeat(room)?.token]) {
    if (token) ticket ??= await checkSeat(room, token).catch(ignoreBadToken);
  }
  ticket ??= await checkSeat(room).catch(ignoreBadToken);
  if (ticket) keepSeat(ticket);
  return ticket;
}

/** @param {unknown} error */
function ignoreBadToken(error) {
  if (codeOf(error) !== "bad_token") throw error;
  return null;
}
