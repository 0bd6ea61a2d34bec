// Being told of my turn: by a push with every page closed, and by a tab that is open.
import { test as base, expect } from "./support/fixtures.js";
import { fromMenu, playTurn, privateLink, resign, rows, say } from "./support/people.js";
import { invite, join } from "./support/play.js";
import { PHONE } from "./support/player.js";
import { PushService } from "./support/push.js";
import { asked, post, Stage } from "./support/stage.js";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  push: async ({}, use) => {
    const service = await PushService.start();
    await use(service);
    service.stop();
    expect(service.faults).toEqual([]);
  },
  server: async ({ serve, push }, use) => use(await serve({ flags: ["--push-origin", push.origin] })),
});

async function turnAlertsOn(player, says = /even with this page closed|閉じていても/) {
  await player.press(".button:has([href='#bell'])");
  await expect(player.find(".toast")).toHaveText(says);
}

/** Blue's phone in a new game, with alerts on. */
async function subscribed({ open, server, push }) {
  const [device, game] = [push.device(), await Stage.create(server.url)];
  const phone = await open(game.seatLink("blue"), device.options);
  await turnAlertsOn(phone);
  return { device, game, phone };
}

/** Waits for an alert, with no page of this player open, and taps it. */
async function answer(player, device, words) {
  expect(player.page.context().pages()).toEqual([]);
  const alert = await device.nextAlert();
  expect(alert).toMatchObject({ renotify: true, ...words });
  await player.comeBack(await device.tap(alert));
  await player.waitFor(".table");
}

test("Tokyo and London play with every page closed between turns", async ({ open, server, push }) => {
  const [inTokyo, inLondon] = [push.device(), push.device()];
  const aki = await open(server.url, { ...PHONE, ...inTokyo.options, locale: "ja-JP", timezoneId: "Asia/Tokyo" });
  await aki.openOptions();
  await aki.find("[name=first]").nth(1).check();
  const link = await invite(aki, "あき");
  await turnAlertsOn(aki);
  await aki.leave();

  const ben = await open(link, { ...PHONE, ...inLondon.options, timezoneId: "Europe/London" });
  await join(ben);
  await turnAlertsOn(ben);
  await ben.leave();

  const title = "あなたの手番 · 横濱紳商伝デュエル";
  await answer(aki, inTokyo, { title, body: "Benさんが参加し、対戦が始まりました。" });
  await playTurn(aki);
  await aki.leave();
  // The alert is due, and not yet sent.
  await server.halt("SIGKILL");
  await server.resume();

  await answer(ben, inLondon, { title: "Your turn · Yokohama Duel", body: "あき has moved." });
  await ben.press(ben.button("Chat"));
  for (const text of ["Good morning", "Your move"]) await say(ben, text);
  await ben.press(ben.button("Close"));
  await playTurn(ben);
  await ben.leave();

  const news = [await inTokyo.nextAlert(), await inTokyo.nextAlert()].map(({ body }) => body);
  expect(news.sort()).toEqual(["Benさんが手番を終えました。", "Ben：Your move"]);
  await aki.comeBack(server.url);
  await expect(rows(aki)).toHaveText([/Benとの対戦.*新着メッセージ2件.*あなたの手番/]);
  await aki.press(".game-list a");
  await resign(aki);
  await aki.waitFor(".result");
  await expect.poll(() => inTokyo.notifications()).toEqual([]);
  await aki.press(".prompt .primary");
  await aki.button("申し込みを取り消す").waitFor();
  await aki.leave();

  expect((await inLondon.nextAlert()).body).toBe("あき has resigned.");
  await answer(ben, inLondon, { body: "あき offers a rematch." });
  await ben.press(ben.button("Accept the rematch"));
  await ben.waitFor(".prompt.mine");
  await playTurn(ben);
  await ben.leave();
  await answer(aki, inTokyo, { body: "Benさんとの再戦が始まりました。" });
  await expect(aki.find(".prompt.mine")).toBeVisible();
  expect(aki.page.url()).not.toBe(link);
  expect(inLondon.waiting).toEqual([]);
});

test("no push comes while I am looking at that game, and a tab that is hidden or left alone stops none", async ({
  open,
  server,
  push,
}) => {
  const device = push.device();
  const watched = await Stage.create(server.url);
  const other = await Stage.create(server.url, { red: "Cho", blue: "Ben" });
  const blue = await open(watched.seatLink("blue"), device.options);
  await turnAlertsOn(blue);
  const tab = await blue.openTab(other.seatLink("blue"));
  await tab.waitFor(".table");
  await tab.page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));

  // Alerts go out in the order of their causes, so the second proves that the first is not coming.
  for (const game of [watched, other]) await game.playUntil(asked("blue", "opening"));
  expect((await device.nextAlert()).body).toBe("Cho has moved.");
  expect(device.waiting).toEqual([]);

  await blue.page.evaluate(() => {
    const { now } = Date;
    Date.now = () => now() + 4 * 60_000;
  });
  await watched.resign("red");
  expect((await device.nextAlert()).body).toBe("Aki has resigned.");

  await fromMenu(blue, "bell");
  await expect.poll(() => device.serverKey).toBe(null);
});

