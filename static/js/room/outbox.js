// My messages that the server has not echoed yet. They are stored, and sent again under the same id until it does.
import { keysAfter, recall, remember } from "../lib/storage.js";
import { randomId } from "../net/api.js";

/** @import { ClientMessage } from "../../protocol" */
/** @typedef {{ id: string, text: string, at: number, refusal?: string }} Unsent `refusal` is an ErrorCode */

export class Outbox {
  /** Oldest first. @type {Unsent[]} */
  messages;
  #prefix;
  #send;

  /** @param {string} name of the room and the seat @param {(message: ClientMessage) => unknown} send */
  constructor(name, send) {
    // A key for each message, so that two tabs never overwrite one another.
    this.#prefix = `outbox:${name}:`;
    this.#send = send;
    this.messages = keysAfter(this.#prefix)
      .flatMap((id) => recall(this.#prefix + id, /** @type {Unsent | null} */ (null)) ?? [])
      .sort((a, b) => a.at - b.at);
  }

  /** @param {string} text */
  add(text) {
    const message = { id: randomId(), text, at: Date.now() };
    this.messages.push(message);
    this.post(message);
  }

  /** @param {Unsent} message */
  post(message) {
    this.#mark(message, undefined);
    this.#send({ type: "chat", text: message.text, id: message.id });
  }

  /** A refused message waits for its writer to decide. */
  resend() {
    for (const message of this.messages) if (!message.refusal) this.post(message);
  }

  /** @param {string} id @param {string} code */
  refuse(id, code) {
    const message = this.messages.find((message) => message.id === id);
    if (message) this.#mark(message, code);
  }

  /** @param {string | null | undefined} id */
  remove(id) {
    if (!this.messages.some((message) => message.id === id)) return;
    this.messages = this.messages.filter((message) => message.id !== id);
    remember(this.#prefix + id, null);
  }

  /** @param {Unsent} message @param {string | undefined} refusal */
  #mark(message, refusal) {
    message.refusal = refusal;
    remember(this.#prefix + message.id, message);
  }
}
