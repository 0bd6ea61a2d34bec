// One seat's, or a spectator's, copy of a room, kept in step with the server. The game itself is in `game`.
import { reloadOnce } from "../lib/router.js";
import { toast } from "../lib/screen.js";
import { Connection } from "../net/connection.js";
import { playerName, rivalOf } from "../pieces/names.js";
import { whyNot } from "../pieces/tokens.js";
import { LiveGame } from "../play/game.js";
import { errorText } from "../text/language.js";
import { Chat } from "./chat.js";
import { Clock } from "./clock.js";
import { Resignation } from "./resignation.js";

/** @import { CardSet, ChatLine, ClientMessage, Event, RoomInfo, Seat, ServerMessage, Ticket } from "../../protocol" */
/** @import { Attention } from "./attention.js" */
/** @typedef {"rematch" | "same_deal" | "cancel_rematch" | "claim_time"} Request */
/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(events: Event[]) => void} happened
 * @property {(line: ChatLine) => void} heard a new message from the rival
 * @property {() => void} tokenRefused
 */

export class Session {
  /** @type {RoomInfo | null} */
  info = null;
  /** Who would begin a rematch. @type {Seat | null | undefined} */
  rematchFirst;
  /** For how long the host keeps a game after its last move. @type {number | undefined} */
  keptDays;
  /** What I have asked of the server, and have had no answer to. @type {Request | null} */
  asked = null;
  lastError = "internal";
  /** An older node does not. */
  #takesSeen = false;
  #attention;
  #listener;
  #signal;

  /**
   * @param {{ room: string, ticket: Ticket | null, set: CardSet, setId: string, attention: Attention, signal: AbortSignal }} place
   * @param {Listener} listener
   */
  constructor({ room, ticket, set, setId, attention, signal }, listener) {
    this.room = room;
    this.ticket = ticket;
    this.set = set;
    this.setId = setId;
    this.#attention = attention;
    this.#listener = listener;
    this.#signal = signal;
    const { changed, happened } = listener;
    this.game = new LiveGame(set, { send: (message) => this.send(message), changed, happened }, signal);
    this.clock = new Clock(() => this.connection.connect(), signal);
    this.resignation = new Resignation(`${room}:${ticket?.seat}`, () => this.connection.send({ type: "resign" }));
    this.chat =
      ticket &&
      new Chat(room, ticket.seat, {
        send: (message) => this.connection.send(message),
        read: (at) => this.reportSeen(at),
        isOnline: () => this.connection.status === "online",
        isLooking: () => attention.isLooking,
        nameOf: (seat) => this.nameOf(seat),
      });
    /** @type {Connection} */
    this.connection = new Connection({
      room,
      token: () => this.ticket?.token,
      signal,
      onMessage: (message) => this.#receive(message),
      onStatus: changed,
    });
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

  /** Who sits opposite me. */
  get rival() {
    return this.seat && this.info?.players[rivalOf(this.seat)];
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

  /** @param {Request} type @param {string} [set] for a rematch */
  ask(type, set) {
    /** @type {ClientMessage} */
    const message = type === "same_deal" ? { type: "rematch", same_deal: true } : { type, set };
    if (!this.asked && this.send(message)) this.asked = type;
  }

  /** Props for the button that asks for this. @param {Request} type */
  asking(type) {
    return { key: type, onclick: () => this.ask(type), "aria-busy": this.asked === type };
  }

  /** Calls off this seat's alerts, if somebody is looking. @param {number} [read] the time of the last line read */
  reportSeen(read) {
    if (this.#takesSeen && this.#attention.isLooking) this.connection.tell({ type: "seen", read });
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    // The refusal of a chat line is no answer to a move.
    if (message.type === "error" && message.id) return this.#chatRefused(message.id, message.code);
    if ("clock" in message) this.clock.set(message.clock);
    this.game.receive(message);
    if (this.state?.result) this.resignation.clear();
    switch (message.type) {
      case "snapshot":
        this.#startOver(message);
        break;
      case "noted":
        // A node that sends this serves the game so far, from which the log tells how the scores moved.
        return void this.game.past.loadForLog(this.room).catch(() => {});
      case "room":
        this.#roomChanged(message.room);
        break;
      case "chat":
        if (this.chat?.receive(message)) {
          this.reportSeen();
          this.#listener.heard(message);
        }
        break;
      case "error":
        this.#refused(message);
        break;
      case "patch":
        this.asked = null;
        if (message.ops.some(({ path }) => path === "/active")) this.reportSeen();
        // The game says when it has changed.
        return;
      case "pong":
        // Whatever was sent before the ping has been answered, unless it was refused unread.
        return this.chat?.outbox.resend();
      default:
        return;
    }
    this.#listener.changed();
  }

  /** @param {Extract<ServerMessage, { type: "snapshot" }>} snapshot */
  #startOver({ version, room, seat, state, chat, unread, rematch_first, expires_in_days }) {
    if (version !== document.documentElement.dataset.version) reloadOnce(version, this.#signal);
    this.#takesSeen = Boolean(seat && state) && unread !== undefined;
    this.rematchFirst = rematch_first;
    this.keptDays = expires_in_days ?? undefined;
    this.asked = null;
    this.info = room;
    this.clock.set(room.clock);
    this.chat?.startOver(chat, unread ?? 0);
    this.resignation.resend();
    this.reportSeen();
  }

  /** @param {RoomInfo} info */
  #roomChanged(info) {
    if (JSON.stringify(info.rematch) !== JSON.stringify(this.info?.rematch)) {
      this.asked = null;
      this.reportSeen();
    }
    this.info = info;
    this.clock.set(info.clock);
    if (this.clock.awaits === this.seat) this.reportSeen();
  }

  /** @param {string} id @param {string} code */
  #chatRefused(id, code) {
    this.chat?.outbox.refuse(id, code);
    toast(errorText(code));
  }

  /** @param {Extract<ServerMessage, { type: "error" }>} error */
  #refused({ code, reason }) {
    this.lastError = code;
    this.asked = null;
    if (code === "bad_token") return this.#listener.tokenRefused();
    // A stale action lost a race with another tab, whose move is already on the table. A lost room is said in full.
    if (code === "stale" || code === "room_not_found") return;
    this.resignation.refused();
    toast(reason ? whyNot(reason) : errorText(code));
  }
}
