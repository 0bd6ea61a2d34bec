// A seat stays its owner's, whatever happens to the tab, the storage, the socket or the server.
import { expect, test } from "./support/fixtures.js";
import { anyMove, awaitMove, invite, join } from "./support/play.js";
import { asked, Stage } from "./support/stage.js";

test("two tabs share one seat", async ({ open, server }) => {
  const game = await Stage.create(server.url);
  const first = await open(game.seatLink("red"));
  await awaitMove(first);
  const second = await first.openTab(game.link);
  await awaitMove(second);
  await anyMove(second);
  await first.page.bringToFront();
  await expect(first.find(".question")).toContainText("Choose 1 order");
  await anyMove(first);
  await second.page.bringToFront();
  await expect(second.find(".question")).toContainText("Ben is choosing");
});

test("with storage blocked, the cookie keeps the seat", async ({ open, server }) => {
  const blockStorage = () => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  };
  const host = await open(server.url, { prepare: (page) => page.addInitScript(blockStorage) });
  await join(await open(await invite(host)));
  await host.page.reload();
  await expect(host.find(".mat.red .who")).toHaveText("Akiyou");
});

test("a private link moves the seat, and leaves the address bar at once", async ({ open, server }) => {
  const game = await Stage.create(server.url);
  const inLine = await open(game.seatLink("red"), { userAgent: "Mozilla/5.0 (iPhone) Safari Line/14.1.0" });
  await inLine.press(inLine.button("Private link"));
  const elsewhere = await open(await inLine.find("dialog input").inputValue());
  await expect(elsewhere.page).toHaveURL(game.link);
  await elsewhere.press("[data-confirm]");
  await expect(elsewhere.find(".question")).toContainText("Your turn");
});

test("the home page lists my games, those that wait for me first", async ({ open, server }) => {
  const [mine, theirs] = [await Stage.create(server.url), await Stage.create(server.url, { red: "Chie", blue: "Aki" })];
  const player = await open(mine.seatLink("red"));
  await player.waitFor(".table");
  await player.page.goto(theirs.seatLink("blue"));
  await player.waitFor(".table");
  await player.page.goto(server.url);
  await expect(player.find(".games li")).toHaveText([/Against Ben.*Your turn/, /Against Chie.*Their turn/]);
  await player.press(".games li:first-child a");
  await expect(player.find(".question")).toContainText("Your turn");
});

test("a socket that died silently is replaced when the page wakes", async ({ open, server }) => {
  const game = await Stage.create(server.url);
  const sockets = [];
  const prepare = async (page) => {
    await page.clock.install();
    await page.routeWebSocket(/ws$/, (socket) => sockets.push([socket, socket.connectToServer()]));
  };
  const blue = await open(game.seatLink("blue"), { prepare });
  await blue.waitFor(".table");
  const { clock } = blue.page;
  await blue.stopClock();
  for (const end of sockets.flat()) end.onMessage(() => {});
  const dead = sockets.length;
  await game.playUntil(asked("blue", "opening"));

  // The page's own clock stands still after three seconds, so no later heartbeat can be what saves it.
  await blue.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await clock.runFor(3000);
  await expect.poll(() => sockets.length).toBe(dead + 1);
  await clock.resume();
  await awaitMove(blue);
  await anyMove(blue);
});

test("pages carry on by themselves across a restart", async ({ open, server }) => {
  const game = await Stage.create(server.url);
  const [red, blue] = [await open(game.seatLink("red")), await open(game.seatLink("blue"))];
  await expect(red.find(".mat.blue .presence")).toHaveText("online");
  await awaitMove(red);
  await anyMove(red);

  await server.halt();
  await expect(red.find(".question")).toContainText("Reconnecting");
  await server.resume();
  await awaitMove(red);
  await anyMove(red);
  await awaitMove(blue);
  // Chromium itself reports each attempt that found no server.
  for (const player of [red, blue])
    player.errors = player.errors.filter((error) => !error.startsWith("WebSocket connection"));

  await blue.page.close();
  await expect(red.find(".mat.blue .presence")).toHaveText("away");
});

test("a tab from before an upgrade reloads, and only once", async ({ open, server }) => {
  const game = await Stage.create(server.url);
  let loads = 0;
  const prepare = (page) =>
    page
      .on("request", (request) => (loads += request.isNavigationRequest()))
      .routeWebSocket(/ws$/, (socket) => {
        socket.connectToServer().onMessage((text) => socket.send(text.replace(/"version":"/, "$&newer")));
      });
  const red = await open(server.url, { prepare });
  await red.page.goto(game.seatLink("red"), { waitUntil: "commit" });
  await expect.poll(() => loads).toBe(3);
  await expect(red.find(".question")).toContainText("Your turn");
  await anyMove(red);
  expect(loads).toBe(3);
});

test("on plain HTTP the invitation is copied and the game begins", async ({ open, server }) => {
  const host = await open(server.url.replace("127.0.0.1", "yokohama.test"));
  expect(await host.page.evaluate(() => [isSecureContext, "clipboard" in navigator])).toEqual([false, false]);
  const link = await invite(host);
  await expect(host.find("svg.qr")).toBeVisible();
  await expect(host.find(".caution")).toHaveCount(0);
  await host.press(host.button("Copy link"));
  await expect(host.find(".toast")).toHaveText("Link copied.");

  await join(await open(link));
  await host.find(".compose input").press("ControlOrMeta+v");
  await expect(host.find(".compose input")).toHaveValue(link);
});

test("an invitation to localhost says that a friend cannot open it", async ({ open, server }) => {
  const host = await open(server.url);
  await invite(host);
  await expect(host.find(".caution")).toContainText("only on this computer");
});

test("an invitation uses the public address when the server has one", async ({ open, serve }) => {
  const server = await serve({ flags: ["--public-url", "http://yokohama.test"] });
  expect(await invite(await open(server.url))).toMatch(/^http:\/\/yokohama\.test\/r\/\w+$/);
});
