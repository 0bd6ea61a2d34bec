// The server's HTTP routes.
import { errorText } from "../text/language.js";

/** @import { CardSet, Level, QrCode, Replay, Seat, Summary, Ticket } from "../../protocol" */

export class ApiError extends Error {
  /** @param {string} code an ErrorCode, or "offline" */
  constructor(code) {
    super(code);
    this.code = code;
  }
}

/** @param {unknown} error */
export const codeOf = (error) => (error instanceof ApiError ? error.code : "internal");

/** @param {unknown} error */
export const explain = (error) => errorText(codeOf(error));

/** @param {string} path @param {object} [body] makes it a POST */
export async function request(path, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  let response;
  let answer;
  try {
    response = await fetch(`api/${path}`, body && post);
    answer = await response.json();
  } catch {
    // No answer, or a proxy's error page in place of one.
    throw new ApiError("offline");
  }
  if (!response.ok) throw new ApiError(answer.code);
  return answer;
}

/**
 * @typedef {object} NewRoom
 * @property {string} name
 * @property {Level | "human"} opponent
 * @property {Seat} [seat]
 * @property {Seat} [first]
 * @property {string} [passphrase]
 */

/** @type {(newRoom: NewRoom) => Promise<Ticket>} */
export const createRoom = (newRoom) => request("rooms", newRoom);

/** @type {(room: string, name: string) => Promise<Ticket>} */
export const joinRoom = (room, name) => request(`rooms/${room}/join`, { name });

/** @type {(room: string, token?: string) => Promise<Ticket | null>} */
export const checkSeat = (room, token) => request(`rooms/${room}/seat`, { token });

/** @type {(room: string) => Promise<Summary>} */
export const fetchSummary = (room) => request(`rooms/${room}`);

/** @type {(room?: string) => Promise<CardSet>} */
export const fetchSet = (room) => request(room ? `rooms/${room}/set` : "set");

/** @type {(room: string) => Promise<Replay>} */
export const fetchReplay = (room) => request(`rooms/${room}/replay`);

/** @type {(text: string) => Promise<QrCode>} */
export const fetchQrCode = (text) => request("qr", { text });
