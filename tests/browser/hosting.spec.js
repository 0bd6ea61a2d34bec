// Games behind real proxies.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import {
  caddyWithHttps,
  freePort,
  isInstalled,
  NGINX_TIMEOUT_SECONDS,
  nginxAsBalancer,
  nginxWithHttps,
} from "./proxies.js";
import { test as base, expect } from "./support/fixtures.js";
import { resign } from "./support/people.js";
import { anyMove, invite, join, playToEnd } from "./support/play.js";
import { BINARY } from "./support/server.js";
import { post } from "./support/stage.js";

const POSTGRES = process.env.TEST_POSTGRES_URL;

const test = base.extend({
  /** `startProxy(start, port, upstream)`: see proxies.js. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  startProxy: async ({}, use) => {
    let stop;
    await use(async (start, ...parameters) => {
      stop = await start(...parameters);
    });
    await stop?.();
  },
});

/** In CI a missing program is a failure. */
const needs = (isThere, what) => test.skip(!isThere && !process.env.CI, `needs ${what}`);
const hostOf = (server) => new URL(server.url).host;

async function seatTwo(open, url) {
  const host = await open(url, { ignoreHTTPSErrors: true });
  const link = await invite(host);
  expect(link).toContain(`${url}r/`);
  const guest = await open(link, { ignoreHTTPSErrors: true });
  await join(guest);
  return [host, guest];
}

/** Makes a number of moves, each by `move(player, number)`, and then resigns. */
async function playAndResign(players, count, move = anyMove) {
  let moves = 0;
  await playToEnd(players, async (player) => {
    if (moves < count) return move(player, moves++);
    await resign(player);
    await player.waitFor(".result");
  });
}

/** Holds a socket on which the client says nothing after hello, and returns its state afterwards. */
async function staySilent(server, url, seconds) {
  const { room } = await post(`${server.url}api/rooms`, { name: "Cho" });
  const address = `${url.replace("https", "wss")}api/rooms/${room}/ws`;
  const socket = new WebSocket(address, { rejectUnauthorized: false, family: 4 });
  await once(socket, "open");
  socket.send('{"type":"hello"}');
  await sleep(seconds * 1000);
  const { readyState } = socket;
  socket.close();
  return readyState;
}

/** The server's default `--timeout`, from which the pause between its pings follows. */
function defaultTimeout() {
  const help = execFileSync(BINARY, ["--help"], { encoding: "utf8" });
  return Number(help.match(/--timeout <.*?\[default: (\d+)\]/s)[1]);
}

for (const [program, start] of Object.entries({ nginx: nginxWithHttps, caddy: caddyWithHttps })) {
  async function serveBehindProxy({ startProxy, serve }, { flags = [], proxyTimeout } = {}) {
    needs(isInstalled(program), program);
    const port = await freePort();
    const url = `https://localhost:${port}/games/yokohama/`;
    const server = await serve({ flags: ["--public-url", url, "--trusted-proxy", "127.0.0.1", ...flags] });
    await startProxy(start, port, hostOf(server), proxyTimeout);
    return { server, url };
  }

  test(`a game under a sub-path of ${program}`, async ({ startProxy, serve, open }) => {
    const { url } = await serveBehindProxy({ startProxy, serve });
    const players = await seatTwo(open, url);
    await players[0].page.reload();
    await playAndResign(players, 12);
    const cookie = (await players[0].page.context().cookies()).find(({ name }) => name === "yokohama_player");
    expect(cookie).toMatchObject({ secure: true, httpOnly: true, path: expect.stringContaining("/games/yokohama/") });
  });

  // The server's timeout and nginx's are cut in the same proportion. Caddy has none, but must pass pings both ways.
  test(`a quiet socket stays open behind ${program}`, async ({ startProxy, serve }) => {
    const timeout = 2;
    const proxyTimeout = Math.floor((NGINX_TIMEOUT_SECONDS * timeout) / defaultTimeout());
    const flags = ["--timeout", String(timeout)];
    const { server, url } = await serveBehindProxy({ startProxy, serve }, { flags, proxyTimeout });
    expect(await staySilent(server, url, proxyTimeout + 1)).toBe(WebSocket.OPEN);
  });
}

test("both pages carry on when either of two nodes behind nginx is killed", async ({ startProxy, serve, open }) => {
  needs(isInstalled("nginx") && POSTGRES, "nginx, and PostgreSQL from .ci/with-postgres");
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  execFileSync("psql", ["-qc", `CREATE DATABASE ${name}`, POSTGRES]);
  const options = { database: new URL(name, POSTGRES).href, flags: ["--trusted-proxy", "127.0.0.1"] };
  const nodes = await Promise.all([serve(options), serve(options)]);
  const port = await freePort();
  await startProxy(nginxAsBalancer, port, nodes.map(hostOf));
  const players = await seatTwo(open, `http://127.0.0.1:${port}/`);

  // Each node dies once, so whichever node holds a page's socket, the page loses it.
  const reconnected = new Set();
  for (const player of players) player.page.on("websocket", () => reconnected.add(player));
  await playAndResign(players, 30, async (player, number) => {
    const victim = { 10: nodes[0], 20: nodes[1] }[number];
    if (!victim) return anyMove(player);
    const seq = await player.seq();
    await victim.halt("SIGKILL");
    for (const { page } of players) {
      // By the end of a round trip the page has heard whether its socket is gone.
      await page.evaluate(() => fetch("healthz").then(() => {}));
      await expect(page.locator(`.table[data-seq="${seq}"] .prompt:not(.offline)`)).toBeVisible();
    }
    await victim.resume();
  });

  expect(reconnected.size).toBe(2);
  const room = players[0].page.url().split("/r/")[1];
  const { actions } = await (await fetch(`${nodes[0].url}api/rooms/${room}/record`)).json();
  expect(actions).toHaveLength(28);
  // A node may die while it sends the ending's files, and the page then reloads itself.
  for (const player of players)
    player.errors = player.errors.filter((error) => !/WebSocket|502|not_loaded/.test(error));
});
