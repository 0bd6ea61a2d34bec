// A slow link on loopback: a relay that delays every byte. Unlike a browser's own throttling, it also slows the
// opening of connections and the messages of a WebSocket.
import { once } from "node:events";
import { connect, createServer } from "node:net";

const PACKET_BYTES = 1400;

/** One direction of the link, which all its connections share. */
class Wire {
  #freeAt = 0;

  constructor(delay, bytesPerSecond) {
    Object.assign(this, { delay, bytesPerSecond });
  }

  /** Carries what one socket says to the other, starting no earlier than `openAt`. */
  carry(from, to, openAt) {
    let queue = Promise.resolve();
    const deliver = (bytes, arrive) => {
      this.#freeAt = Math.max(this.#freeAt, performance.now()) + (1000 * bytes) / this.bytesPerSecond;
      const due = Math.max(this.#freeAt, openAt) + this.delay;
      const wait = new Promise((resolve) => setTimeout(resolve, due - performance.now()));
      queue = Promise.all([queue, wait]).then(arrive);
    };
    from.on("data", (data) => {
      for (let start = 0; start < data.length; start += PACKET_BYTES) {
        const packet = data.subarray(start, start + PACKET_BYTES);
        deliver(packet.length, () => to.write(packet));
      }
    });
    from.on("close", () => deliver(0, () => to.destroy()));
    // "close" follows.
    from.on("error", () => {});
  }
}

/** Returns the address at which the server of `url` is that far away. `latency` is a round trip's. */
export async function slowLink(url, { latency, downloadThroughput, uploadThroughput }) {
  const [up, down] = [new Wire(latency / 2, uploadThroughput), new Wire(latency / 2, downloadThroughput)];
  const relay = createServer({ noDelay: true }, (browser) => {
    const server = connect({ port: new URL(url).port, host: "127.0.0.1", noDelay: true });
    up.carry(browser, server, performance.now() + latency);
    down.carry(server, browser, 0);
  });
  await once(relay.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${relay.address().port}/`;
}
