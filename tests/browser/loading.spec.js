// What a screen fetches, and when. `npm run bench` has the times.
import { expect, test } from "./support/fixtures.js";
import { expectSeat } from "./support/people.js";
import { invite, join } from "./support/play.js";
import { post } from "./support/stage.js";

/** Opens a page, and notes the address of each of its requests. */
async function watch(open, url, options, route = () => {}) {
  const requests = [];
  const prepare = (page) => route(page.on("request", (request) => requests.push(request.url())));
  return { player: await open(url, { prepare, ...options }), requests };
}

test("from an invitation to the table, all comes from this server, and no file twice", async ({ open, server }) => {
  const { player, requests } = await watch(open, await invite(await open(server.url)), { locale: "ja-JP" });
  await join(player);
  expect(requests.filter((url) => !url.startsWith(server.url))).toEqual([]);
  const files = requests.filter((url) => /\.(js|css)$|(icons|scenes)\.svg$/.test(url));
  expect(files).toContainEqual(expect.stringContaining("/ja/"));
  expect(files).toEqual([...new Set(files)]);
  expect(files.filter((url) => /\/(en|ending|review|rules|editor)\//.test(url))).toEqual([]);
});

// Over HTTP/1.1 six requests make a round trip, so one file more than these costs every guest a wait.
const FORM = { files: 24, bytes: 60_000 };
const TABLE = { files: 108, bytes: 210_000 };

test("a guest's form and table need few files, and Join is one request", async ({ open, server }) => {
  const { room } = await post(`${server.url}api/rooms`, { name: "Aki" });
  let held;
  const hold = (page) => page.route(`**/rooms/${room}`, (route) => (held = route), { times: 1 });
  const { player, requests } = await watch(open, `${server.url}r/${room}`, { locale: "ja-JP" }, hold);
  const expectAtMost = async ({ files, bytes }) => {
    const sizes = await player.page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .filter(({ name }) => /\.(js|css)\b|(icons|scenes)\.svg/.test(name))
        .map(({ encodedBodySize }) => encodedBodySize),
    );
    expect(sizes.length).toBeLessThanOrEqual(files);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(bytes);
  };
  // The form lacks only this answer, and nothing of the table's is asked for before it.
  await expect.poll(() => held).toBeDefined();
  await expectAtMost(FORM);
  await held.continue();

  await player.waitFor(".start");
  const before = requests.length;
  await join(player);
  await expectAtMost(TABLE);
  const asked = requests.slice(before).flatMap((url) => url.match(/\/api\/(.*)/)?.[1] ?? []);
  // The key's cookie is set meanwhile.
  expect(asked.slice(0, 2).sort()).toEqual(["player", `rooms/${room}/join`]);
  expect(asked).not.toContain(`rooms/${room}/set`);
});

test("a guest's socket opens while the join is on its way", async ({ open, server }) => {
  const { room } = await post(`${server.url}api/rooms`, { name: "Aki" });
  const sockets = [];
  let held;
  const prepare = (page) => page.on("websocket", (it) => sockets.push(it)).route("**/join", (route) => (held = route));
  const guest = await open(`${server.url}r/${room}`, { prepare });
  // The form watches the room on the first.
  await expect.poll(() => sockets.length).toBe(1);
  await guest.press(".start .primary");
  await expect.poll(() => held && sockets.length).toBe(2);
  await held.continue();
  await expectSeat(guest, "blue");
  expect(sockets).toHaveLength(2);
});

test("a form whose table fails to come stays on show until the network is back", async ({ open, server }) => {
  const { room } = await post(`${server.url}api/rooms`, { name: "Aki" });
  let held;
  const prepare = (page) => page.route("**/table/all.css", (route) => (held = route), { times: 1 });
  const guest = await open(`${server.url}r/${room}`, { prepare });
  await expect.poll(() => held).toBeDefined();
  await guest.page.context().setOffline(true);
  const probe = guest.page.waitForEvent("requestfailed", (request) => !/\/(api|assets)\//.test(request.url()));
  await held.abort();
  expect((await probe).method()).toBe("HEAD");
  await expect(guest.find(".start")).toBeVisible();
  await Promise.all([guest.page.waitForEvent("load"), guest.page.context().setOffline(false)]);
  await join(guest);
  guest.forgive(/ERR_FAILED|ERR_INTERNET_DISCONNECTED|not_loaded/);
});

test("the home page names every script that it needs, so that none waits for another", async ({ open, server }) => {
  const { player, requests } = await watch(open, server.url);
  await player.waitFor("[name=name]");
  const named = await player.find("link[rel=modulepreload]").evaluateAll((links) => links.map(({ href }) => href));
  expect(requests.filter((url) => url.endsWith(".js") && url.includes("/assets/")).sort()).toEqual(named.sort());
  expect(named.filter((url) => url.includes("/table/"))).toEqual([]);
});

test("neither an invitation's form nor the table waits for the pictures", async ({ open, server }) => {
  const { player, requests } = await watch(open, await invite(await open(server.url)));
  const pictures = () => requests.filter((url) => url.endsWith("technologies.svg"));
  await player.page.waitForLoadState("networkidle");
  expect(pictures()).toEqual([]);
  await player.page.route(/technologies\.svg/, () => {});
  await join(player);
  await expect(player.find(".technologies .technology")).toHaveCount(5);
  await expect.poll(pictures).toHaveLength(1);
});
