// The review, links to moments, and the two ways to play a game again.
import { expect, test } from "./support/fixtures.js";
import { awaitMove, choices, choose, idle, toggle } from "./support/play.js";
import { PHONE } from "./support/player.js";
import { outOfSight } from "./support/sight.js";
import { asked, Stage } from "./support/stage.js";

const REVIEW_MS = 60_000;
const WASTED = [{ type: "place", area: "customs", boost: true }, { type: "end_turn" }];

/** Red wastes a boost on an empty customs house, and resigns at her next turn. */
async function lostGame(open, server, options) {
  const game = await Stage.create(server.url);
  const waste = (state) => state.legal.find(({ area, boost }) => area === "customs" && boost) ?? idle(state);
  await game.playUntil((state) => state.turn === 3 && asked("red", "place")(state), waste);
  await game.resign("red");
  return { game, red: await open(game.seatLink("red"), options) };
}

/** Plays these actions through the page, and then whatever comes first, until the turn is judged. */
async function tryTurn(player, actions) {
  for (const { type, area, card, rate, building, boost } of actions) {
    if (boost) await toggle(player, "boost");
    await choose(player, `${type}:${area ?? card ?? rate ?? building ?? ""}`);
  }
  while (!(await player.has(".grade"))) await choose(player, (await choices(player))[0]);
}

test("a costly turn is a question, which is judged, answered and played on from", async ({ open, server }) => {
  const game = await Stage.create(server.url, undefined, { set: "standard" });
  await game.playUntil(asked("red", "place"));
  await game.play(...WASTED);
  await game.resign("red");
  const red = await open(game.seatLink("red"), PHONE);
  await red.press(red.button("Review the game"));
  const card = red.find(".costly .turn-card").filter({ hasText: "Round 1, turn 1" });
  await expect(card).toContainText("Find a better turn", { timeout: REVIEW_MS });
  await expect(card.locator("dt")).toHaveText(["Played"]);
  await red.press(card.getByRole("button", { name: "Find a better turn" }));
  await awaitMove(red);
  expect(await outOfSight(red, "[data-choice^=place]", ".quiz .buttons > *")).toEqual([]);

  await choose(red, "place:bank");
  await red.page.route("**/attempt", (route) => route.abort(), { times: 1 });
  await red.page.reload();
  await red.press(red.button("Try again"));
  await red.waitFor('[data-choice="end_turn:"]');
  red.forgive(/ERR_FAILED/);
  await red.press(red.button("Undo"));
  await red.waitFor('[data-choice="place:bank"]');
  await tryTurn(red, WASTED);
  await expect(red.find(".question")).toContainText("No better than the turn played");
  await red.press(red.button("Try again"));
  await awaitMove(red);
  const { turns } = await (await fetch(`${server.url}api/rooms/${game.tickets.red.room}/review`)).json();
  await tryTurn(red, turns[2].better);
  await expect(red.find(".grade.best")).toBeVisible();

  await red.press(red.button("Play on"));
  await expect(red.page).not.toHaveURL(/question/);
  await red.waitFor(".table:not(:has(.quiz))");
  expect(await red.seq()).toBeGreaterThan(5);
  await red.page.goBack();
  await red.press(red.button("See the answer"));
  await expect(red.find(".quiz .why")).toContainText("The better turn");
  await red.page.goBack();
  await expect(card).toContainText("You found a good turn");
});

test("the review names a wasted turn, shows a better one, and lets it be tried again", async ({ open, server }) => {
  const { game, red } = await lostGame(open, server);
  const [plaque, button] = [await red.find(".plaque").boundingBox(), await red.find(".to-review").boundingBox()];
  expect(button.x).toBeGreaterThan(plaque.x + plaque.width);
  await red.press(red.button("Review the game"));
  const lesson = red.find(".costly .turn-card").filter({ hasText: "Round 1, turn 1" });
  await expect(lesson).toContainText(/\d+ points? lost/, { timeout: REVIEW_MS });
  await red.press(lesson.getByRole("button", { name: "See the answer" }));
  await expect(lesson.locator(".why")).toContainText("The better turn");
  await expect(lesson.locator("dd").first()).toContainText("Customs");
  await expect(red.find(".takeaway")).toContainText("The game ended too soon");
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
  await expect(red.find(".table-notice.why")).toContainText("This ");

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
  await expect(red.find(".retry")).toHaveText("Try it again from here as Ben");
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
  for (const player of [red, blue])
    await expect(player.find(".table-notice")).toContainText("You have both seen this deal");
  await expect(red.find(".question")).toContainText("Your turn");
});
