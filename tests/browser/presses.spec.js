// A press does what the player meant.
import { expect, test } from "./support/fixtures.js";
import { anyMove, awaitMove, choose, firstTurn, idle, sitDown, toggle } from "./support/play.js";
import { LAPTOP, SMALL_SCREENS } from "./support/player.js";
import { GENEROUS_SET } from "./support/sets.js";
import { asked, Stage } from "./support/stage.js";
import { STEPS, steer } from "./support/tour.js";

const PAUSE_MS = 700;
const FINALS = Object.entries({
  opening: "keep_order",
  place: "place:port",
  bonus: "take_bonus",
  finish: "end_turn",
  upgrade: "upgrade",
}).map(([step, choice]) => `${step}: [data-choice^="${choice}"]`);

/** Runs in the page. A selector for each kind of button on the table. What cannot be undone comes last. */
function kindsOfButton() {
  const selectorOf = ({ dataset: { choice, toggle, tab }, classList }) => {
    if (choice) return `[data-choice^="${choice.endsWith(":port") ? choice : choice.split(":")[0]}"]`;
    if (toggle) return `[data-toggle=${toggle}]`;
    return tab ? `.tab[data-tab=${tab}]` : `.${[...classList].slice(0, 2).join(".")}:not([data-choice])`;
  };
  const buttons = [...document.querySelectorAll(".table button:enabled")]
    .filter((button) => button.checkVisibility() && !button.closest("[inert]"))
    .sort((a, b) => a.hasAttribute("data-final") - b.hasAttribute("data-final"));
  return [...new Set(buttons.map(selectorOf))];
}

/** Runs in the page. Whether a press on this spot opens the replay: from the log, the last turn or the menu. */
function isOnWayToReplay(spot) {
  const ways = ".to-moment, button:not(.item):has([href='#eye']), .item:has([href='#back_turn'])";
  return Boolean(document.elementFromPoint(...spot)?.closest(ways));
}

/** Someone who presses a button, waits, and presses the same spot again without looking. */
class Repeater {
  #sent = [];

  async sit(open, link, screen) {
    const note = ({ payload }) => this.#sent.push(JSON.parse(payload).type);
    const prepare = (page) => page.on("websocket", (socket) => socket.on("framesent", note)).clock.install();
    this.player = await open(link, { ...screen, prepare });
    this.hasTouch = screen.hasTouch;
    return this;
  }

  /** Does so to a button, and then to the answer of any sheet that it opens. Returns whether the question stands. */
  async try(selector, where) {
    const { player } = this;
    const button = player.find(`.table button${selector}:visible`).last();
    if (!(await button.count())) return true;
    const question = async () => [await player.seq(), await player.find(".question").textContent()].join();
    const before = await question();
    // A key makes the page forget the last press, or this button could pass for a repeat of one that lay there before.
    await player.page.keyboard.press("Shift");
    const hasAsked = await this.#twice(button, where);
    if (hasAsked && before === (await question())) {
      await this.#press(await this.#centre(button));
      await this.#twice(player.find("[data-confirm]").last(), `${where}, its sheet`);
    }
    return before === (await question());
  }

  async #twice(button, where) {
    const { player } = this;
    const spot = await this.#centre(button);
    await this.#press(spot);
    const hasAsked = (await player.find("[data-confirm]").count()) > 0;
    this.#sent = [];
    await this.#press(spot);
    expect(this.#sent, where).not.toContain("resign");
    if (this.#sent.includes("act")) expect(await player.find(".undo[aria-disabled=false]").count(), where).toBe(1);
    if (await player.find("dialog").count()) {
      await player.page.keyboard.press("Escape");
      await player.waitFor("body:not(:has(dialog))");
      await this.look();
    }
    if (player.page.url().includes("#at=")) {
      await player.page.goBack();
      await player.waitFor(".prompt.mine");
    }
    return hasAsked;
  }

  async #centre(button) {
    return button.evaluate((element) => {
      element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    });
  }

  async #press(spot) {
    const { page } = this.player;
    const opensReplay = await page.evaluate(isOnWayToReplay, spot);
    await (this.hasTouch ? page.touchscreen.tap(...spot) : page.mouse.click(...spot));
    // It opens only once it has been fetched.
    if (opensReplay) await this.player.waitFor(".slider");
    await this.player.drawn();
    await this.player.waitFor(".table[aria-busy=false]");
    await this.look();
  }

  /** The page drops a press that comes at once after a change. */
  look() {
    return this.player.page.clock.fastForward(PAUSE_MS);
  }
}

