// What a screen fetches, and when. `npm run bench` has the times.
import { expect, test } from "./support/fixtures.js";
import { invite, join } from "./support/play.js";

/** Opens a page, and notes the address of each of its requests. */
async function watch(open, url, options) {
  const requests = [];
  const prepare = (page) => page.on("request", (request) => requests.push(request.url()));
  return { player: await open(url, { prepare, ...options }), requests };
}

test("from an invitation to the table, all comes from this server, and no file twice", async ({ open, server }) => {
  const { player, requests } = await watch(open, await invite(await open(server.url)), { locale: "ja-JP" });
  await join(player);
  expect(requests.filter((url) => !url.startsWith(server.url))).toEqual([]);
  const files = requests.filter((url) => /\.(js|css)$|(icons|scenes)\.svg$/.test(url));
  expect(files).toContainEqual(expect.stringContaining("/ja/"));
  expect(files).toEqual([...new Set(files)]);
  expect(files.filter((url) => /\/(en|ending|rules|editor)\//.test(url))).toEqual([]);
  const styles = await (await fetch(files.find((url) => url.endsWith("all.css")))).text();
  expect(styles.match(/\.editor\b/)?.[0]).toBeUndefined();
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
