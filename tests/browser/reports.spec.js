// What forecasts promise and what the log reports, in games whose every number is known. The engine's own tests hold
// the previews against play; these hold the page's words against both.
import { readFile } from "node:fs/promises";
import { expect, test } from "./support/fixtures.js";
import { awaitMove, idle, toggle } from "./support/play.js";
import { PHONE } from "./support/player.js";
import { frugalSet } from "./support/sets.js";
import { asked, Stage } from "./support/stage.js";

const place = (area) => ({ type: "place", area, boost: false });
const build = (building) => ({ type: "build", building });
const [PASS, END] = [{ type: "pass" }, { type: "end_turn" }];

/** Opens an area, and reads its forecast. */
async function expectForecast(player, area, ...sentences) {
  await player.press(`[data-spot=${area}] [aria-haspopup=dialog]`);
  await expect(player.find("dialog .callout p")).toHaveText(sentences);
  await player.page.keyboard.press("Escape");
  await expect(player.find("dialog[open]")).toHaveCount(0);
}

/** These lines are in the log, in this order. An icon reads as its label. It leaves the page in Japanese. */
async function expectLog(player, { en, ja }) {
  await expect(player.find(".log p")).toContainText(en);
  await player.press(player.button("日本語"));
  await expect(player.find(".log p")).toContainText(ja);
}

test("forecasts promise only what can follow, and the log tells all that did", async ({ open, serve }) => {
  const { url } = await serve({
    set: frugalSet(1, 'effect = { kind = "reward", when = "build", gain = { tea = 2 } }'),
  });
  let [game, row] = [null, []];
  while (!row.includes("shop")) {
    game = await Stage.create(url);
    row = (await game.playUntil(asked("red", "place"))).technologies;
  }
  await game.play(place("laboratory"), { type: "take_technology", card: row.find((id) => id !== "shop") });
  const red = await open(game.seatLink("red"));
  await expect(red.find('[data-choice="build:shop"] .extras')).toHaveText("Technology: +Tea2");
  await expect(red.find("[data-spot=shop]")).toBeVisible();
  await expect(red.find("[data-spot=shop] .tag")).toHaveCount(0);

  await game.play(build("shop"), END, place("bank"), build("trading_house"), END);
  await expect(red.find("[data-spot=bank] .rent")).toHaveText("rival +¥1");
  await awaitMove(red);
  await expectForecast(red, "bank", /may build$/, "Here now: nothing", "Your rival’s trading house earns them ¥1.");
  await expect(red.find("[data-spot=chinatown] .yield")).toHaveText("no trade");
  await expectForecast(red, "chinatown", /may build$/, "Here now: nothing", "No trade: nothing to pay for one with.");
  await expect(red.find('[data-spot=bank] [aria-label="may build"]')).toHaveCount(1);
  await expect(red.find('[data-spot=laboratory] [aria-label="may build"]')).toHaveCount(0);
  await expectForecast(
    red,
    "laboratory",
    /power 5: bonus card$/,
    "Here now: one of the 4 technologies within reach",
    "No building, unless you find Yen2 more on the way.",
  );

  await game.play(place("chinatown"), PASS, END, place("bank"));
  await game.playUntil((state) => state.round === 2 && asked("red", "place")(state), idle);
  await expect(red.find(".log p")).toContainText([
    "Took Crane for free.",
    "Built a shop at Laboratory for Yen1.",
    "Crane brought Tea2.",
    "Built a trading house at Bank for Yen4.",
    "No trade: nothing to pay for one with.",
    "Chose not to build at Chinatown.",
    "The trading house paid Ben Yen1.",
    /^No upgrade: Yen\d+ short of the cheapest\.$/,
  ]);
});

for (const [copper, promise] of [
  [1, ""],
  [9, "You may first use an order or a technology."],
])
  test(`at a price of 9 copper, a technology that gives ${copper} is ${promise ? "" : "not "}advised`, async ({
    open,
    serve,
  }) => {
    const set = frugalSet(1, `effect = { kind = "exchange", gain = { copper = ${copper} } }`);
    const game = await Stage.create((await serve({ set })).url);
    const [card] = (await game.playUntil(asked("red", "place"))).technologies;
    await game.play(place("laboratory"), { type: "take_technology", card }, PASS, END);
    await game.play(place("bank"), build("trading_house"), END, place("chinatown"));
    const red = await open(game.seatLink("red"));
    await expect(red.find(".question")).toHaveText(`Your turn Nothing is within reach${promise}`);
    await game.playUntil(asked("red", "place"), idle);
    await game.play(place("bank"));
    await expect(red.find(".buildings .why")).toHaveText("Your rival has one here");
  });

