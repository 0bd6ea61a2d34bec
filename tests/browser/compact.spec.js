// The table on small screens, and in browsers that are set up otherwise than ours.
import { expect, test } from "./support/fixtures.js";
import { awaitMove, choose, firstTurn, toggle } from "./support/play.js";
import { SMALL_SCREENS } from "./support/player.js";
import { outOfSight, PLACEMENT, smallFigures } from "./support/sight.js";
import { anyAction, asked, Stage } from "./support/stage.js";

const PHONE = SMALL_SCREENS["375×553"];

/** Red holds as many orders as it can get, up to `most`, and completes none. */
const hoard = (most) => (state) => {
  const isFull = state.players.red.orders.length >= most - 1;
  const isPort = ({ area }) => area === "port";
  const legal = state.legal.filter(({ type }) => type !== "complete_order");
  const port = state.active === "red" && !isFull && legal.find(isPort);
  return port || anyAction({ legal: legal.filter((action) => !isPort(action)) });
};

/** Runs in the page. The words that stick out of their area. */
function spilledWords() {
  const isSpilled = (words) => {
    const range = new Range();
    range.selectNodeContents(words);
    const [inner, outer] = [range, words.closest(".area")].map((it) => it.getBoundingClientRect());
    return inner.left < outer.left || inner.right > outer.right || inner.bottom > outer.bottom + 1;
  };
  const all = document.querySelectorAll(".area :is(.area-name, .gist, .yield, .rent)");
  if (!all.length) return ["no words at all"];
  return [...all].filter(isSpilled).map(({ textContent }) => textContent);
}

test("the ten areas, my stock and my orders are in view together, early and late", async ({ open, server }) => {
  const game = await Stage.create(server.url);
  const players = [];
  for (const [index, screen] of Object.values(SMALL_SCREENS).entries())
    players.push(await open(game.seatLink("red"), { ...screen, locale: index % 2 ? "ja" : "en" }));
  for (const round of [1, 2, 4]) {
    await game.playUntil((state) => state.round === round && state.turn > 2 && asked("red", "place")(state), hoard(6));
    for (const player of players) {
      const where = `round ${round} at ${player.page.viewportSize().width}`;
      await player.waitFor(`.table[data-seq="${game.seq}"][aria-busy=false]`);
      await expect(player.find(".area")).toHaveCount(10);
      expect.soft(await outOfSight(player, ...PLACEMENT), where).toEqual([]);
      expect.soft(await player.page.evaluate(smallFigures), where).toEqual([]);
      expect.soft(await player.page.evaluate(spilledWords), where).toEqual([]);
    }
  }
  await expect(players.at(-1).find(".strip")).toHaveCount(2);
  await players[0].page.setViewportSize({ width: 683, height: 650 });
  await expect(players[0].find(".strip"), "half a laptop's screen shows both players").toHaveCount(2);
  expect(await outOfSight(players[0], ".strip [data-stock]", ".turn-buttons")).toEqual([]);

  await players[0].page.setViewportSize(PHONE.viewport);
  await game.playUntil(asked("blue", "place"));
  for (const player of players) {
    await player.waitFor(`.table[data-seq="${game.seq}"]`);
    expect.soft(await player.page.evaluate(spilledWords), "while waiting").toEqual([]);
  }
});

test("an upright phone's tabs keep their place at every step, and a ready agent is in view", async ({
  open,
  serve,
}) => {
  const { game, red } = await firstTurn({ open, serve }, PHONE);
  const [places, docks] = [new Set(), new Set()];
  const moments = [asked("red", "place"), asked("red", "finish"), asked("blue", "finish"), asked("red", "upgrade")];
  for (const moment of [...moments, ({ players }) => players.red.agents > 0]) {
    await game.playUntil(
      moment,
      (state) => state.legal.find(({ type }) => type === "take_technology") ?? anyAction(state),
    );
    await red.waitFor(`.table[data-seq="${game.seq}"][aria-busy=false]`);
    places.add((await red.find(".tabs").boundingBox()).y);
    docks.add((await red.find(".dock").boundingBox()).height);
  }
  expect(docks.size).toBeGreaterThan(1);
  expect(places.size).toBe(1);
  expect(await outOfSight(red, ".tab", ".strip .agents")).toEqual([]);
  const aboveTab = await red.find("[data-tab=mine]").evaluate((tab) => {
    const { left, top } = tab.getBoundingClientRect();
    return document.elementFromPoint(left + 20, top - 4) === tab;
  });
  expect(aboveTab, "the gap under End turn is the tab's").toBe(true);
});

test("on its side, a phone has nothing under the notch, and an area's sheet has its terms", async ({ open, serve }) => {
  const insets = { left: 47, right: 47, bottom: 21 };
  const prepare = async (page) =>
    (await page.context().newCDPSession(page)).send("Emulation.setSafeAreaInsetsOverride", { insets });
  const { red } = await firstTurn({ open, serve }, { ...SMALL_SCREENS["740×360"], prepare });
  const underInsets = (buttons, { left, right }) =>
    buttons
      .filter((it) => it.getBoundingClientRect().left < left || it.getBoundingClientRect().right > innerWidth - right)
      .map(({ textContent }) => textContent);
  expect(await red.find("button:visible").evaluateAll(underInsets, insets)).toEqual([]);
  expect(await outOfSight(red, ...PLACEMENT)).toEqual([]);

  await red.press(red.button("Details"));
  await red.press("[data-about=laboratory]");
  await expect(red.find("dialog .track")).toContainText("Yen1 for each industry");
  expect(await outOfSight(red, "dialog .track")).toEqual([]);
});

