import { expect, test } from "./support/fixtures.js";
import { anyMove, awaitMove, choose, playToEnd } from "./support/play.js";

async function sitDown(open, server, options) {
  const player = await open(server.url, options);
  await player.press("summary");
  await player.page.getByLabel("Blue").check();
  await player.page.getByLabel("Me", { exact: true }).check();
  await player.press(player.button("Play the computer"));
  await awaitMove(player);
  return player;
}

test("a game against the computer, with hints and a rematch", async ({ open, server }) => {
  const player = await sitDown(open, server);
  await expect(player.find(".mat.red .who")).toHaveText(/Computer.*Easy/);

  for (let hints = 0; hints < 3; hints++) {
    await awaitMove(player);
    await player.press(player.button("Hint"));
    await player.waitFor("[data-hinted]");
    await expect(player.find(".question")).toContainText("Hint:");
    await choose(player, await player.find("[data-hinted]").first().getAttribute("data-choice"));
  }
  await playToEnd([player]);

  const finished = player.page.url();
  await player.press(player.button("Rematch"));
  await expect(player.page).not.toHaveURL(finished);
  await expect(player.find(".round")).toContainText("Round 1");
});

test("the computer's actions are shown one at a time", async ({ open, server }) => {
  let latest;
  const onFrame = ({ payload }) => {
    const message = JSON.parse(payload);
    if (message.type === "preview") latest = message.seq;
  };
  const prepare = (page) => page.on("websocket", (socket) => socket.on("framereceived", onFrame)).clock.install();
  const player = await sitDown(open, server, { prepare });
  await anyMove(player);
  await awaitMove(player);
  await player.settle();
  const { clock } = player.page;

  // With the page's clock stopped, my second order hands over, and the computer answers with its two.
  await player.stopClock();
  const handedOver = (await player.seq()) + 1;
  await player.find("[data-choice]").first().click();
  await expect.poll(() => latest).toBe(handedOver + 2);
  await expect.poll(() => clock.runFor(20).then(() => player.seq())).toBe(handedOver);
  await clock.runFor(1100);
  expect(await player.seq()).toBe(handedOver + 1);
  await clock.resume();
  await awaitMove(player);
  expect(await player.seq()).toBe(handedOver + 2);
});

test("a hint that is long in coming is not taken for a dead socket", async ({ open, server }) => {
  let [hasAsked, hasHeardSince] = [false, false];
  const prepare = async (page) => {
    await page.clock.install();
    await page.routeWebSocket(/ws$/, (socket) => {
      const upstream = socket.connectToServer();
      socket.onMessage((text) => {
        if (JSON.parse(text).type === "hint") hasAsked = true;
        else upstream.send(text);
      });
      upstream.onMessage((text) => {
        socket.send(text);
        hasHeardSince = hasAsked;
      });
    });
  };
  const player = await sitDown(open, server, { prepare });
  await player.settle();
  await player.stopClock();
  await player.button("Hint").click();
  await expect.poll(() => hasHeardSince).toBe(true);
  await player.page.clock.fastForward(10_000);
  await player.page.clock.runFor(50);
  await expect(player.find(".question")).toContainText("Thinking");
});