/** Plays one game, and adds to the steps `seen` and the kinds of button `pressed`. */
async function pressEveryButton(game, red, seen, pressed) {
  const course = steer(seen, (card) => card === "t0");
  // The few bonus cards are left for the page to take.
  const decide = (state) => course({ ...state, legal: state.legal.filter(({ type }) => type !== "take_bonus") });
  // A step is come back to until all its buttons have had their turn.
  const done = new Set();
  const isDue = ({ active, step }) => active === "red" && !done.has(step.type);

  for (let state = await game.playUntil(isDue, decide); state.active; state = await game.playUntil(isDue, decide)) {
    const step = state.step.type;
    seen.add(step);
    await red.player.waitFor(`.table[data-seq="${game.seq}"][aria-busy=false]`);
    await red.look();
    // A button that makes no move is the same at every step.
    const nameOf = (selector) => (/^\.(?!button)/.test(selector) ? selector : `${step}: ${selector}`);
    const waiting = (await red.player.page.evaluate(kindsOfButton)).filter((it) => !pressed.has(nameOf(it)));
    if (!waiting.length) done.add(step);
    for (const selector of waiting) {
      pressed.add(nameOf(selector));
      if (!(await red.try(selector, nameOf(selector)))) break;
    }
  }
}

for (const [device, screen] of Object.entries({ laptop: LAPTOP, phone: SMALL_SCREENS["375×553"] })) {
  test(`no button pressed twice, slowly, makes a second move that is final, on a ${device}`, async ({
    open,
    serve,
  }) => {
    const server = await serve({ set: GENEROUS_SET });
    const [seen, pressed] = [new Set(), new Set()];
    const untried = () => [...STEPS.filter((it) => !seen.has(it)), ...FINALS.filter((it) => !pressed.has(it))];
    // A game may end before a rare step has come up often enough.
    for (let games = 0; games < 4 && untried().length; games++) {
      const game = await Stage.create(server.url);
      await pressEveryButton(game, await new Repeater().sit(open, game.seatLink("red"), screen), seen, pressed);
    }
    expect(untried()).toEqual([]);
  });
}