test("an option, a discount, a top-up and the points kept all show, in both languages", async ({ open, serve }) => {
  const effects = `effects = [
    { kind = "exchange", options = [{ gain = { tea = 1 } }, { pay = { yen = 2 }, points = 4 }] },
    { kind = "discount", on = ["trading_house", "upgrade"], yen = 3 },
    { kind = "top_up", yen = 2 }]`;
  const game = await Stage.create((await serve({ set: frugalSet(2, effects.replaceAll("\n", ""), 4) })).url);
  const [card] = (await game.playUntil(asked("red", "place"))).technologies;
  await game.play(place("laboratory"), { type: "take_technology", card });
  const red = await open(game.seatLink("red"));
  await expect(red.find('[data-choice="build:trading_house"] .amount')).toHaveText("Yen1");

  await game.play(build("trading_house"), { type: "use_technology", card, option: 1 }, END);
  await game.play(place("bank"), PASS, END, place("bank"), PASS, END);
  // The top-up came with blue's own End turn, and is yet part of red's turn.
  const blue = await open(game.seatLink("blue"), PHONE);
  await expect(blue.find(".recap")).toContainText("Crane brought Yen2. Acted at Bank");
  await game.playUntil(asked("red", "upgrade"), idle);
  await expect(red.find('[data-choice="upgrade:0"] .amount')).toHaveText("Yen1");
  await game.play({ type: "upgrade", slot: 0 });
  await expectLog(red, {
    en: [
      "Built a trading house at Laboratory for Yen1.",
      "Used Crane, paying Yen2, gaining Points4.",
      "Crane brought Yen2.",
      "Upgraded a card to Power5 for Yen1.",
    ],
    ja: [
      "円1で研究所に商館を建設。",
      "起重機を使用、円2を支払い、勝利点4を獲得。",
      "起重機の効果で円2を獲得。",
      "円1でカードをパワー5に強化。",
    ],
  });
  await red.press(".mat.red .total");
  await expect(red.page.getByRole("row", { name: "カードの効果による" }).locator("td b")).toHaveText(["4", "0"]);
});

test("rewards, extras and an agent's power are foretold as they arrive", async ({ open, serve }) => {
  const effects = `effects = [
    { kind = "reward", when = "taken", points = 3, agents = 1 },
    { kind = "power", agent = true, amount = 2 },
    { kind = "extra", of = "fish", amount = 2 }]`;
  const game = await Stage.create((await serve({ set: frugalSet(2, effects.replaceAll("\n", "")) })).url);
  const [card] = (await game.playUntil(asked("red", "place"))).technologies;
  await game.play(place("laboratory"));
  const red = await open(game.seatLink("red"));
  await expect(red.find(`[data-spot=${card}] .tag`)).toHaveText("free");
  await red.press(`[data-spot=${card}] + [aria-haspopup=dialog]`);
  await expect(red.find(".reading")).toContainText("3 points from technologies. You would also earn a foreign agent.");
  await red.page.keyboard.press("Escape");

  await game.play({ type: "take_technology", card }, PASS);
  await red.waitFor('[data-choice="end_turn:"]');
  await toggle(red, "agent");
  const sum = "Agent 3 + technology 2 = power 5: bonus card, may build";
  await expectForecast(red, "fishery", sum, "Here now: 3 fish");
  await game.play({ type: "use_agent", area: "fishery", boost: false });
  await expect(red.find('[data-stock="red fish"] b')).toHaveText("4");
  await expectLog(red, {
    en: [
      "Crane brought Points3Foreign agent1.",
      "Sent an agent to Fishery with Power5, gaining Fish1.",
      "Crane brought Fish2.",
    ],
    ja: [
      "起重機の効果で勝利点3お雇い外国人1を獲得。",
      "お雇い外国人が漁場でパワー5のアクション、魚介類1を獲得。",
      "起重機の効果で魚介類2を獲得。",
    ],
  });
});

test("Customs, the port and an occupied area promise what I end with, and the log keeps its order", async ({
  open,
  serve,
}) => {
  const effects = `effects = [
    { kind = "reward", when = "customs", gain = { imports = 3 } },
    { kind = "reward", when = "port", gain = { yen = 1 } },
    { kind = "share" }]`;
  const set = frugalSet(2, effects.replaceAll("\n", ""))
    .replace("clear = [0]", "clear = [2]")
    .replace("draw = [0], keep = [0]", "draw = [3], keep = [2]");
  const game = await Stage.create((await serve({ set })).url);
  const [card] = (await game.playUntil(asked("red", "place"))).technologies;
  await game.play(place("laboratory"), { type: "take_technology", card }, PASS, END, place("fishery"), PASS, END);
  const red = await open(game.seatLink("red"));
  await expect(red.find("[data-spot=port] .yield")).toHaveText(/^2 of 3.*\+Yen1$/);
  await expect(red.find(".area:has(.uses)")).toHaveAttribute("data-spot", "fishery");
  await expect(red.find(".uses")).toHaveText("uses Crane");
  await expect(red.find("[data-spot=customs] .yield .amount")).toHaveText([
    "Imports1",
    "Cleared imports2",
    "Foreign agent1",
  ]);
  await expectForecast(
    red,
    "customs",
    /power 4/,
    "Here now: 1 import, 2 cleared imports, 1 foreign agent",
    /gain 3 imports before clearing.*have 0 .* end with 1/,
  );

  await game.play(place("customs"));
  await expect(red.find('[data-stock="red imports"] b, [data-stock="red cleared"] b')).toHaveText(["1", "2"]);
  await expect(red.find(".log p")).toContainText(["Crane brought Imports3.", "clearing Imports2."]);
});

test("a game with every effect leaves no blank unfilled, in either language", async ({ open, serve }) => {
  const game = await Stage.create((await serve({ set: await readFile("tests/fixtures/format-2/set.toml") })).url);
  await game.playUntil((state) => state.round === 4 && state.turn > 6 && asked("red", "place")(state));
  const red = await open(game.seatLink("red"));
  const unfilled = /[{}|]|undefined|NaN|false|\[object/;
  await expect(red.find(".log")).toContainText("Round 4");
  await expect(red.find(".table")).not.toContainText(unfilled);
  await red.press(red.button("日本語"));
  await expect(red.find(".log")).toContainText("注文書");
  await expect(red.find(".table")).not.toContainText(unfilled);
});
