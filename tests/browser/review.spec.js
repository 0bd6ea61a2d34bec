// The review, links to moments, and the two ways to play a game again.
import { expect, test } from "./support/fixtures.js";
import { awaitMove, idle } from "./support/play.js";
import { asked, Stage } from "./support/stage.js";

const REVIEW_MS = 60_000;

/** Red wastes a boost on an empty customs house, and resigns at her next turn. */
async function lostGame(open, server, options) {
  const game = await Stage.create(server.url);
  const waste = (state) => state.legal.find(({ area, boost }) => area === "customs" && boost) ?? idle(state);
  await game.playUntil((state) => state.turn === 3 && asked("red", "place")(state), waste);
  await game.resign("red");
  return { game, red: await open(game.seatLink("red"), options) };
}

test("the review names a wasted turn, shows a better one, and lets it be tried again", async ({ open, server }) => {
  const { game, red } = await lostGame(open, server);
  const [plaque, button] = [await red.find(".plaque").boundingBox(), await red.find(".to-review").boundingBox()];
  expect(button.x).toBeGreaterThan(plaque.x + plaque.width);
  await red.press(red.button("Review the game"));
  const lesson = red.find(".costly .lesson").filter({ hasText: "Round 1, turn 1" });
  await expect(lesson).toContainText(/\d+ points? lost/, { timeout: REVIEW_MS });
  await expect(lesson.locator(".why")).toContainText("The better turn");
  await expect(lesson.locator("dd").first()).toContainText("Customs");
  await expect(red.find(".luck")).toContainText("favoured");
  await red.press(red.button("Running score"));
  await expect(red.find(".chart polyline")).toHaveCount(2);

  await red.press(lesson.getByRole("button", { name: "Show on the table" }));
  await expect(red.button("Better")).toHaveAttribute("aria-pressed", "true");
  await expect(red.find(".log .passage").last()).not.toContainText("Customs");
  const outlook = red.find(".remarks").getByText("Foreseen after it");
  await expect(outlook).toHaveCount(0);
  await red.press(red.button("Played"));
  await expect(outlook).toHaveCount(1);
  await expect(red.find(".log .passage").last()).toContainText("Customs");
  await red.page.goBack();
  await expect(lesson).toBeVisible();

  await red.press(lesson.getByRole("button", { name: "Try it again from here" }));
  await expect(red.page).not.toHaveURL(game.link);
  await awaitMove(red);
  await expect(red.find(".log .passage")).toHaveCount(2);
  await red.press(red.button("Hint"));
  await expect(red.find(".advice")).toBeVisible({ timeout: REVIEW_MS });
  await expect(red.find(".tip.why")).toContainText("This ");

  await red.page.goBack();
  await expect(lesson).toBeVisible();
  await red.page.reload();
  await expect(lesson).toBeVisible();
  await red.page.goBack();
  await expect(red.button("Review the game")).toBeVisible();
  await red.press(red.button("Review the game"));
  await red.press(red.button("Result"));
  await red.page.reload();
  await expect(red.button("Review the game")).toBeVisible();
});

test("the chart, the log and a link lead to a moment, and the replay steps by turn", async ({ open, server }) => {
  const { red } = await lostGame(open, server);
  const question = red.find(".question");
  await red.press(red.find(".chart .moment").nth(2));
  await expect(question).toContainText("Round 1, turn 1");
  await red.press(red.button("Next turn"));
  await expect(question).toContainText("Round 1, turn 2");
  await red.page.keyboard.press("Shift+ArrowLeft");
  await expect(question).toContainText("Action 6 of");
  await red.press(red.find(".to-moment").nth(1));
  await expect(question).toContainText("Action 4 of");

  await red.press(red.button("A link to this moment"));
  const visitor = await open(await red.find(".link-panel input").inputValue(), { locale: "ja-JP" });
  await expect(visitor.find(".question")).toContainText("最初の注文書4/");
});

test("the same deal again is offered as such, and both are told that it has been seen", async ({ open, server }) => {
  const { game, red } = await lostGame(open, server);
  const blue = await open(game.seatLink("blue"));
  await red.press(red.button("The same deal again"));
  await expect(blue.find(".question")).toContainText("Aki offers the same deal again");
  await blue.press(blue.button("Accept the rematch"));
  for (const player of [red, blue]) await expect(player.find(".tip")).toContainText("You have both seen this deal");
  await expect(red.find(".question")).toContainText("Your turn");
});