/** A player whose clock stands still, so that every press comes at once. `sent` has the types of its actions. */
async function hasty(open, link, screen) {
  const sent = [];
  const note = ({ payload }) => sent.push(...(payload.includes('"act"') ? [JSON.parse(payload).action.type] : []));
  const prepare = (page) => page.on("websocket", (socket) => socket.on("framesent", note)).clock.install();
  const player = await open(link, { ...screen, prepare });
  await awaitMove(player);
  await player.stopClock();
  const { clock, touchscreen } = player.page;
  const spotOf = async (selector) => {
    const { x, y, width, height } = await player.find(selector).first().boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const tap = async (target) => {
    await touchscreen.tap(...(typeof target === "string" ? await spotOf(target) : target));
    await clock.runFor(20);
  };
  const sees = (selector) => expect.poll(() => clock.runFor(20).then(() => player.has(selector))).toBe(true);
  return { player, sent, spotOf, tap, sees, look: () => clock.runFor(PAUSE_MS) };
}

test("a press that was on its way when the spot changed does nothing, and others count at once", async ({
  open,
  serve,
}) => {
  const game = await Stage.create((await serve({ set: GENEROUS_SET })).url);
  await game.playUntil(asked("red", "place"));
  const { player, sent, spotOf, tap, sees, look } = await hasty(open, game.seatLink("red"), SMALL_SCREENS["375×553"]);

  // A sheet's × lies over an area.
  await tap("[data-choice^=complete_order]");
  await look();
  const cross = await spotOf(".dialog-head button");
  await tap(cross);
  const beneath = await player.page.evaluate((spot) => document.elementFromPoint(...spot).closest(".area"), cross);
  expect(beneath).not.toBeNull();
  await tap(cross);
  expect(sent).toEqual([]);

  // What my own press has brought is mine to press at once.
  await tap('[data-choice="place:fishery"]');
  await sees("[data-choice^=take_bonus]");
  await tap(".pass");
  await sees("[data-choice^=build]");
  expect(sent.splice(0)).toEqual(["place", "pass"]);

  // The rival's turn ends as I reach for an area, to read it.
  const reachFor = async (selector, arrival) => {
    await sees(`.table[data-seq="${game.seq}"]`);
    await look();
    const spot = await spotOf(selector);
    await game.play({ type: "end_turn" });
    await sees(arrival);
    await tap(arrival.includes("upgrade") ? arrival : spot);
    expect(await player.has("dialog")).toBe(false);
    expect(sent).toEqual([]);
  };
  await game.playUntil(asked("blue", "finish"), idle);
  await reachFor("[data-spot=port]", '[data-choice="place:port"]');
  await game.playUntil((state) => state.turn === 8 && asked("blue", "finish")(state), idle);
  await reachFor("[data-spot=bank]", '[data-choice="upgrade:1"]');

  await look();
  await tap('[data-choice="upgrade:1"]');
  await expect(player.find("dialog")).toContainText("Its power rises from 5 to 6, for ¥0.");
  expect(sent).toEqual([]);
});

test("a key on its way, or a button held down, as my turn comes places no card", async ({ open, serve }) => {
  const game = await Stage.create((await serve({ set: GENEROUS_SET })).url);
  await game.playUntil(asked("red", "place"));
  const { player, sent, spotOf, sees, look } = await hasty(open, game.seatLink("red"), LAPTOP);
  const { mouse, keyboard } = player.page;
  const awaitTurn = async (meanwhile) => {
    await game.playUntil(asked("blue", "finish"), idle);
    await sees(`.table[data-seq="${game.seq}"]`);
    await meanwhile();
    await game.play({ type: "end_turn" });
    await sees('[data-choice="place:customs"]');
  };
  await awaitTurn(() => player.find("[data-spot=customs] .area-face").focus());
  await keyboard.press("Enter");
  await awaitTurn(async () => {
    await mouse.move(...(await spotOf("[data-spot=customs]")));
    await mouse.down();
  });
  await look();
  await mouse.up();
  await look();
  expect(sent).toEqual([]);
  await keyboard.press("Enter");
  await expect.poll(() => sent).toEqual(["place"]);
});

test("on a phone, Skip ahead lies where nothing will make a move", async ({ open, server }) => {
  const player = await sitDown(open, server, { prepare: (page) => page.clock.install() });
  const boxesOf = async (selector) => {
    const boxes = [];
    for (const screen of ["375×553", "740×360"]) {
      await player.page.setViewportSize(SMALL_SCREENS[screen].viewport);
      await expect.poll(() => player.page.clock.runFor(20).then(() => player.has(".phone"))).toBe(true);
      boxes.push(await player.find(selector).boundingBox());
    }
    return boxes;
  };
  await anyMove(player);
  await awaitMove(player);
  await player.stopClock();
  const harmless = await boxesOf(".ask-hint");
  await player.find("[data-choice]").first().click();
  await expect.poll(() => player.page.clock.runFor(20).then(() => player.has(".skip-ahead"))).toBe(true);
  for (const [index, { x, y, width }] of (await boxesOf(".skip-ahead")).entries()) {
    expect(x + width).toBeLessThan(harmless[index].x + harmless[index].width + 4);
    expect(y).toBeGreaterThan(harmless[index].y - 4);
  }
});

test("what cannot be undone has a padlock, and words only where that is a surprise", async ({ open, serve }) => {
  // The one trade that can be paid for leaves the others to be skipped.
  const set = GENEROUS_SET.replace(/rates = .*\]/, "rates = [{ pay = { tea = 1 }, gain = { yen = 2 } }]").replace(
    /id = "o(\d+)", pay = \{ fish = 1 \}/g,
    'id = "o$1", pay = { fish = 9 }',
  );
  const { red } = await firstTurn({ open, serve }, { set });
  for (const choice of ["place:chinatown", "trade:0"]) await choose(red, choice);
  await expect(red.find(".question")).toContainText(/cannot be undone.*No trade/);
  await expect(red.find("[data-choice^=take_bonus]:has(.lock)")).toHaveCount(
    await red.find("[data-choice^=take_bonus]").count(),
  );
  await expect(red.find(".pass .lock")).toHaveCount(0);
  for (const choice of ["pass:", "pass:"]) await choose(red, choice);
  await expect(red.find(".end .lock")).toBeVisible();
  await expect(red.button("End turn")).toHaveAccessibleDescription("cannot be undone");
  await expect(red.find(".question")).not.toContainText("undone");
});

test("Undo keeps the focus, so that Enter goes on undoing", async ({ open, serve }) => {
  const { red } = await firstTurn({ open, serve }, { input: "keyboard" });
  for (const choice of ["place:bank", "pass:"]) await choose(red, choice);
  await red.press(red.button("Undo"));
  await expect(red.find(".question")).toContainText("Take a bonus card");
  await red.page.keyboard.press("Enter");
  await expect(red.find(".question")).toContainText("Place your");
  await expect(red.button("Undo")).toBeFocused();
});

test("the arrow keys reach my orders and the offerings", async ({ open, serve }) => {
  const { red } = await firstTurn({ open, serve }, { input: "keyboard" });
  const walk = async (selector) => {
    for (let keys = 0; keys < 30 && !(await red.find(`${selector}:focus`).count()); keys++)
      await red.page.keyboard.press("ArrowRight");
    await expect(red.find(`${selector}:focus`)).toHaveCount(1);
  };
  await walk("[data-choice^=complete_order]");
  await choose(red, "place:church");
  await red.press("[data-choice^=take_church_card]");
  await red.waitFor(".offering");
  await walk(".offering .tile[aria-pressed=false]");
});

