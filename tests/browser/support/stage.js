// Sets a game up through the protocol, far faster than by clicks, for tests that are about one moment of it.
import { patched } from "../../../static/js/net/patch.js";
import { pick } from "./play.js";

async function post(url, body) {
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

export class Stage {
  /** The number of the state where `playUntil` stopped. */
  seq = 0;
  #page;
  #sockets = {};

  /** A game between Aki (red, who begins) and Ben. */
  static async create(browser, url, names = { red: "Aki", blue: "Ben" }) {
    const red = await post(`${url}api/rooms`, { name: names.red, first: "red" });
    const blue = await post(`${url}api/rooms/${red.room}/join`, { name: names.blue });
    const stage = Object.assign(new Stage(), { url, link: `${url}r/${red.room}`, tickets: { red, blue } });
    // Node 20 has no WebSocket, so a page of the server's origin lends its own.
    stage.#page = await browser.newPage();
    await stage.#page.goto(`${url}r/none`);
    return stage;
  }

  /** The private link of a seat. */
  seatLink(seat) {
    return `${this.link}#seat=${this.tickets[seat].token}`;
  }

  /** Plays both seats until `isThere` holds for the state of the player on the move, or the game ends. */
  async playUntil(isThere, decide = anyAction) {
    const views = { red: await this.#connect("red"), blue: await this.#connect("blue") };
    let mover = views[views.red.state.active ?? "red"];
    while (mover.state.active && !isThere(mover.state)) {
      const message = { type: "act", seq: mover.seq, action: decide(mover.state) };
      await this.#sockets[mover.seat].evaluate((socket, sent) => socket.send(JSON.stringify(sent)), message);
      for (const view of Object.values(views)) {
        const { seq, ops } = await this.#next(view.seat);
        Object.assign(view, { seq, state: patched(view.state, ops) });
      }
      mover = views[views.red.state.active ?? "red"];
    }
    for (const socket of Object.values(this.#sockets)) await socket.evaluate((open) => open.close());
    this.seq = mover.seq;
    return mover.state;
  }

  dispose() {
    return this.#page.close();
  }

  async #connect(seat) {
    const { room, token } = this.tickets[seat];
    const open = ([address, hello]) => {
      const socket = new WebSocket(address);
      socket.onopen = () => socket.send(JSON.stringify(hello));
      const start = (queue) => socket.addEventListener("message", ({ data }) => queue.enqueue(JSON.parse(data)));
      return Object.assign(socket, { inbox: new ReadableStream({ start }).getReader() });
    };
    const address = `${this.url.replace("http", "ws")}api/rooms/${room}/ws`;
    this.#sockets[seat] = await this.#page.evaluateHandle(open, [address, { type: "hello", token }]);
    return this.#next(seat);
  }

  async #next(seat) {
    for (;;) {
      const message = await this.#sockets[seat].evaluate(async ({ inbox }) => (await inbox.read()).value);
      if (message.type === "error") throw new Error(message.message);
      if (message.type === "snapshot" || message.type === "patch") return message;
    }
  }
}

/** The condition that this seat is asked this. */
export const asked = (seat, step) => (state) => state.active === seat && state.step.type === step;