test("a dead subscription is replaced, the badge counts what waits, and a move elsewhere takes its alert down", async ({
  open,
  server,
  push,
}) => {
  const { device, game, phone } = await subscribed({ open, server, push });
  // The computer is kept waiting throughout, and is not counted.
  const player = await phone.page.evaluate(() => JSON.parse(localStorage["yokohama:player"]));
  await post(`${server.url}api/rooms`, { name: "Ben", opponent: "easy", first: "red", player });
  const context = phone.page.context();
  const noteBadge = () => {
    navigator.setAppBadge = async (count) => Object.assign(globalThis, { badge: count });
  };
  await context.addInitScript(noteBadge);
  await phone.leave();

  device.expired = device.subscriptions;
  await game.playUntil(asked("blue", "opening"));
  await expect.poll(() => device.refused).toBe(1);
  const registered = context.waitForEvent("response", (it) => it.url().endsWith("/api/push") && it.status() === 204);
  await phone.comeBack(server.url);
  await registered;
  expect(device.subscriptions).toBe(2);
  await expect.poll(() => phone.page.evaluate(() => globalThis.badge)).toBe(1);
  await phone.leave();

  const [worker] = context.serviceWorkers();
  await worker.evaluate(noteBadge);
  await game.playUntil(asked("blue", "place"));
  expect((await device.nextAlert()).body).toBe("Aki has moved.");
  await expect.poll(() => worker.evaluate(() => globalThis.badge)).toBe(1);

  await game.playUntil(asked("red", "place"));
  await phone.comeBack(server.url);
  await expect.poll(() => phone.page.evaluate(() => globalThis.badge)).toBe(0);
  await expect.poll(() => device.notifications()).toEqual([]);

  // Taking the games off ends the subscription, at both ends.
  await privateLink(phone);
  await phone.press(phone.button("Take my games off this browser"));
  await phone.find(".forget input").check();
  await Promise.all([phone.page.waitForResponse("**/api/push/remove"), phone.press(".forget button")]);
  await expect(phone.find("main")).toContainText("Your games have left this browser");
  expect(device.serverKey).toBe(null);
});

test("a subscription that cannot be renewed is said to have stopped, and is offered again", async ({
  open,
  server,
  push,
}) => {
  const { device, phone } = await subscribed({ open, server, push });
  await phone.leave();
  device.serverKey = null;
  // Like a browser that subscribes only at a press.
  await phone.page.context().addInitScript(() => {
    const { subscribe } = PushManager.prototype;
    PushManager.prototype.subscribe = () => Promise.reject(new DOMException("", "NotAllowedError"));
    addEventListener("click", () => Object.assign(PushManager.prototype, { subscribe }), { capture: true });
  });
  await phone.comeBack(server.url);
  await expect(phone.find(".toast")).toContainText("Alerts have stopped");
  await phone.press(phone.button("Alert me on my turn"));
  await expect(phone.find(".toast")).toContainText("even with this page closed");
});

/** Runs in the page: a window that is open behind another, on Android, where only a worker can notify. */
function behindAnotherWindow() {
  document.hasFocus = () => false;
  window.Notification = new Proxy(Notification, { construct: () => Reflect.construct(Node, []) });
  window.notes = 0;
  window.shown = [];
  const { showNotification } = ServiceWorkerRegistration.prototype;
  ServiceWorkerRegistration.prototype.showNotification = async function (title, options) {
    await showNotification.call(this, title, options);
    const [{ body, renotify }] = await this.getNotifications({ tag: options.tag });
    window.shown.push(renotify ? body : "(silent)");
  };
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (time) {
    window.notes += this.context.state === "running";
    start.call(this, time);
  };
}

test("an open tab chimes and notifies: after a reload, each time, and when a rematch begins", async ({
  open,
  serve,
}) => {
  const game = await Stage.create((await serve({ flags: ["--no-push"] })).url);
  const prepare = (page) => page.addInitScript(behindAnotherWindow);
  const blue = await open(game.seatLink("blue"), { permissions: ["notifications"], prepare });
  await turnAlertsOn(blue, /only while the game is open/);
  await blue.page.reload();
  await blue.waitFor(".table");
  const state = () => blue.page.evaluate(() => ({ chimes: window.notes / 2, shown: window.shown }));

  await game.playUntil(asked("blue", "opening"));
  await expect.poll(state).toEqual({ chimes: 1, shown: ["Your turn"] });
  await game.playUntil(asked("blue", "place"));
  await expect.poll(state).toEqual({ chimes: 2, shown: Array(2).fill("Your turn") });

  const red = await open(game.seatLink("red"));
  await resign(red);
  await blue.press(blue.button("Rematch"));
  await red.press(red.button("Accept the rematch"));
  await expect(blue.page).toHaveTitle("Your turn · Yokohama Duel");
  await expect.poll(state).toEqual({ chimes: 3, shown: ["Your turn", "Your turn", "The game is over", "Your turn"] });
  blue.forgive(/404/);
});

test("plain HTTP and the iPhone are told what stands in the way, and the page can be installed", async ({
  open,
  server,
}) => {
  const plain = await open(server.url.replace("127.0.0.1", "yokohama.test"));
  await invite(plain);
  await plain.press(plain.button("Alert me when they join"));
  await expect(plain.find("dialog")).toContainText("only on HTTPS");

  const prepare = (page) => page.addInitScript(() => Object.assign(navigator, { standalone: false }));
  const iPhone = await open(server.url, { ...PHONE, prepare });
  await invite(iPhone);
  await iPhone.press(iPhone.button("Alert me when they join"));
  await expect(iPhone.find("dialog")).toContainText("Add to Home Screen");
  await iPhone.press(iPhone.button("Show my private link"));
  await expect(iPhone.find("dialog .link-panel input")).toHaveValue(/#player=/);

  const devtools = await iPhone.page.context().newCDPSession(iPhone.page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  const { errors, manifest } = await devtools.send("Page.getAppManifest");
  expect({ errors, startUrl: manifest.startUrl }).toEqual({ errors: [], startUrl: server.url });
  for (const { url } of manifest.icons) expect((await fetch(url)).headers.get("content-type")).toBe("image/png");
});
