// However a seat is come by, and whatever goes wrong on the way, its owner ends up in it.
import { once } from "node:events";
import { copyFile, readFile } from "node:fs/promises";
import { createServer, request } from "node:http";
import { expect, test } from "./support/fixtures.js";
import { expectSeat, rows, wiretap } from "./support/people.js";
import { anyMove, invite, join } from "./support/play.js";
import { post, Seat, Stage } from "./support/stage.js";

async function invitation({ url }) {
  const { room } = await post(`${url}api/rooms`, { name: "Aki" });
  return `${url}r/${room}`;
}

/** The server gets the first such request, and the page gets what `answer` makes of it. */
const spoil = (page, path, answer) =>
  page.route(path, (route) => route.fetch().then(() => answer(route)), { times: 1 });

test("a join whose answer is lost", async ({ open, server }) => {
  const prepare = (page) => spoil(page, "**/join", (route) => route.abort());
  const guest = await open(await invitation(server), { prepare });
  await join(guest);
  await expectSeat(guest, "blue");
  guest.forgive(/ERR_FAILED/);
});

test("a join that is committed but answered with 503 can be pressed again", async ({ open, server }) => {
  const sockets = Object.assign(wiretap(), { isDown: true });
  const prepare = async (page) => {
    await sockets.prepare(page);
    await spoil(page, "**/join", (route) => route.fulfill({ status: 503, json: { code: "storage_unavailable" } }));
  };
  const guest = await open(await invitation(server), { prepare });
  await guest.press(".start .primary");
  await expect(guest.find(".toast")).toContainText("cannot save");
  sockets.isDown = false;
  await join(guest);
  await expectSeat(guest, "blue");
  guest.forgive(/503/);
});

test("a reload while the join is on its way, and a second tab on the form", async ({ open, server }) => {
  const link = await invitation(server);
  const guest = await open(link, { prepare: (page) => page.route("**/join", () => {}) });
  const tab = await guest.openTab(link);
  await tab.waitFor(".start");
  await guest.page.bringToFront();
  const [held] = await Promise.all([guest.page.waitForRequest("**/join"), guest.press(".start .primary")]);
  await guest.page.reload();
  await guest.waitFor(".start");

  await post(held.url(), held.postDataJSON());
  await expectSeat(guest, "blue");
  await tab.page.bringToFront();
  await expectSeat(tab, "blue");
});

test("a new game shows at once that it is on its way, and a lost answer makes no second one", async ({
  open,
  server,
}) => {
  let stalled;
  const prepare = (page) => spoil(page, "**/api/rooms", (route) => (stalled = route));
  const host = await open(server.url, { prepare });
  await host.openOptions();
  await host.find("[name=clock]").last().check();
  await host.press(".start .primary");
  await expect(host.find(".start .primary")).toHaveAttribute("aria-busy", "true");
  await expect.poll(() => stalled).toBeDefined();
  await stalled.abort();
  await expect(host.find(".toast")).toContainText("cannot be reached");

  await host.page.reload();
  await host.press(".start .primary");
  await host.waitFor(".link-panel");
  await host.press(".cartouche");
  await expect(rows(host)).toHaveCount(1);
  await invite(host);
  await host.press(".cartouche");
  await expect(rows(host)).toHaveCount(2);
  host.forgive(/ERR_FAILED/);
});

test("the seats that release 1 left in a browser are adopted, with their rematches", async ({ open, serve }, info) => {
  const folder = "tests/fixtures/format-1";
  const database = info.outputPath("games.db");
  await copyFile(`${folder}/sqlite.db`, database);
  const server = await serve({ database });
  const { mid_step, finished, rematch } = JSON.parse(await readFile(`${folder}/rooms.json`, "utf8"));
  const store = (tickets) => {
    if (localStorage.length) return;
    for (const ticket of tickets) localStorage[`yokohama:seat:${ticket.room}`] = JSON.stringify({ at: 1, ...ticket });
  };
  const prepare = (page) => page.addInitScript(store, [mid_step.tickets[0], finished.tickets[0]]);
  const player = await open(server.url, { prepare });
  await expect(rows(player)).toHaveText([/Round 3 · 26–26.*Your turn/, /Round 1.*Their turn/]);

  // Only the key's cookie is left, as when Safari has cleared a site's storage.
  await player.page.evaluate(() => {
    localStorage.clear();
    localStorage.wiped = true;
  });
  await player.page.goto(`${server.url}r/${rematch.tickets[0].room}`);
  await expectSeat(player, "red");
  await player.page.goto(`${server.url}games`);
  await expect(rows(player).filter({ hasText: "Won" })).toContainText("48–26");
});

