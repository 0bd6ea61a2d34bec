// What is said arrives exactly once, or is shown as unsent.
import { expect, test } from "./support/fixtures.js";
import { resign, rows, say, wake, wiretap } from "./support/people.js";
import { PHONE } from "./support/player.js";
import { Stage } from "./support/stage.js";

test("what is sent on a dead socket arrives once, whether it or only its echo was lost", async ({ open, server }) => {
  const [game, sockets] = [await Stage.create(server.url), wiretap()];
  const [red, blue] = [
    await open(game.seatLink("red"), { prepare: sockets.prepare }),
    await open(game.seatLink("blue")),
  ];
  await red.waitFor(".table");
  sockets.cut(["server"]);
  sockets.isDown = true;
  await say(red, "one");
  await expect(blue.find(".message p")).toHaveText(["one"]);
  sockets.cut();
  await say(red, "two");
  await resign(red);
  await expect(red.find(".unsent p")).toHaveText(["one", "two"]);
  await expect(red.find(".question")).toContainText(/Resigning|not sent yet/);

  sockets.isDown = false;
  await wake(red);
  await expect(blue.find(".plaque")).toContainText("Aki resigned");
  for (const player of [red, blue]) await expect(player.find(".message p")).toHaveText(["one", "two"]);
  await expect(red.find(".unsent")).toHaveCount(0);
});

test("after a closed page a message is still sent, and a resignation is not", async ({ open, server }) => {
  const [game, sockets] = [await Stage.create(server.url), wiretap()];
  const red = await open(game.seatLink("red"), { prepare: sockets.prepare });
  await red.waitFor(".table");
  sockets.cut();
  sockets.isDown = true;
  await say(red, "I give up");
  await resign(red);
  await red.leave();

  await red.comeBack(game.link);
  await expect(red.find(".message p")).toHaveText(["I give up"]);
  await expect(red.find(".table-notice")).toContainText("Your resignation did not arrive");
  await expect(red.find(".question")).toContainText("Your turn");
});

test("what came while I was away is unread and dated, and my draft waits", async ({ open, server }) => {
  const game = await Stage.create(server.url);
  const [red, blue] = [await open(game.seatLink("red")), await open(game.seatLink("blue"), PHONE)];
  await blue.press(blue.button("Chat"));
  await blue.type(".compose input", "half a thought");
  await blue.press(blue.button("Close"));
  await blue.leave();
  const flags = "🇯🇵".repeat(500);
  for (const text of ["Your move soon", flags]) await say(red, text);
  await expect(red.find(".message")).toHaveCount(2);

  await blue.page.context().clock.setSystemTime(Date.now() + 2 * 86_400_000);
  await blue.comeBack(server.url);
  await expect(rows(blue)).toContainText("2 new messages");
  await blue.press(".game-list a");
  await blue.press(blue.button("Chat: new messages"));
  await expect(blue.find(".chat li")).toHaveText([/^\w{3},? \d+ \w+/, "New", /Your move soon$/, /🇯🇵$/]);
  await expect(blue.find(".compose input")).toHaveValue("half a thought");
  await expect(blue.find(".tool.unread")).toHaveCount(0);
  await blue.page.goto(server.url);
  // Reading has no answer, so the first list may have been too early.
  const list = () => blue.page.evaluate(() => dispatchEvent(new Event("online"))).then(() => rows(blue).textContent());
  await expect.poll(list).toMatch(/(ago|just now)Their turn$/);
});
