// The real binary, on a port and a database of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const BINARY = process.env.YOKOHAMA_BIN ?? "target/debug/yokohama-duel";

export class Server {
  /** Where it listens, ending in a slash. */
  url = "";
  #binary;
  #process;
  #folder;
  #flags;
  #listen;
  #seed;

  /**
   * `set` is the text of a card set; `database` and `listen` default to a fresh file and a free port.
   * A debug build draws its deals and the computer's choices from `seed`.
   */
  static async start({ binary = BINARY, flags = [], set, database, listen = "127.0.0.1:0", seed } = {}) {
    const server = new Server();
    server.#folder = await mkdtemp(join(tmpdir(), "yokohama-"));
    server.#binary = binary;
    server.#listen = listen;
    server.#seed = seed;
    server.#flags = ["--database", database ?? join(server.#folder, "games.db"), "--no-rate-limits", ...flags];
    if (set) {
      await writeFile(join(server.#folder, "set.toml"), set);
      server.#flags.push("--set", join(server.#folder, "set.toml"));
    }
    await server.resume();
    return server;
  }

  /** Starts it again after `halt`, with the same port and database. */
  async resume() {
    const inherited = Object.entries(process.env).filter(([name]) => !/_proxy$/i.test(name));
    const env = { ...Object.fromEntries(inherited), YOKOHAMA_TEST_SEED: this.#seed };
    const child = spawn(this.#binary, ["--listen", this.#listen, ...this.#flags], { env });
    this.#process = child;
    let log = "";
    child.stderr.on("data", (chunk) => {
      log += chunk;
    });
    const line = await new Promise((resolve, reject) => {
      createInterface(child.stdout).once("line", resolve);
      child.once("error", reject);
      child.once("close", () => reject(new Error(`${this.#binary} did not start:\n${log}`)));
    });
    const url = new URL(line.match(/https?:\/\/[^\s)]+/)[0]);
    this.url = url.href;
    if (this.#listen.endsWith(":0")) this.#listen = url.host;
  }

  async halt(signal = "SIGTERM") {
    if (this.#process.kill(signal)) await once(this.#process, "exit");
  }

  async dispose() {
    await this.halt();
    await rm(this.#folder, { recursive: true, force: true });
  }
}
