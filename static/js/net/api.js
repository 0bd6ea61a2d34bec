// The server's routes.
import { codeOf, Failure } from "../lib/errors.js";
import { deadline, waitFor } from "../lib/events.js";

/** @import { Action, AttemptPlace, AttemptStep } from "../../protocol" */
/** @import { CardSet, Games, Level, QrCode, Review, ReviewProgress, Rivals, Seat, Summary, Ticket } from "../../protocol" */

/** @typedef {{ seconds: number, increment: number }} TimeControl */

/** Longer than the server takes to give up on its database. */
const TIMEOUT_MS = 25_000;
const MOST_PAGES = 40;
/** An older spare socket may have died unnoticed. */
const SPARE_MS = 10_000;

/** 128 random bits in hex. `randomUUID` is missing on plain HTTP. */
export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} path @param {object} [body] makes it a POST @param {Record<string, string>} [headers] for a file */
export async function request(path, body, headers) {
  const json = { headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const post = body && { method: "POST", ...(body instanceof Blob ? { headers, body } : json) };
  let response;
  let answer;
  try {
    response = await waitFor(fetch(`api/${path}`, { ...post, signal: deadline(TIMEOUT_MS) }));
    answer = response.status === 204 ? null : await waitFor(response.json());
  } catch {
    // No answer, or a proxy's error page in place of one.
    throw new Failure("offline");
  }
  if (!response.ok) throw new Failure(answer?.code ?? "offline");
  return answer;
}

/** For a route that an older node, still running during a deploy, does not have. @type {typeof request} */
const requestNew = (path, body) =>
  request(path, body).catch((error) => {
    throw codeOf(error) === "not_found" ? new Failure("server_outdated") : error;
  });

/**
 * @typedef {object} NewRoom
 * @property {string} name
 * @property {Level | "human"} opponent
 * @property {Seat} [seat]
 * @property {Seat} [first]
 * @property {TimeControl} [clock]
 * @property {{ room: string, actions: number, turn?: Action[] }} [from] the finished game to take up
 * @property {string} [player]
 * @property {string} [request] the same id again gives the same room
 * @property {string} [passphrase]
 * @property {string} [set] an id, or a built-in set's name
 */

/** @type {(newRoom: NewRoom) => Promise<Ticket>} */
export const createRoom = (newRoom) => request("rooms", newRoom);

/** @type {(room: string, join: { name: string, player: string, both?: boolean }) => Promise<Ticket>} */
export const joinRoom = (room, join) => request(`rooms/${room}/join`, join);

/** @type {(room: string, token?: string) => Promise<Ticket | null>} */
export const checkSeat = (room, token) => request(`rooms/${room}/seat`, { token });

/** @type {(room: string, player: string, token?: string) => Promise<{ tickets: Ticket[], rematch?: string }>} */
export const fetchSeats = (room, player, token) => requestNew(`rooms/${room}/seats`, { player, token });

/** @type {(room: string, player: string) => Promise<null>} */
export const cancelRoom = (room, player) => requestNew(`rooms/${room}/cancel`, { player });

/** @type {(room: string, player: string, hidden: boolean) => Promise<null>} */
export const hideRoom = (room, player, hidden) => requestNew(`rooms/${room}/hide`, { player, hidden });

/** Puts a key in the cookie; without one, reads the cookie. @type {(player?: string) => Promise<{ player: string } | null>} */
export const keyCookie = (player) => requestNew("player", { player });

/** @type {(player: string, from: string) => Promise<null>} */
export const mergeKeys = (player, from) => requestNew("player/merge", { player, from });

/** `merge` lets the replacement hold seats already. @type {(player: string, replacement: string, merge?: boolean) => Promise<null>} */
export const revokeKey = (player, replacement, merge) => requestNew("player/revoke", { player, replacement, merge });

/** Removes a room's cookie, or without a room, the key's. @type {(room?: string) => Promise<null>} */
export const forgetCookie = (room) => requestNew(room ? `rooms/${room}/forget` : "forget", {});

/** @type {(player: string, page?: { shelf?: "current" | "hidden", after?: string }) => Promise<Games>} */
export const fetchGames = (player, page) => requestNew("games", { player, ...page });

/** The pages of a list as one. It has a `next` only past 2,000 games. @param {string} player @param {"current"} [shelf] */
export async function fetchAllGames(player, shelf) {
  const all = await fetchGames(player, { shelf });
  for (let pages = 1; all.next && pages < MOST_PAGES; pages++) {
    const { games, next } = await fetchGames(player, { shelf, after: all.next });
    all.games.push(...games);
    all.next = next;
  }
  return all;
}

/** @type {(player: string) => Promise<Rivals>} */
export const fetchRivals = (player) => requestNew("rivals", { player });

/** @type {() => Promise<{ key: string }>} */
export const fetchPushKey = () => requestNew("push");

/**
 * @type {(body: { player: string, subscription: PushSubscriptionJSON, language: string, renew?: boolean }) =>
 *   Promise<{ renewed: boolean } | null>}
 */
export const addSubscription = (body) => requestNew("push", body);

/** @type {(player: string, endpoint: string) => Promise<null>} */
export const removeSubscription = (player, endpoint) => requestNew("push/remove", { player, endpoint });

/** @type {(room: string) => Promise<Summary>} */
export const fetchSummary = (room) => request(`rooms/${room}`);

/** @type {(room?: string) => Promise<CardSet>} */
export const fetchSet = (room) => request(room ? `rooms/${room}/set` : "set");

/** @type {(room: string, from: number) => Promise<Review | ReviewProgress>} */
export const fetchReview = (room, from) => requestNew(`rooms/${room}/review?from=${from}`);

/** As a file. @param {string} room */
export const fetchRecord = async (room) => ({
  name: `yokohama-duel-${room.slice(0, 8)}.json`,
  text: JSON.stringify(await request(`rooms/${room}/record`)),
});

/** @type {(room: string, place: AttemptPlace) => Promise<AttemptStep>} */
export const fetchAttempt = (room, place) => requestNew(`rooms/${room}/attempt`, place);

/** @type {(text: string) => Promise<QrCode>} */
export const fetchQrCode = (text) => request("qr", { text });

/** @type {{ room: string, socket: WebSocket, until: number } | null} */
let spare = null;

/** Opens the next socket of this room ahead of time. The server closes one that stays unused. @param {string} room */
export function prepareSocket(room) {
  spare?.socket.close();
  spare = { room, socket: newSocket(room), until: Date.now() + SPARE_MS };
}

/** It may be open already. @param {string} room */
export function openSocket(room) {
  const ready = spare?.room === room && Date.now() < spare.until ? spare.socket : null;
  spare = null;
  return ready && ready.readyState <= WebSocket.OPEN ? ready : newSocket(room);
}

/** @param {string} room */
const newSocket = (room) =>
  new WebSocket(new URL(`api/rooms/${room}/ws`, document.baseURI).href.replace(/^http/, "ws"));
