// A room's WebSocket, kept alive: it reconnects by itself, and does not take "open" on trust.
import { listen, Timer } from "../lib/events.js";
import { fetchSummary, openSocket } from "./api.js";

/** @import { ClientMessage, ServerMessage } from "../../protocol" */
/** @typedef {"connecting" | "online" | "refused"} Status */

const WANTS = { previews: true, ahead: true, seen: true, recent: true };
const REFUSED = 1008;
const HEARTBEAT_MS = 20_000;
/** How long a socket may stay silent: just after waking, after a message, and while it opens. */
const PATIENCE_MS = { waking: 2500, answer: 8000, opening: 15_000 };
const RETRY_MS = { first: 300, longest: 4000 };
/** After this many sockets that never opened, the trouble may not be the server. */
const SUSPECT_AFTER = 3;

export class Connection {
  /** @type {Status} */
  status = "connecting";
  /** The server answers over HTTP, but no socket has ever opened: a proxy or the network does not pass them. */
  isBlocked = false;
  #unopened = 0;
  #hasOpened = false;
  #failures = 0;
  /** @type {WebSocket | null} */
  #socket = null;
  /** Ends the listening to that socket. */
  #hangUp = new AbortController();
  /** Runs out when it is time for a new socket. */
  #timer;
  #options;

  /**
   * @param {{ room: string, token: () => string | undefined, signal: AbortSignal,
   *   onMessage: (message: ServerMessage) => void, onStatus: () => void }} options
   */
  constructor(options) {
    this.#options = options;
    const { signal } = options;
    this.#timer = new Timer(signal);
    const wake = () => document.hidden || this.#probe();
    listen(document, "visibilitychange", wake, signal);
    listen(window, "online", wake, signal);
    listen(signal, "abort", () => this.#drop());
    new Timer(signal).repeat(HEARTBEAT_MS, () => this.send({ type: "ping" }));
    if (!signal.aborted) this.connect();
  }

  connect() {
    this.#drop();
    this.#setStatus("connecting");
    if (!this.#hasOpened && this.#unopened++ >= SUSPECT_AFTER) this.#checkForBlock();
    const { room, token } = this.#options;
    const socket = openSocket(room);
    this.#socket = socket;
    this.#reconnectIn(PATIENCE_MS.opening);
    this.#hangUp = new AbortController();
    const { signal } = this.#hangUp;
    const hello = () => socket.send(JSON.stringify({ type: "hello", token: token(), ...WANTS }));
    if (socket.readyState === WebSocket.OPEN) hello();
    else listen(socket, "open", hello, signal);
    listen(socket, "message", ({ data }) => this.#receive(JSON.parse(data)), signal);
    listen(socket, "close", ({ code }) => this.#closed(code), signal);
  }

  /** For a message that has an answer, so that silence means a dead socket. @param {ClientMessage} message */
  send(message) {
    if (!this.tell(message)) return false;
    if (!this.#timer.isRunning) this.#reconnectIn(PATIENCE_MS.answer);
    return true;
  }

  /** For one that has none. @param {ClientMessage} message */
  tell(message) {
    if (this.status !== "online") return false;
    this.#socket?.send(JSON.stringify(message));
    return true;
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#timer.stop();
    [this.#hasOpened, this.isBlocked] = [true, false];
    if (message.type === "snapshot") {
      this.#failures = 0;
      this.#setStatus("online");
    }
    this.#options.onMessage(message);
  }

  /** @param {number} code */
  #closed(code) {
    this.#drop();
    this.#setStatus(code === REFUSED ? "refused" : "connecting");
    if (code === REFUSED) return;
    // The jitter keeps every page from returning to a restarted server at the same instant.
    const pause = Math.min(RETRY_MS.first * 2 ** this.#failures++, RETRY_MS.longest);
    this.#reconnectIn(pause * (0.5 + Math.random() / 2));
  }

  async #checkForBlock() {
    const isServerUp = Boolean(await fetchSummary(this.#options.room).catch(() => null));
    this.isBlocked = isServerUp && !this.#hasOpened;
  }

  #probe() {
    if (this.send({ type: "ping" })) this.#reconnectIn(PATIENCE_MS.waking);
    else if (this.status === "connecting") this.connect();
  }

  /** @param {number} ms */
  #reconnectIn(ms) {
    this.#timer.start(ms, () => this.connect());
  }

  /** Lets go at once: a dead socket can take minutes to report that it has closed. */
  #drop() {
    this.#timer.stop();
    this.#hangUp.abort();
    this.#socket?.close();
    this.#socket = null;
  }

  /** @param {Status} status */
  #setStatus(status) {
    if (status === this.status) return;
    this.status = status;
    this.#options.onStatus();
  }
}
