import { expect, test } from "./support/fixtures.js";
import { resign } from "./support/people.js";
import { anyMove, awaitMove, sitDown } from "./support/play.js";

// hints.spec.js plays such a game to its end.
test("a round against the computer at its quickest, and a rematch", async ({ open, server }) => {
  const player = await sitDown(open, server);
  await expect(player.find(".mat.red .who")).toHaveText(/Computer.*Easy/);

  await player.press(player.button("Menu"));
  await player.press(player.button("At once"));
  await player.press(player.button("Close"));
  const round = player.find(".round");
  while ((await awaitMove(player)) && !(await round.textContent()).includes("Round 2")) await anyMove(player);
  await resign(player);
  await player.waitFor(".result");

  const finished = player.page.url();
  await player.press(player.button("Rematch"));
  await expect(player.page).not.toHaveURL(finished);
  await expect(round).toContainText("Round 1");
});

test("the computer's actions are shown one at a time, until I skip ahead", async ({ open, server }) => {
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
  await player.button("Skip ahead").click();
  await clock.runFor(20);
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
