// The address is the page's state: Back, Forward, a reload, a pasted link and a tapped alert all lead to what it says.
import { readAddress, writeAddress } from "../../static/js/lib/address.js";
import { expect, test } from "./support/fixtures.js";
import { awaitMove, idle } from "./support/play.js";
import { PHONE } from "./support/player.js";
import { asked, Stage } from "./support/stage.js";

const REVIEW_MS = 120_000;
const [ID, SECRET] = ["0123456789abcdef".repeat(2), "fedcba9876543210".repeat(2)];
const TAILS = ["", ".", ")", "。", "」", "です", "%E3%81%A7", "/", ").", "%20", ">", "_", "*", "?utm_source=chat"];
const IN_A_ROOM = [
  { screen: "room", id: ID },
  { screen: "room", id: ID, token: SECRET },
  { screen: "room", id: ID, player: SECRET },
  { screen: "room", id: ID, review: true },
  { screen: "room", id: ID, at: 0 },
  { screen: "room", id: ID, review: true, at: 70, line: "better" },
  { screen: "room", id: ID, review: true, question: 0, line: "better" },
];
const ELSEWHERE = [
  ...["home", "games", "rules", "learn", "editor"].map((screen) => ({ screen })),
  { screen: "learn", id: "0123456789abcdef".repeat(2) },
  { screen: "home", player: SECRET },
  { screen: "set", id: "meiji" },
  { screen: "editor", from: "meiji" },
];

/** Red wastes a boost on an empty customs house, and resigns at her next turn. */
async function lostGame(server) {
  const game = await Stage.create(server.url);
  const waste = (state) => state.legal.find(({ area, boost }) => area === "customs" && boost) ?? idle(state);
  await game.playUntil((state) => state.turn === 3 && asked("red", "place")(state), waste);
  await game.resign("red");
  return game;
}

const wastedTurn = (player) => player.find(".costly .turn-card").filter({ hasText: "Round 1, turn 1" });
const pressInCard = (player, name) => player.press(wastedTurn(player).getByRole("button", { name }));
async function showWastedTurn(player) {
  await pressInCard(player, "See the answer");
  await pressInCard(player, "Show on the table");
}
const expectResult = (player) => expect(player.find(".result")).toBeVisible();
const expectReview = (player) => expect(wastedTurn(player)).toBeVisible({ timeout: REVIEW_MS });
const expectMoment = (player, at) => expect(player.find(".question")).toContainText(`Action ${at} of`);
const expectLine = (player, name) => expect(player.button(name)).toHaveAttribute("aria-pressed", "true");

/** Holds back the answer to a request, and returns the function that lets it through and waits for the page to act. */
async function holdAnswer(player, url, press) {
  let hold;
  const held = new Promise((resolve) => {
    hold = resolve;
  });
  await player.page.route(url, (route) => (route.request().method() === "POST" ? hold(route) : route.continue()));
  await press();
  const route = await held;
  return async () => {
    await route.continue();
    await (await route.request().response()).finished();
    await player.page.evaluate(() => fetch("healthz").then(() => new Promise(requestAnimationFrame)));
  };
}

