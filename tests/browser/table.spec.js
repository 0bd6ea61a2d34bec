// What the table tells a player, and how it guards them against slips.
import { expect, test } from "./support/fixtures.js";
import { awaitMove, choices, choose, firstTurn, idle, toggle } from "./support/play.js";
import { GENEROUS_SET } from "./support/sets.js";
import { asked, Stage } from "./support/stage.js";

test("an area shows what it would bring and the sum behind it, and undo takes it back", async ({ open, serve }) => {
  const { red } = await firstTurn({ open, serve });
  const fish = red.find('[data-stock="red fish"] b');
  await expect(red.find("[data-spot=fishery] .outlook b")).toHaveText(["5", "3"]);
  await toggle(red, "boost");
  await red.press(red.button("About: Fishery"));
  await expect(red.find(".callout")).toContainText("Card 5 + boost 1 = power 6: bonus card, may build");
  await red.press(red.button("Act here"));
  await expect(fish).toHaveText("4");
  await expect(red.find(".question")).toContainText("cannot be undone");

  await red.press(red.button("Undo"));
  await expect(fish).toHaveText("1");
  await expect(red.find(".log")).not.toContainText("Fishery");
  await expect(red.button("Undo")).toBeDisabled();
});

test("the rival's move is announced, keeps my focus, and stays marked until I act", async ({ open, serve }) => {
  const { game, red } = await firstTurn({ open, serve });
  const blue = await open(game.seatLink("blue"));
  await blue.find(".mat.blue .total").focus();
  await expect(blue.page).toHaveTitle("Yokohama Duel");
  for (const choice of ["place:bank", "pass:", "pass:", "end_turn:"]) await choose(red, choice);

  await awaitMove(blue);
  await expect(blue.page).toHaveTitle("Your turn · Yokohama Duel");
  await expect(blue.find("link[rel=icon]")).toHaveAttribute("href", /favicon-turn/);
  await expect(blue.find("#announcer")).toContainText("Aki: Acted at Bank");
  await expect(blue.find(".mat.blue .total")).toBeFocused();
  await expect(blue.find("[data-spot=bank]")).toContainText(/Occupied this round.*Last move/);
  expect(await choices(blue)).not.toContain("place:bank");
  await expect(blue.find(".ribbon")).toHaveCount(1);
  await choose(blue, "place:fishery");
  await expect(blue.find(".ribbon")).toHaveCount(0);
});

test("the port asks before it draws", async ({ open, serve }) => {
  const { red } = await firstTurn({ open, serve });
  await red.press('[data-choice="place:port"]');
  await expect(red.find("dialog")).toContainText("You will draw 5 orders and keep 3 of them");
  await red.press(red.button("Cancel"));
  await choose(red, "place:bank");
  await expect(red.find(".log")).toContainText("Bank");
  await expect(red.find(".log")).not.toContainText("Port");
});

test("the church proposes an offering, which can be changed", async ({ open, serve }) => {
  const { red } = await firstTurn({ open, serve });
  await choose(red, "place:church");
  await red.press("[data-choice^=take_church_card]");
  await expect(red.find(".offering [aria-pressed=true]")).toHaveCount(2);
  await red.press(red.find(".offering .tile[aria-pressed=false]").filter({ hasText: "Copper" }));
  await red.press(red.button("Offer"));
  await expect(red.find('[data-stock="red copper"] b')).toHaveText("0");
});

test("the last turn does not end on a payable order without asking", async ({ open, serve }) => {
  const game = await Stage.create((await serve({ set: GENEROUS_SET })).url);
  await game.playUntil((state) => state.round === 4 && state.turn === 8 && asked("red", "finish")(state), idle);
  const red = await open(game.seatLink("red"));
  await awaitMove(red);
  await red.press(red.button("End turn"));
  await expect(red.find("dialog")).toContainText("You can still complete an order.");
  await red.press("[data-confirm]");
  await expect(red.find(".result")).toBeVisible();
});

test("a double tap under lag answers one question only", async ({ open, serve }) => {
  const sent = [];
  let release;
  const prepare = async (page) => {
    await page.clock.install();
    await page.routeWebSocket(/ws$/, (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((text) => {
        const { action } = JSON.parse(text);
        if (action) sent.push(action.type);
        if (action?.type === "pass" && !release) release = () => server.send(text);
        else server.send(text);
      });
    });
  };
  const { red } = await firstTurn({ open, serve }, { prepare });
  const { clock } = red.page;
  await choose(red, "place:bank");
  await red.settle();
  await red.stopClock();

  // Skipping the bonus brings the question of building, with its own Skip in the same place.
  const skip = red.button("Skip");
  await skip.dblclick();
  await expect.poll(() => release).toBeDefined();
  release();
  await expect.poll(() => clock.runFor(20).then(() => red.find(".question").textContent())).toContain("build");
  await skip.click();
  await clock.resume();
  await red.settle();
  await choose(red, "build:shop");
  expect(sent).toEqual(["place", "pass", "build"]);
});

test("a finished game can be stepped through, and a rematch needs both", async ({ open, server }) => {
  const game = await Stage.create(server.url);
  await game.playUntil(() => false);
  const [red, blue] = [await open(game.seatLink("red")), await open(game.seatLink("blue"))];
  await expect(red.find(".chart polyline.red")).toHaveAttribute("points", /^(\S+ ){34,40}\S+$/);

  await red.press(red.button("Replay"));
  await expect(red.find(".question")).toContainText(`0 of ${game.seq}`);
  await red.page.keyboard.press("ArrowRight");
  await expect(red.find(".question")).toContainText("Aki: Kept an order");
  await red.find(".slider").fill(String(game.seq));
  await expect(red.find(".laid")).toHaveCount(8);
  await red.page.keyboard.press("Escape");

  await red.press(red.button("Rematch"));
  await expect(red.find(".question")).toContainText("Waiting for Ben");
  await blue.press(blue.button("Accept the rematch"));
  await expect(blue.find(".question")).toContainText("Your turn");
  await expect(red.find(".question")).toContainText("Ben is choosing orders");
});

test("the replay keeps its controls when the connection drops", async ({ open, server }) => {
  const game = await Stage.create(server.url);
  await game.playUntil(() => false);
  const red = await open(game.seatLink("red"));
  await red.press(red.button("Replay"));
  await red.waitFor(".slider");
  await server.halt();
  await expect.poll(() => red.errors.join()).toContain("WebSocket");

  await red.press(red.button("Step forward"));
  await expect(red.find(".question")).toContainText(`1 of ${game.seq}`);
  await red.press(red.button("Result"));
  await expect(red.find(".question")).toContainText("Reconnecting");
  await red.page.close();
  red.errors = red.errors.filter((error) => !error.includes("WebSocket"));
});

test("a spectator is told so, has no chat, and sees a resignation", async ({ open, server }) => {
  const game = await Stage.create(server.url);
  const [blue, spectator] = [await open(game.seatLink("blue")), await open(game.link)];
  await expect(spectator.find(".question")).toContainText("You are watching");
  await expect(spectator.find(".compose, [data-choice]")).toHaveCount(0);
  await blue.press(blue.button("Menu"));
  await blue.press(blue.button("Resign"));
  await blue.press("[data-confirm]");
  await expect(spectator.find(".plaque")).toHaveText("Aki winsBen resigned.");
});
