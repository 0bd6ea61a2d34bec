// A resignation is sent until the game is seen to be over. One that a closed page left undelivered is never sent
// later by surprise: the next page says that it did not arrive.
import { recall, remember } from "../lib/storage.js";

export class Resignation {
  /** @type {"none" | "sending" | "undelivered"} */
  status;
  #key;
  #send;

  /** @param {string} name of the room and the seat @param {() => unknown} send */
  constructor(name, send) {
    this.#key = `resigning:${name}`;
    this.#send = send;
    this.status = recall(this.#key, false) ? "undelivered" : "none";
  }

  begin() {
    this.status = "sending";
    remember(this.#key, true);
    this.#send();
  }

  resend() {
    if (this.status === "sending") this.#send();
  }

  refused() {
    if (this.status === "sending") this.status = "undelivered";
  }

  /** The game is over, or its player has been told that it is not. */
  clear() {
    if (this.status !== "none") remember(this.#key, null);
    this.status = "none";
  }
}
