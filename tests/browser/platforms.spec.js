// Browsers that the tests cannot run, imitated: old ones, and an iPhone's Home Screen app.
import { readdirSync, readFileSync } from "node:fs";
import { extname } from "node:path";
import { expect, test } from "./support/fixtures.js";
import { PHONE } from "./support/player.js";
import { Stage } from "./support/stage.js";

const code = (name) => readFileSync(`static/${name}`, "utf8").replace(/\/\*.*?\*\/|^\s*\/\/[^\n]*/gms, "");

/** What would break the page in the oldest browsers that docs/playing.md names, and is easy to write by habit. */
const TOO_NEW = {
  js: /\.(toSorted|toSpliced|toReversed|with|union|intersection|difference|showPopover|checkVisibility)\(|\b(AbortSignal\.(any|timeout)|(Object|Map)\.groupBy|Promise\.(try|withResolvers)|Array\.fromAsync|URL\.(canParse|parse))\b|\(\?<[=!]|\bstatic \{/g,
  css: /@(container|scope|property)|\dcq[a-z]+|light-dark\(|^\s+&|@media[^{]*[<>]|text-decoration: \S+ /gm,
};

test("the source keeps to what the oldest browsers have, and what an older one runs keeps to less", () => {
  const found = readdirSync("static", { recursive: true }).flatMap((name) => {
    const pattern = TOO_NEW[extname(name).slice(1)];
    return ((pattern && code(name).match(pattern)) ?? []).map((feature) => `${name}: ${feature}`);
  });
  expect(found).toEqual([]);
  expect(code("boot.js")).not.toMatch(/\?\.|\?\?|\.\.\.|catch \{/);
  expect(code("old-browser.js")).not.toMatch(/=>|`|\?\.|\?\?|\.\.\.|\b(const|let)\b|,\s*\)/);
});

test("an old browser is told so in both languages, and keeps its link", async ({ open, server }) => {
  const link = (await Stage.create(server.url)).seatLink("red");
  const withoutHas = () => Object.assign(CSS, { supports: (feature) => !feature.includes(":has") });
  const old = await open(link, { locale: "ja-JP", prepare: (page) => page.addInitScript(withoutHas) });
  await expect(old.find("h2")).toHaveText([/ブラウザが古すぎます/, /This browser is too old/]);
  await expect(old.page).toHaveURL(link);
});

test("a page that cannot be fetched blames the network, and has a button to try again", async ({ open, server }) => {
  const prepare = async (page) => {
    await page.addInitScript(() => history.state || history.replaceState({ failures: 5 }, ""));
    await page.route("**/js/main.js", (route) => route.abort());
  };
  const player = await open(server.url, { prepare });
  await expect(player.find("body")).toContainText("Check your connection");
  await player.page.unrouteAll();
  await player.page.getByRole("button", { name: "Reload" }).click();
  await expect(player.find("[name=name]")).toBeVisible();
  player.forgive(/ERR_FAILED|Failed to fetch/);
});

/** Runs in the page. The share sheet fails with each of `refusals` in turn, and then takes the file. */
function becomeHomeScreenApp(refusals) {
  const share = async ({ files: [file] }) => {
    if (refusals.length) throw new DOMException("", refusals.shift());
    window.saved = { name: file.name, text: await file.text() };
  };
  Object.assign(navigator, { standalone: true, canShare: () => true, share });
}

const homeScreenApp = (...refusals) => ({
  ...PHONE,
  prepare: (page) => page.addInitScript(becomeHomeScreenApp, refusals),
});

const saved = async ({ page }) => (await page.waitForFunction(() => window.saved)).jsonValue();

test("a Home Screen app saves a record by the share sheet, or else shows its text", async ({ open, server }) => {
  const game = await Stage.create(server.url);
  await game.resign("blue");
  const record = await (await fetch(`${game.link.replace("/r/", "/api/rooms/")}/record`)).text();
  const app = await open(game.seatLink("red"), homeScreenApp("NotAllowedError"));
  await app.press(app.button("Download the record"));
  await app.press(app.button("Save…"));
  expect(await saved(app)).toEqual({ name: expect.stringMatching(/^yokohama-duel-\w{8}\.json$/), text: record });

  await app.page.evaluate(() => Object.assign(navigator, { canShare: undefined }));
  await app.press(app.button("Download the record"));
  await expect(app.find("dialog textarea")).toHaveValue(record);
});

test("a card set counts as kept only once the share sheet has taken it", async ({ open, server }) => {
  const app = await open(`${server.url}editor?from=meiji`, homeScreenApp("AbortError"));
  await app.waitFor(".ready");
  const note = await app.find(".backup").textContent();
  await Promise.all([app.page.waitForResponse("**/convert"), app.press(app.button("Download"))]);
  await expect(app.button("Download")).not.toHaveAttribute("aria-busy", "true");
  await expect(app.find(".backup")).toHaveText(note);
  await app.press(app.button("Download"));
  expect((await saved(app)).name).toBe("Meiji-my-copy.toml");
  await expect(app.find(".backup")).not.toHaveText(note);
});