test("the rules and the other language look busy while they are fetched", async ({ open, serve }) => {
  const { red } = await firstTurn({ open, serve });
  await red.page.route(/rules\.js|\/ja\//, () => {});
  for (const name of ["Rules", "日本語"]) {
    await red.press(red.button(name));
    await expect(red.button(name)).toHaveAttribute("aria-busy", "true");
  }
});

test("quick presses on a trade all count, and one that waits looks so", async ({ open, serve }) => {
  let held = null;
  const prepare = (page) =>
    page.routeWebSocket(/ws$/, (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((text) => (held ? held.push(() => server.send(text)) : server.send(text)));
    });
  const set = GENEROUS_SET.replace("trades = [2]", "trades = [5]").replace(
    "pay = { yen = 1 }, gain = { fish",
    "pay = { yen = 1 }, gain = { yen = 1, fish",
  );
  const { red } = await firstTurn({ open, serve }, { prepare, set });
  await choose(red, "place:chinatown");
  await red.settle();
  held = [];
  const trade = red.find('[data-choice="trade:1"]');
  await trade.click({ clickCount: 3 });
  await expect(trade).toHaveAttribute("aria-busy", "true");
  await expect(red.page.getByText("Waiting for the server")).toBeVisible();
  for (const send of held.splice(0)) send();
  held = null;
  await trade.click();
  await expect(red.find('[data-stock="red fish"] b')).toHaveText("5");
});

test("a switch stays on while a technology is used, and the last turn asks about one", async ({ open, serve }) => {
  const { game, red } = await firstTurn({ open, serve });
  const isExchange = ({ type, card }) => type === "take_technology" && /^t(2|4|6|8|10|12|14|16|18)$/.test(card);
  const research = (state) =>
    state.legal.find(({ type, area, boost }) => type === "place" && area === "laboratory" && !boost) ??
    (state.active === "red" ? state.legal.find(isExchange) : undefined) ??
    idle(state);
  const canUse = (step) => (state) =>
    asked("red", step)(state) && state.legal.some(({ type }) => type === "use_technology");
  await game.playUntil(canUse("place"), research);
  await red.waitFor(`.table[data-seq="${game.seq}"][aria-busy=false]`);
  await toggle(red, "boost");
  await choose(red, await red.find("[data-choice^=use_technology]").first().getAttribute("data-choice"));
  await awaitMove(red);
  await expect(red.button("Boost")).toHaveAttribute("aria-pressed", "true");

  await game.playUntil((state) => state.round === 4 && state.turn === 8 && canUse("finish")(state), idle);
  await red.waitFor(`.table[data-seq="${game.seq}"][aria-busy=false]`);
  await red.press(red.button("End turn"));
  await expect(red.find("dialog")).toContainText("You can still use a technology.");
});

test("a card is read before it is taken, by touch and by mouse", async ({ open, serve }) => {
  const { game, red } = await firstTurn({ open, serve });
  const phone = await open(game.seatLink("red"), SMALL_SCREENS["375×553"]);
  await choose(red, "place:laboratory");
  const seq = await red.seq();
  await red.press(".technologies .holder > .tool");
  await phone.press("[data-choice^=take_technology]");
  for (const player of [red, phone]) await expect(player.find("dialog")).toContainText("Price now: free");
  expect(await red.seq()).toBe(seq);
  await phone.press(phone.button("Take it"));
  await expect(red.find(".mat.red .technology")).toHaveCount(1);
  await expect(red.button("Take it")).toHaveCount(0);
});

test("an exchange with options asks which", async ({ open, serve }) => {
  const options =
    "options = [{ gain = { tea = 4 } }, { gain = { silk = 4 } }, { pay = { yen = 99 }, gain = { fish = 1 } }]";
  const set = GENEROUS_SET.replace("format = 1", "format = 2").replace(
    /effect = \{ .* \} \}/g,
    `effect = { kind = "exchange", ${options} } }`,
  );
  const { red } = await firstTurn({ open, serve }, { ...SMALL_SCREENS["375×553"], set });
  await choose(red, "place:laboratory");
  await choose(red, await red.find("[data-choice^=take_technology]").first().getAttribute("data-choice"));
  await red.press("[data-choice^=use_technology]");
  await expect(red.find("dialog .buttons :disabled")).toContainText("99");
  await red.press(red.find("[data-confirm]").filter({ hasText: "Silk" }));
  await expect(red.find('[data-stock="red silk"] b')).toHaveText("5");
  await expect(red.find('[data-stock="red tea"] b')).toHaveText("1");
});
