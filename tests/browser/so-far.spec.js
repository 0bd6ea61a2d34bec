// Picking a game up again, thinking ahead, and the moments that the table marks: a new round and the end.
import { expect, test } from "./support/fixtures.js";
import { awaitMove, choose, idle } from "./support/play.js";
import { SMALL_SCREENS } from "./support/player.js";
import { asked, Stage } from "./support/stage.js";

const place = (area) => ({ type: "place", area, boost: false });
const END_TURN = { type: "end_turn" };
const isAt = (round, turn) => (state) => state.round === round && state.turn === turn && state.step.type === "place";

/** Like `idle`, and keeps off the port, so that no more orders are drawn. */
const stayAshore = ({ legal }) => idle({ legal: legal.filter(({ area }) => area !== "port") });

test("a game in play is watched and stepped through while it goes on, and nothing there is a move", async ({
  open,
  server,
}) => {
  const game = await Stage.create(server.url, undefined, { clock: { seconds: 3600 } });
  await game.playUntil(asked("red", "place"));
  await game.play(place("bank"), END_TURN, place("fishery"), END_TURN);
  const red = await open(game.seatLink("red"));
  await awaitMove(red);
  const moment = red.find(".prompt .count");

  await red.press(red.button("Watch Ben’s last turn"));
  await expect(moment).toHaveText("Action 8 of 8");
  await expect(red.find("[data-spot=fishery]")).toHaveClass(/taken/);
  await expect(red.find(".stepper .primary")).toHaveText("Your turn");
  await expect(red.find(".clock")).toHaveCount(2);
  await expect(red.find("[data-choice]")).toHaveCount(0);

  // My other device plays on, and the moment holds still.
  await red.page.keyboard.press("ArrowLeft");
  await red.page.keyboard.press("ArrowLeft");
  await game.play(place("silk_mill"), END_TURN, place("copper_mine"));
  await expect(moment).toHaveText("Action 6 of 11");
  await expect(red.find("[data-spot=fishery]")).not.toHaveClass(/taken/);
  await expect(red.find(".stepper .button")).toHaveText("To the game");

  await red.page.keyboard.press("End");
  await expect(moment).toHaveText("Action 11 of 11");
  await game.undo("blue");
  await expect(moment).toHaveText("Action 10 of 10");
  await game.play(place("tea_plantation"));
  await expect(moment).toHaveText("Action 10 of 11");
  await red.page.keyboard.press("End");
  await expect(red.find("[data-spot=tea_plantation]")).toHaveClass(/taken/);
  await expect(red.find("[data-spot=copper_mine]")).not.toHaveClass(/taken/);

  await red.page.keyboard.press("Home");
  await expect(red.page).toHaveURL(/#at=0$/);
  await red.page.reload();
  await expect(moment).toHaveText("Action 0 of 11");
  await expect(red.find(".card.order")).toHaveCount(0);
  await game.resign("blue");
  await red.press(red.button("Result"));
  await expect(red.find(".plaque h2")).toHaveText("You win!");
});

test("while I wait I see what my next card would bring, and the cards that I have not seen", async ({
  open,
  server,
}) => {
  const game = await Stage.create(server.url, undefined, { set: "standard" });
  const set = await (await fetch(`${server.url}api/sets/standard`)).json();
  await game.playUntil(isAt(1, 8), stayAshore);
  const red = await open(game.seatLink("red"), SMALL_SCREENS["375×553"]);
  // My cards are all down, so the next is the first of the next round.
  await expect(red.find(".outlook.ahead")).toHaveCount(10);
  await expect(red.find("[data-spot=laboratory] .outlook")).toContainText("new cards");
  await expect(red.find("[data-choice]")).toHaveCount(0);
  await red.press("[data-spot=port] .area-face");
  await expect(red.find("dialog .callout b").first()).toHaveText(/card 1 = /i);

  // Each has kept two of three. I know my third card, and not the rival's.
  await red.press(red.button("Cards not yet seen"));
  const orders = set.orders.length;
  await expect(red.find(".decks > p")).toHaveText(`${orders - 4} orders are left in the deck.`);
  await expect(red.find(".decks h3")).toHaveText([`Not yet seen: ${orders - 5}`, "You put under the deck: 1"]);
  await red.press(red.button("Technologies"));
  await expect(red.find(".decks h3")).toHaveText([`Not yet seen: ${set.technologies.length - 5}`]);

  await game.playUntil(isAt(2, 1), stayAshore);
  await expect(red.find(".decks h3")).toHaveText(`Not yet seen: ${set.technologies.length - 10}`);
  await red.page.keyboard.press("Escape");
  await game.play(place("bank"));
  await expect(red.find("[data-spot=bank] .outlook")).not.toHaveClass(/ahead/);
  await expect(red.find(".outlook.ahead")).toHaveCount(9);

  await red.press(".tool:has([href='#menu'])");
  await red.press(red.button("Watch Ben’s last turn"));
  await expect(red.find(".coach")).toContainText("Bank");
});

/** Runs in the page. */
function countNotes() {
  window.notes = 0;
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (time) {
    window.notes++;
    start.call(this, time);
  };
}

/** Runs in the page. Notes what each drawing of the count shows, and presses Escape at once. */
function skipTheCount() {
  window.counted = [];
  new MutationObserver(() => {
    if (!document.querySelector(".counting")) return;
    window.counted.push({
      lines: document.querySelectorAll(".score-sheet tbody tr:has(td b)").length,
      tellsWinner: / wins|You win|A draw/.test(document.querySelector(".table").textContent),
      chart: getComputedStyle(document.querySelector(".plot")).visibility,
    });
    dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
  }).observe(document, { subtree: true, childList: true });
}

test("a round is announced, a card is heard, and the end is counted up once", async ({ open, server }) => {
  const game = await Stage.create(server.url);
  await game.playUntil(isAt(3, 8), stayAshore);
  const prepare = (page) => Promise.all([page.addInitScript(countNotes), page.addInitScript(skipTheCount)]);
  const blue = await open(game.seatLink("blue"), { prepare });
  await awaitMove(blue);
  await game.playUntil(isAt(4, 1), stayAshore);
  await expect(blue.find(".round-banner .headline")).toHaveText("Last roundYou begin");
  await expect(blue.find(".round-banner")).toHaveCSS("pointer-events", "none");

  const notes = () => blue.page.evaluate(() => window.notes);
  await blue.page.emulateMedia({ reducedMotion: "no-preference" });
  await blue.settle();
  const before = await notes();
  await choose(blue, "place:bank");
  await expect(blue.find(".round-banner")).toHaveCount(0);
  await expect.poll(notes).toBeGreaterThan(before);

  // The rest is played unseen, and the result is met on coming back.
  await blue.page.goto(`${server.url}healthz`);
  const { players, result } = await game.playUntil(() => false, stayAshore);
  await blue.page.goto(game.link);
  await blue.waitFor(".plaque h2");
  expect(await blue.page.evaluate(() => window.counted)).toEqual([{ lines: 0, tellsWinner: false, chart: "hidden" }]);
  const totals = [players.blue, players.red].map(({ score }) => String(score.total));
  await expect(blue.find(".score-sheet tfoot td")).toHaveText(totals);
  await expect(blue.find(".plaque h2")).toHaveText({ red: "Aki wins", blue: "You win!" }[result.winner] ?? "A draw");

  await blue.page.reload();
  await blue.waitFor(".plaque h2");
  expect(await blue.page.evaluate(() => window.counted)).toEqual([]);
});

test("the result says on which turn the winner took the lead for good", async ({ open, server }) => {
  const game = await Stage.create(server.url);
  const starts = [];
  const { result } = await game.playUntil((state) => {
    const last = starts.at(-1);
    const isNew = ["round", "turn", "active"].some((key) => last?.[key] !== state[key]);
    if (isNew || (state.step.type === "upgrade" && last.step.type !== "upgrade")) starts.push(state);
  });
  const spectator = await open(game.link);
  if (!result.winner) return expect(spectator.find(".plaque")).toContainText("Both merchants finish");
  const [winner, loser] = result.winner === "red" ? ["red", "blue"] : ["blue", "red"];
  const behind = starts.findLast(({ players }) => players[winner].score.total <= players[loser].score.total);
  const told = spectator.find(".decided");
  if (!behind) await expect(told).toContainText("from start to finish");
  else if (behind === starts.at(-1)) await expect(told).toContainText("the very last turn");
  else if (behind.step.type === "upgrade") await expect(told).toContainText(`after round ${behind.round}.`);
  else await expect(told).toContainText(`in round ${behind.round}, turn ${behind.turn}.`);
});

test("of a very long game the page gets only the end, and fetches the rest for the replay", async ({
  open,
  server,
}) => {
  const game = await Stage.create(server.url);
  await game.playUntil(asked("red", "place"));
  await game.play(place("bank"), END_TURN, place("fishery"), END_TURN);
  // The server's own cut needs a thousand events.
  const prepare = (page) =>
    page.routeWebSocket(/ws$/, (socket) => {
      socket.connectToServer().onMessage((text) => {
        const message = JSON.parse(text);
        const end = message.type === "snapshot" && {
          log: message.log.slice(6),
          log_from: 6,
        };
        socket.send(JSON.stringify({ ...message, ...end }));
      });
    });
  const red = await open(game.seatLink("red"), { prepare });
  const log = red.find(".scroll.log");
  await expect(log).toContainText(/Earlier moves are in the replay.*Fishery.*Score/);
  await expect(log).not.toContainText("Bank");

  await game.play(place("silk_mill"));
  await game.undo("red");
  await red.press(red.button("Watch Ben’s last turn"));
  await expect(red.find(".prompt .count")).toHaveText("Action 8 of 8");
  await expect(log).toContainText(/The game begins.*Bank.*Fishery/);
});