test("every address is read as it was written, however it is passed on", () => {
  const root = "https://games.example/sub/";
  const ways = [
    (link) => link,
    (link) => link.replace(/#.*/, encodeURIComponent),
    (link) => link.replaceAll("&", "&amp;"),
    (link) => root + link.slice(root.length).toUpperCase(),
  ];
  for (const address of [...IN_A_ROOM, ...ELSEWHERE]) {
    const link = new URL(writeAddress(address), root).href;
    for (const text of ways.flatMap((way) => TAILS.map((tail) => way(link) + tail)))
      expect(readAddress(text, root), text).toEqual(address);
  }
  for (const address of IN_A_ROOM)
    expect(readAddress(`見て「http://old.example/${writeAddress(address)}」`, root)).toEqual(address);
  expect(readAddress(`${root}#player=Another-Key_`, root).player).toBe("Another-Key_");
});

test("Back, Forward and a reload move between the result, the review and the table", async ({ open, server }) => {
  const game = await lostGame(server);
  const red = await open(game.seatLink("red"));
  const { page } = red;
  await red.press(red.button("Review the game"));
  await expectReview(red);
  await page.goBack();
  await expectResult(red);
  await page.goForward();
  await expectReview(red);
  await expect(page).toHaveURL(`${game.link}#review`);

  await showWastedTurn(red);
  await expectLine(red, "Better");
  await page.reload();
  await expectLine(red, "Better");
  await page.goBack();
  await expectReview(red);
  await page.goBack();
  await expectResult(red);
  await page.reload();
  await expectResult(red);
  await page.goForward();
  await expectReview(red);
  await page.goForward();
  await expectLine(red, "Better");

  // The page's own buttons go back too, and so leave nothing for Back to open again.
  await red.press(red.button("Review"));
  await expectReview(red);
  await red.press(red.button("Result"));
  await expectResult(red);
  await page.goBack();
  await expect(page).toHaveURL("about:blank");
});

test("a moment outlives a reload, a sheet and a visit to another game", async ({ open, server }) => {
  const game = await lostGame(server);
  const visitor = await open(`${game.link}#at=4`);
  const { page } = visitor;
  const entries = () => page.evaluate(() => history.length);
  await expectMoment(visitor, 4);
  const before = await entries();
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(`${game.link}#at=7`);
  expect(await entries()).toBe(before);
  await page.reload();
  await expectMoment(visitor, 7);

  await visitor.press(visitor.button("A link to this moment"));
  await visitor.press(visitor.button("Close"));
  await page.keyboard.press("ArrowRight");
  await visitor.press(".retry");
  await awaitMove(visitor);
  await page.goBack();
  await expectMoment(visitor, 8);

  await page.goto(`${game.link}#at=2`);
  await expectMoment(visitor, 2);
  await page.keyboard.press("Escape");
  await expectResult(visitor);
  await expect(page).toHaveURL(game.link);
});

test("Forward finds a replay where its button closed it, and that button leads where it says", async ({
  open,
  server,
}) => {
  const visitor = await open(`${(await lostGame(server)).link}#review`);
  const { page } = visitor;
  await expectReview(visitor);
  await visitor.press(".chart .moment");
  await visitor.press(visitor.button("A link to this moment"));
  await visitor.press(visitor.button("Close"));
  await page.keyboard.press("Home");
  await visitor.press(visitor.button("Review"));
  await visitor.press(visitor.button("Result"));
  await expectResult(visitor);
  await page.goForward();
  await expectMoment(visitor, 0);
  await visitor.press(visitor.button("Review"));
  await expectReview(visitor);
});

test("a double press that closes the review offers no rematch", async ({ open, server }) => {
  const game = await lostGame(server);
  const red = await open(game.seatLink("red"), { prepare: (page) => page.clock.install() });
  await red.press(red.button("Review the game"));
  await expectReview(red);
  const { x, y, width, height } = await red.button("Result").boundingBox();
  const click = () => red.page.mouse.click(x + width / 2, y + height / 2);
  await red.stopClock();
  await click();
  await expect(red.page).toHaveURL(game.link);
  await red.page.clock.runFor(200);
  await expectResult(red);
  await click();
  await red.page.clock.runFor(100);
  await expect(red.find(".prompt .primary")).toHaveAttribute("aria-busy", "false");
});

test("a replay that cannot be fetched adds nothing to the history", async ({ open, server }) => {
  const game = await lostGame(server);
  const red = await open(game.link, { prepare: (page) => page.route("**/replay?*", (route) => route.abort()) });
  await red.press(".afterwards .buttons .button:first-child");
  await expect(red.find(".toast")).toContainText("cannot be reached");
  expect(red.page.url()).toBe(game.link);
  await red.page.unrouteAll();
  await red.press(".afterwards .buttons .button:first-child");
  await expectMoment(red, 0);
  red.forgive(/ERR_FAILED/);
});

test("a private link's key stays in no entry of the history once it is dealt with", async ({ open, server }) => {
  const player = await open(`${server.url}#player=${SECRET}`);
  const { page } = player;
  const entry = () => page.evaluate(() => location.href + JSON.stringify(history.state));
  await player.press(page.getByRole("link", { name: "How to play" }));
  await player.waitFor(".rulebook");
  expect(await entry()).not.toContain(SECRET);
  await player.press(player.button("Back"));
  await expect(player.find("main")).toContainText("This private link");
  await player.press(".primary");
  await player.waitFor(".start");
  expect(await entry()).not.toContain(SECRET);
});

test("a link shared while the better turn is on show opens on it", async ({ open, server }) => {
  const red = await open(`${(await lostGame(server)).link}#review`);
  await expectReview(red);
  await showWastedTurn(red);
  await red.press(red.button("A link to this moment"));
  const visitor = await open(await red.find(".link-panel input").inputValue());
  await expectLine(visitor, "Better");
  await expect(visitor.find(".log .passage").last()).not.toContainText("Customs");
});

test("on a phone, Back closes a sheet, then a tab, then the replay, and keeps the moment", async ({ open, server }) => {
  const red = await open((await lostGame(server)).seatLink("red"), PHONE);
  await red.press(".afterwards .buttons .button:first-child");
  await red.press("[data-tab=tracks]");
  await red.press(red.button("A link to this moment"));
  await red.page.goBack();
  await expect(red.find("dialog")).toHaveCount(0);
  await expect(red.find("[data-tab=tracks]")).toHaveAttribute("aria-pressed", "true");
  await red.page.keyboard.press("ArrowRight");
  await red.page.goBack();
  await expectMoment(red, 1);
  await expect(red.page).toHaveURL(/#at=1$/);
  await red.page.goBack();
  await expectResult(red);
});

test("the review is found where it was left", async ({ open, server }) => {
  const red = await open(`${(await lostGame(server)).link}#review`, PHONE);
  const scrolled = () => red.find(".review").evaluate(({ scrollTop }) => scrollTop);
  await expectReview(red);
  await pressInCard(red, "See the answer");
  await wastedTurn(red)
    .locator(".retry")
    .evaluate((button) => button.scrollIntoView({ block: "center" }));
  await red.drawn();
  const top = await scrolled();
  expect(top).toBeGreaterThan(0);
  await red.press(wastedTurn(red).locator(".retry"));
  await awaitMove(red);
  await red.page.goBack();
  await expectReview(red);
  await expect.poll(scrolled).toBe(top);
});

test("a held key stays within the browsers' limits on writing to the history", async ({ open, server }) => {
  const game = await lostGame(server);
  const visitor = await open(`${game.link}#at=4`);
  await expectMoment(visitor, 4);
  const writes = await visitor.page.evaluate(() => {
    let count = 0;
    navigation.addEventListener("currententrychange", () => count++);
    for (let press = 0; press <= 300; press++)
      dispatchEvent(new KeyboardEvent("keydown", { key: press % 2 ? "ArrowLeft" : "ArrowRight" }));
    dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    return count;
  });
  expect(writes).toBe(1);
  await expect(visitor.page).toHaveURL(`${game.link}#at=6`);
});

test("a slow answer does not pull me off the screen that I have gone to", async ({ open, server }) => {
  const player = await open(`${server.url}editor?from=meiji`);
  await player.waitFor(".ready");
  const releaseSet = await holdAnswer(player, "**/api/sets", () => player.press("[data-play]"));
  await player.press("header a");
  await player.press(player.page.getByRole("link", { name: "How to play" }));
  await releaseSet();
  await expect(player.find(".rulebook")).toBeVisible();
  await expect(player.page).toHaveURL(`${server.url}rules`);

  const game = await lostGame(server);
  await player.page.goto(game.link);
  await player.press(".chart .moment");
  const releaseRoom = await holdAnswer(player, "**/api/rooms", () => player.press(".retry"));
  await player.page.goBack();
  await expectResult(player);
  await releaseRoom();
  await expect(player.page).toHaveURL(game.link);
});

test("with the server down the page stays, and goes on when it is back", async ({ open, server }) => {
  const player = await open(`${server.url}editor?from=meiji`);
  await player.waitFor(".ready");
  await server.halt();
  await player.press(player.button("日本語"));
  await expect(player.find(".toast")).toContainText("could not be loaded");
  await expect(player.find(".editor .ready")).toBeVisible();
  await player.press("header a");
  await expect(player.find("main")).toContainText("The server cannot be reached");
  await server.resume();
  await expect(player.find(".start")).toBeVisible();
  player.forgive(/ERR_CONNECTION_REFUSED/);
});

test("a result that cannot be fetched reloads the page once, and then says so", async ({ open, server }) => {
  let loads = 0;
  const prepare = (page) => page.on("load", () => loads++).route("**/ending/ending.js", (route) => route.abort());
  const red = await open((await lostGame(server)).seatLink("red"), { prepare });
  await expect.poll(() => loads).toBe(2);
  await expect(red.find(".prompt")).toContainText("could not be loaded");
  await red.page.unrouteAll();
  await red.press(red.button("Try again"));
  await expectResult(red);
  expect(loads).toBe(3);
  red.forgive(/ERR_FAILED|not_loaded/);
});

test.describe("a tapped alert", () => {
  /** Taps an alert for this address, and returns what the worker does. Only a real tap may focus or open a window. */
  async function tap({ page }, url) {
    await page.evaluate(() => navigator.serviceWorker.register("sw.js").then(() => navigator.serviceWorker.ready));
    const [worker] = page.context().serviceWorkers();
    const act = (url) =>
      new Promise((resolve) => {
        self.clients.openWindow = (opened) => resolve({ opened });
        WindowClient.prototype.focus = function () {
          resolve({ focusedTabLoadedAt: this.url.replace(/#.*/, "") });
        };
        const notification = { data: url, close() {} };
        self.dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
      });
    const message = await page.evaluateHandle(() => ({
      arrival: new Promise((resolve) => {
        navigator.serviceWorker.addEventListener("message", ({ data }) => data.type === "open" && resolve());
      }),
    }));
    const done = await worker.evaluate(act, url);
    // Or it might come after the test's next step, and undo that.
    if (!done.opened) await message.evaluate(({ arrival }) => arrival);
    return done;
  }

  test("finds the tab that shows its game, wherever that was loaded", async ({ open, server }) => {
    const [first, second] = [await lostGame(server), await Stage.create(server.url)];
    const red = await open(second.seatLink("red"));
    await awaitMove(red);
    await red.page.goto(first.seatLink("red"));
    await red.press(".next-game");
    await awaitMove(red);
    await expect(red.page).toHaveURL(second.link);
    expect(await tap(red, first.link)).toEqual({ opened: first.link });
    expect(await tap(red, second.link)).toEqual({ focusedTabLoadedAt: first.link });

    await red.page.goBack();
    await red.press(".chart .moment");
    expect(await tap(red, first.link)).toEqual({ focusedTabLoadedAt: first.link });
    await expectResult(red);
  });

  test("does not wait for a tab that is silent", async ({ open, server }) => {
    const game = await Stage.create(server.url);
    const silence = () =>
      navigator.serviceWorker.addEventListener("message", (e) => e.data.type === "ask" && e.stopImmediatePropagation());
    const visitor = await open(game.seatLink("red"), { prepare: (page) => page.addInitScript(silence) });
    expect(await tap(visitor, `${server.url}r/${ID}`)).toEqual({ opened: `${server.url}r/${ID}` });
    expect(await tap(visitor, game.link)).toEqual({ focusedTabLoadedAt: game.link });
  });
});

test("a table that nobody touches is not redrawn, though its clock runs", async ({ open, server }) => {
  const game = await Stage.create(server.url, undefined, { clock: { seconds: 86_400, increment: 86_400 } });
  const red = await open(game.seatLink("red"), { prepare: (page) => page.clock.install() });
  await awaitMove(red);
  await red.page.clock.runFor(2000);
  await red.page.evaluate(() => {
    const request = requestAnimationFrame;
    window.redraws = 0;
    window.requestAnimationFrame = (draw) => ++window.redraws && request(draw);
  });
  await red.page.clock.runFor(10_000);
  // A ping and its answer, or a change of the minute, may fall within that time.
  expect(await red.page.evaluate(() => window.redraws)).toBeLessThan(4);
});
