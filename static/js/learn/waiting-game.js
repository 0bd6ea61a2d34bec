// The game from which the learner came. Its host is told that they are learning, and they are told if their clock runs.
import { Connection } from "../net/connection.js";
import { findSeats } from "../net/seats.js";

/** @import { ClockState, Occupant, Seat, ServerMessage } from "../../protocol" */

export class WaitingGame {
  /** Who has invited the learner, for as long as the seat is free. @type {Occupant | null} */
  host = null;
  /** @type {Seat | null} */
  #seat = null;
  /** @type {ClockState | undefined} */
  #clock;

  /** @param {string} room @param {AbortSignal} signal */
  constructor(room, signal) {
    this.#connect(room, signal);
  }

  get isClockRunning() {
    return this.#seat !== null && this.#clock?.running === this.#seat;
  }

  /** @param {string} room @param {AbortSignal} signal */
  async #connect(room, signal) {
    // The lesson does not depend on the room, which will say what is wrong when the learner goes there.
    const tickets = await findSeats(room).catch(() => null);
    if (!tickets) return;
    const onMessage = (/** @type {ServerMessage} */ message) => {
      this.#receive(message);
      if (message.type === "snapshot" && this.host) connection.tell({ type: "learning" });
    };
    const connection = new Connection({ room, token: () => tickets[0]?.token, signal, onMessage, onStatus() {} });
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "patch") this.#clock = message.clock;
    if (message.type !== "snapshot") return;
    const { seat, state, room } = message;
    [this.#seat, this.#clock] = [seat, room.clock];
    this.host = seat || state ? null : (room.players.red ?? room.players.blue);
  }
}
