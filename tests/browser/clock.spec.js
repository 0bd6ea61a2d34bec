// The optional clock.
import { expect, test } from "./support/fixtures.js";
import { invite, join } from "./support/play.js";
import { Stage } from "./support/stage.js";

test("a clock is shown before joining, and owes nothing to the device's own", async ({ open, server }) => {
  const host = await open(server.url);
  await host.openOptions();
  await host.page.getByLabel("3 days a turn").check();
  const prepare = (page) => page.clock.setSystemTime(new Date("2041-01-01"));
  const guest = await open(await invite(host), { prepare });
  await expect(guest.find(".clock-terms")).toContainText("Each turn may take 3 days.");
  await join(guest);
  await expect(guest.find(".clock")).toHaveText([/^7[12]h/, /^7[12]h/]);
  await expect(guest.find(".clock.running")).toHaveCount(1);
});

test("running out only lets the rival claim the win", async ({ open, server }) => {
  const game = await Stage.create(server.url, undefined, { clock: { seconds: 5, increment: 0 } });
  const [red, blue] = [await open(game.seatLink("red")), await open(game.seatLink("blue"))];
  await expect(red.find(".mat.red .clock")).toContainText("Out of time");
  await expect(red.find(".question")).toContainText("Your turn");
  await blue.press(blue.button("Claim the win"));
  await blue.press("[data-confirm]");
  await expect(red.find(".plaque")).toHaveText("Ben winsAki ran out of time.");
});

test("a rematch that is accepted after I have left does not start my clock until I see it", async ({
  open,
  server,
}) => {
  const game = await Stage.create(server.url, undefined, { clock: { seconds: 300, increment: 0 } });
  await game.resign("red");
  const blue = await open(game.seatLink("blue"));
  await blue.press(blue.button("Rematch"));
  await blue.button("Withdraw the offer").waitFor();
  await blue.leave();

  const red = await open(game.seatLink("red"));
  await red.press(red.button("Accept the rematch"));
  await expect(red.find(".prompt")).toContainText("The clock starts when they open the game.");
  await expect(red.find(".clock.running")).toHaveCount(0);
  await blue.comeBack(red.page.url());
  await expect(red.find(".clock.running")).toHaveAttribute("data-seat", "blue");
});
