// One viewer's copy of a room, kept in step with the server. The game itself is in `game`.
import { reloadIfOutdated } from "../lib/navigation.js";
import { toast } from "../lib/screen.js";
import { Connection } from "../net/connection.js";
import { playerName } from "../pieces/names.js";
import { whyNot } from "../pieces/tokens.js";
import { LiveGame } from "../play/game.js";
import { errorText } from "../text/language.js";

/** @import { CardSet, ChatLine, ClientMessage, Event, RoomInfo, Seat, ServerMessage, Ticket } from "../../protocol" */
/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(events: Event[]) => void} happened
 * @property {(line: ChatLine) => void} heard
 */

export class Session {
  /** @type {RoomInfo | null} */
  info = null;
  /** @type {ChatLine[]} */
  chat = [];
  unread = 0;
  lastError = "internal";
  #listener;

  /** @param {{ room: string, ticket: Ticket | null, set: CardSet, signal: AbortSignal }} place @param {Listener} listener */
  constructor({ room, ticket, set, signal }, listener) {
    this.room = room;
    this.ticket = ticket;
    this.#listener = listener;
    const { changed, happened } = listener;
    this.game = new LiveGame(set, { send: (message) => this.send(message), changed, happened }, signal);
    const onMessage = (/** @type {ServerMessage} */ message) => this.#receive(message);
    this.connection = new Connection({ room, token: ticket?.token, signal, onMessage, onStatus: changed });
  }

  get seat() {
    return this.game.seat;
  }

  get state() {
    return this.game.state;
  }

  get isMyMove() {
    return this.game.isMyMove;
  }

  /** @param {Seat} seat */
  nameOf(seat) {
    return playerName(this.info?.players[seat] ?? null);
  }

  /** @param {ClientMessage} message */
  send(message) {
    const sent = this.connection.send(message);
    if (!sent) toast(errorText("offline"));
    return sent;
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.game.receive(message);
    switch (message.type) {
      case "snapshot":
        reloadIfOutdated(message.version);
        this.info = message.room;
        this.chat = message.chat;
        break;
      case "room":
        this.info = message.room;
        break;
      case "chat":
        this.chat = [...this.chat, message];
        if (message.seat !== this.seat) this.unread++;
        this.#listener.heard(message);
        break;
      case "error":
        this.#refused(message);
        break;
      default:
        // The game says when it has changed.
        return;
    }
    this.#listener.changed();
  }

  /** @param {Extract<ServerMessage, { type: "error" }>} error */
  #refused({ code, reason }) {
    this.lastError = code;
    // A stale action lost a race with another tab, whose move is already on the table.
    if (code !== "stale") toast(reason ? whyNot(reason) : errorText(code));
  }
}
