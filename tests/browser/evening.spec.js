// The review as part of the evening: it begins by itself, hides no offer, and can be used with a finger.
import { expect, test } from "./support/fixtures.js";
import { idle } from "./support/play.js";
import { PHONE } from "./support/player.js";
import { asked, Stage } from "./support/stage.js";

async function shortGame(server) {
  const game = await Stage.create(server.url);
  await game.playUntil((state) => state.turn === 3 && asked("red", "place")(state), idle);
  await game.resign("red");
  return game;
}

test("an offer of a rematch reaches the review and the replay, and a spectator reads on", async ({ open, server }) => {
  const game = await shortGame(server);
  const [red, blue] = [await open(game.seatLink("red")), await open(game.seatLink("blue"))];
  const spectator = await open(`${game.link}#review`);
  await red.press(red.button("Review the game"));
  await blue.press(blue.button("Rematch"));
  await expect(red.find(".table-notice")).toContainText("Ben offers a rematch");
  await red.press(red.find(".chart .moment").first());
  await expect(red.find(".stepper")).toBeVisible();
  await red.press(red.page.getByRole("link", { name: "Reply" }));
  await red.press(red.button("Accept the rematch"));
  for (const player of [red, blue]) await expect(player.page).not.toHaveURL(new RegExp(game.link));
  await expect(spectator.page.getByText("The rematch has been accepted")).toBeVisible();
  await expect(spectator.page).toHaveURL(`${game.link}#review`);
});

test("on a phone the review begins at the result, and a turn is marked before it is shown", async ({
  open,
  server,
}) => {
  const game = await shortGame(server);
  const red = await open(game.seatLink("red"), PHONE);
  const asksFor = () => performance.getEntriesByType("resource").some(({ name }) => name.includes("/review?"));
  await expect.poll(() => red.page.evaluate(asksFor)).toBe(true);
  await red.press(red.find(".chart .moment").nth(2));
  await expect(red.find(".picker")).toContainText("Round 1, turn 1");
  await red.press(red.button("Next turn"));
  await red.press(red.find(".picker .button"));
  await expect(red.find(".question")).toContainText("Round 1, turn 2");
});