test("the recap is whole or says that there is more, and Back closes a panel", async ({ open, serve }) => {
  const { game, red } = await firstTurn({ open, serve }, PHONE);
  const church = (state) => state.legal.find(({ area }) => area === "church" && state.active === "blue");
  await game.playUntil(asked("blue", "place"), (state) =>
    anyAction({ legal: state.legal.filter(({ area }) => area !== "church") }),
  );
  await game.playUntil(asked("red", "place"), (state) => church(state) ?? anyAction(state));
  await red.waitFor(`.table[data-seq="${game.seq}"][aria-busy=false]`);
  await expect(red.find(".recap")).toContainText(/complete an order.*church card/);
  await expect(red.find(".recap .more")).toBeVisible();
  await expect(red.find(".recap .lines")).toHaveText(/Ben.*\+\d+\s*: .*Acted at Church.*\.\s*$/s, {
    useInnerText: true,
  });
  expect(await red.find(".recap .lines").evaluate((it) => it.scrollHeight - it.clientHeight)).toBeLessThan(5);

  await red.press(red.button("Market"));
  await expect(red.find(".area")).toHaveCount(0);
  await red.page.goBack();
  await expect(red.find(".area")).toHaveCount(10);
});

test("the rulebook has contents, and opens again where it was left", async ({ open, serve }) => {
  const { red } = await firstTurn({ open, serve }, PHONE);
  const openRules = async () => {
    await red.press(red.button("Menu"));
    await red.press(red.button("How to play"));
  };
  const rulings = red.page.getByRole("heading", { name: "House rulings" });
  await openRules();
  await red.press(red.button("House rulings"));
  await expect(rulings).toBeInViewport();
  await red.press(red.button("Close"));
  await openRules();
  await expect(rulings).toBeInViewport();
});

test("a phone's replay tells each step, and the score sheet has whole names", async ({ open, server }) => {
  const game = await Stage.create(server.url, { red: "コンピューターが好き", blue: "Bartholomew" });
  await game.playUntil(() => false);
  // The review stays on its way, since its remarks would come first and scroll.
  const prepare = (page) => page.route(/\/review\?/, () => {});
  const red = await open(game.seatLink("red"), { ...PHONE, prepare });
  await red.waitFor(".score-sheet");
  const isCut = (names) => names.map((name) => name.scrollWidth > name.clientWidth);
  expect(await red.find(".score-sheet bdi").evaluateAll(isCut)).toEqual([false, false]);
  await red.press(red.button("Replay"));
  await red.find(".slider").fill("5");
  await expect(red.find(".step")).toContainText("Acted at");
  expect(await outOfSight(red, ".area.marked", ".step", ".stepper")).toEqual([]);
  for (const size of ["740×360", "1024×700"]) {
    await red.page.setViewportSize(SMALL_SCREENS[size].viewport);
    await red.drawn();
    expect(await outOfSight(red, ".bar", ".area", ".step", ".stepper"), size).toEqual([]);
  }
});

test("zooming in makes the table larger, and a large font leaves the menu in reach", async ({ open, serve }) => {
  const { game, red } = await firstTurn({ open, serve });
  const sizeAt = async (zoom) => {
    await red.page.setViewportSize({ width: Math.round(1920 / zoom), height: Math.round(950 / zoom) });
    await red.drawn();
    return zoom * (await red.find(".question").evaluate((it) => Number.parseFloat(getComputedStyle(it).fontSize)));
  };
  const [usual, larger, largest] = [await sizeAt(1), await sizeAt(1.5), await sizeAt(2)];
  expect(larger / usual).toBeGreaterThan(1.2);
  expect(largest / usual).toBeGreaterThan(1.6);

  const prepare = async (page) =>
    (await page.context().newCDPSession(page)).send("Page.setFontSizes", { fontSizes: { standard: 20 } });
  const phone = await open(game.seatLink("red"), { ...SMALL_SCREENS["360×640"], prepare });
  await awaitMove(phone);
  await expect(phone.find("html")).toHaveCSS("font-size", "20px");
  expect(await outOfSight(phone, ".tools > *", ".turn-buttons > *", ".tab")).toEqual([]);
});

test("forced colours keep the pips and the switches apart", async ({ open, serve }) => {
  const { game, red } = await firstTurn({ open, serve }, { forcedColors: "active" });
  const looks = (selector) =>
    red.find(selector).evaluateAll((all) =>
      all.map((it) => {
        const { backgroundColor, outlineStyle } = getComputedStyle(it);
        return `${backgroundColor} ${outlineStyle}`;
      }),
    );
  const [off] = await looks("[data-toggle=boost]");
  await toggle(red, "boost");
  // Neither the pointer nor the focus may be what makes the difference.
  await red.page.mouse.move(0, 0);
  await red.find("[data-toggle=boost]").blur();
  expect(await looks("[data-toggle=boost]")).not.toContain(off);
  await choose(red, "place:bank");
  await game.playUntil(asked("blue", "place"));
  await red.waitFor(`.table[data-seq="${game.seq}"]`);
  expect(new Set((await looks(".pips i")).slice(0, 3)).size).toBe(3);
});

test("a first visit on a short phone shows both ways to start a game", async ({ open, server }) => {
  const player = await open(server.url, PHONE);
  for (const button of [".start .primary", ".start .indigo"]) {
    await expect(player.find(button)).toBeInViewport({ ratio: 1 });
  }
});