test("a seat's token also opens a rematch that was agreed before a key held it", async ({ open, server }) => {
  const game = await Stage.create(server.url);
  await game.resign("blue");
  for (const ticket of Object.values(game.tickets)) {
    const seat = await new Seat().connect(server.url, ticket);
    seat.send({ type: "rematch" });
    const offers = async () =>
      (await (await fetch(game.link.replace("/r/", "/api/rooms/"))).json()).room.rematch.offers;
    await expect.poll(offers).toContain(ticket.seat);
    seat.close();
  }
  const blue = await open(game.seatLink("blue"));
  await blue.press(blue.page.getByRole("link", { name: "Go to the rematch" }));
  await expect(blue.find(".question")).toContainText("Your turn");
});

test("a private link outlives a module that fails to load", async ({ open, server }) => {
  const game = await Stage.create(server.url);
  const prepare = (page) => page.route("**/net/seats.js", (route) => route.abort(), { times: 1 });
  const red = await open(game.seatLink("red"), { prepare });
  await expectSeat(red, "red");
  await expect(red.page).toHaveURL(game.link);
  expect(red.errors).not.toEqual([]);
  red.forgive(/ERR_FAILED|Failed to fetch/);
});

test("links open as chat apps pass them on, and a wrong address is a page", async ({ open, server }) => {
  const link = await invitation(server);
  const guest = await open(server.url);
  for (const tail of [").", "」です", "/"]) {
    await guest.page.goto(link + tail);
    await expect(guest.find("main h2")).toHaveText("Aki invites you to a game");
    await expect(guest.page).toHaveURL(link);
  }
  expect(guest.errors).toEqual([]);

  const screens = {
    "。": "Two merchants",
    "rules)": "House rulings",
    [`r/${link.slice(-32, -1)}`]: "cut short",
    [`r/${"0".repeat(32)}`]: "may have been cancelled",
    "api/games": "no such page",
  };
  for (const [path, words] of Object.entries(screens)) {
    await guest.page.goto(server.url + path);
    await expect(guest.find("main")).toContainText(words);
  }
  guest.forgive(/40[45]/);
});

test("a name that draws nothing is refused, and a long-coded one is not", async ({ open, server }) => {
  const guest = await open(await invitation(server));
  await guest.type("[name=name]", "\u3164");
  await guest.press(".start .primary");
  await expect(guest.find(".toast")).toContainText("characters that can be seen");
  const families = "👨‍👩‍👧‍👦".repeat(4);
  await join(guest, families);
  await expect(guest.find(".mat.blue h2")).toHaveText(families);
  guest.forgive(/400/);
});

test("behind a proxy that drops the Upgrade headers, the page says so", async ({ open, server }) => {
  const proxy = createServer((incoming, response) => {
    const { upgrade: _upgrade, connection: _connection, ...headers } = incoming.headers;
    const forward = request(new URL(incoming.url, server.url), { method: incoming.method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(forward.on("error", () => response.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  const host = await open(`http://127.0.0.1:${proxy.address().port}/`);
  await host.press(".start .primary");
  await expect(host.find("main")).toContainText("a proxy may be dropping the Upgrade headers");
  await host.leave();
  host.forgive(/WebSocket/);
  proxy.close().closeAllConnections();
});

test("two at one screen: the table follows the move, and drawn orders wait for their player", async ({
  open,
  server,
}) => {
  const pair = await open(server.url);
  await pair.openOptions();
  await pair.find("[name=first]").nth(1).check();
  await invite(pair);
  await pair.press(pair.button("Two at one screen"));
  await pair.type("[name=second]", "Ben");
  await spoil(pair.page, "**/join", (route) => route.abort());
  await pair.page.evaluate(() => {
    const look = () => (window.hasShownCards ||= document.querySelector(".card") !== null);
    new MutationObserver(look).observe(document, { subtree: true, childList: true });
  });
  await pair.press(pair.button("Begin"));
  await pair.waitFor(".curtain");
  expect(await pair.page.evaluate(() => window.hasShownCards)).toBe(false);
  pair.forgive(/ERR_FAILED/);

  for (const name of ["Aki", "Ben"]) {
    await expect(pair.find(".curtain")).toHaveText(`Over to ${name}`);
    await expect(pair.find(".card")).toHaveCount(0);
    await pair.press(pair.button("I am ready"));
    await expect(pair.find(".question strong")).toHaveText(name);
    await anyMove(pair);
    await pair.press("[data-choice]");
  }
  await expect(pair.find(".question")).toContainText(/Aki.*Place/);
  await pair.press('[data-choice="place:port"]');
  await pair.press("[data-confirm]");
  await expect(pair.find(".curtain")).toHaveText("Ben, look away");
  await expect(pair.find(".card")).toHaveCount(0);
  await pair.page.goto(server.url);
  await expect(rows(pair)).toHaveText([/Aki against Ben/]);
});
