// Sets a game up through the protocol, far faster than by clicks, for tests that are about one moment of it.
import { on, once } from "node:events";
import WebSocket from "ws";
import { patched } from "../../../static/js/net/patch.js";
import { pick } from "./random.js";

export async function post(url, body) {
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${url}: ${await response.text()}`);
  return response.json();
}

/** Does something rather than nothing, at random. */
export function anyAction({ legal }) {
  const deeds = legal.filter(({ type }) => type !== "pass" && type !== "end_turn");
  return legal.find(({ type }) => type === "complete_order") ?? pick(deeds.length ? deeds : legal);
}

/** One seat's socket, and its copy of the state. */
export class Seat {
  #socket;
  #inbox;

  async connect(url, { room, token }) {
    this.#socket = new WebSocket(`${url.replace("http", "ws")}api/rooms/${room}/ws`);
    this.#inbox = on(this.#socket, "message", { close: ["close"] });
    await once(this.#socket, "open");
    this.send({ type: "hello", token });
    await this.catchUp();
    return this;
  }

  send(message) {
    this.#socket.send(JSON.stringify(message));
  }

  /** Waits for the next snapshot or patch. */
  async catchUp() {
    const { value, done } = await this.#inbox.next();
    if (done) throw new Error("The server closed the socket");
    const { type, seq, state, ops, message } = JSON.parse(value[0]);
    if (type === "error") throw new Error(message);
    if (type !== "snapshot" && type !== "patch") return this.catchUp();
    Object.assign(this, { seq, state: ops ? patched(this.state, ops) : state });
  }

  close() {
    this.#socket.close();
  }
}

export class Stage {
  /** The number of the state where `playUntil` stopped. */
  seq = 0;

  /** A game between Aki (red, who begins) and Ben. */
  static async create(url, names = { red: "Aki", blue: "Ben" }, options = {}) {
    const red = await post(`${url}api/rooms`, { name: names.red, first: "red", ...options });
    const blue = await post(`${url}api/rooms/${red.room}/join`, { name: names.blue });
    return Object.assign(new Stage(), { url, link: `${url}r/${red.room}`, tickets: { red, blue } });
  }

  /** The private link of a seat. */
  seatLink(seat) {
    return `${this.link}#seat=${this.tickets[seat].token}`;
  }

  /** Plays these actions, each for the seat on the move. */
  play(...actions) {
    return this.playUntil(
      () => actions.length === 0,
      () => actions.shift(),
    );
  }

  resign(seat) {
    return this.#ask(seat, "resign");
  }

  undo(seat) {
    return this.#ask(seat, "undo");
  }

  async #ask(seat, type) {
    const player = await new Seat().connect(this.url, this.tickets[seat]);
    player.send({ type, seq: player.seq });
    await player.catchUp();
    player.close();
  }

  /** Plays both seats until `isThere` holds for the state of the player on the move, or the game ends. */
  async playUntil(isThere, decide = anyAction) {
    const red = await new Seat().connect(this.url, this.tickets.red);
    const blue = await new Seat().connect(this.url, this.tickets.blue);
    const mover = () => (red.state.active === "blue" ? blue : red);
    while (red.state.active && !isThere(mover().state)) {
      mover().send({ type: "act", seq: red.seq, action: decide(mover().state) });
      await Promise.all([red.catchUp(), blue.catchUp()]);
    }
    red.close();
    blue.close();
    this.seq = red.seq;
    return mover().state;
  }
}

/** The condition that this seat is asked this. */
export const asked = (seat, step) => (state) => state.active === seat && state.step.type === step;
