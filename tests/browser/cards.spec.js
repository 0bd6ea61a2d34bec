// Cards and forecasts can be read, and show all of what a set puts on them.
import { expect, test } from "./support/fixtures.js";
import { awaitMove, firstTurn, idle } from "./support/play.js";
import { LAPTOP, PHONE, SMALL_SCREENS } from "./support/player.js";
import { WORDY_SET } from "./support/sets.js";
import { outOfSight, smallFigures } from "./support/sight.js";
import { anyAction, asked, post, Stage } from "./support/stage.js";

/** For each icon and number, whether any of it lies outside its line or its card. */
function measure() {
  const isOutside = (part, box) => {
    const [inner, outer] = [part, box].map((element) => element.getBoundingClientRect());
    const across = Math.max(outer.left - inner.left, inner.right - outer.right);
    return Math.max(across, outer.top - inner.top, inner.bottom - outer.bottom) > 1;
  };
  const parts = [...document.querySelectorAll(":is(.card, .outlook) :is(.icon, .scene, b)")];
  return parts
    .filter((part) => part.checkVisibility())
    .map((part) => {
      const face = part.closest(".card, .outlook");
      const line = part.closest(".line, .formula, .reward, .yield") ?? face;
      return { box: `${face.className}: ${line.textContent}`, isCut: isOutside(part, line) || isOutside(part, face) };
    });
}

async function expectNothingCut({ page }) {
  const cut = async () => new Set((await page.evaluate(measure)).filter(({ isCut }) => isCut).map(({ box }) => box));
  expect((await page.evaluate(measure)).length).toBeGreaterThan(20);
  await expect.poll(cut).toEqual(new Set());
}

/** How many of the players' cards lie under another. */
function coveredCards() {
  const cards = [...document.querySelectorAll(".holdings .card")].map((card) => card.getBoundingClientRect());
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  if (cards.length < 2) throw new Error("There are too few cards for one to cover another");
  return cards.filter((card, index) => cards.slice(index + 1).some((later) => overlap(card, later))).length;
}

/** The names in the market that have a line break inside a Latin word. */
function brokenNames() {
  const isBroken = (text, { index, 0: word }) => {
    const range = new Range();
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    return range.getClientRects().length > 1;
  };
  const names = [...document.querySelectorAll(".technologies .card bdi")];
  if (!names.length) throw new Error("The market's technologies are not on show");
  return names
    .map((name) => document.createNodeIterator(name, NodeFilter.SHOW_TEXT).nextNode())
    .filter((text) => [...text.data.matchAll(/\w+/g)].some((word) => isBroken(text, word)))
    .map((text) => text.data);
}

/** For each of these cards, the id of the drawing that its picture shows, or null. */
const picturesOf = (player, cards) =>
  player
    .find(cards)
    .evaluateAll((all) =>
      all.map((card) => document.querySelector(card.querySelector(".picture use")?.href.baseVal)?.id ?? null),
    );

/** Red collects technologies. */
function research(state) {
  const isResearch = ({ type, area }) => type === "take_technology" || (type === "place" && area === "laboratory");
  return (state.active === "red" && state.legal.find(isResearch)) || anyAction(state);
}

for (const [device, options] of Object.entries({ laptop: LAPTOP, phone: { ...PHONE, locale: "ja-JP" } })) {
  test(`nothing is cut off a card of a built-in set, on a ${device}`, async ({ open, server }) => {
    const reader = await open(`${server.url}sets/standard`, options);
    await reader.waitFor(".rulebook .technology");
    await expectNothingCut(reader);
    await reader.page.goto(`${server.url}sets/meiji`);
    await reader.waitFor(".rulebook .technology .picture");
    await expectNothingCut(reader);
    const pictures = await picturesOf(reader, ".technology");
    expect(pictures, "each of Meiji's technologies has a picture").not.toContain(null);
    expect(new Set(pictures).size, "of its own").toBe(pictures.length);
  });

  test(`nothing is cut off the cards and forecasts of a wordy set, on a ${device}`, async ({ open, serve }) => {
    const game = await Stage.create((await serve({ set: WORDY_SET })).url);
    await game.playUntil((state) => state.round === 3 && asked("red", "place")(state), research);
    const red = await open(game.seatLink("red"), options);
    await red.waitFor(".yield");
    await expectNothingCut(red);
    for (const tab of device === "phone" ? ["market", "mine"] : []) {
      await red.press(`[data-tab=${tab}]`);
      await red.waitFor(`[data-tab=${tab}][aria-pressed=true]`);
      await expectNothingCut(red);
      if (tab === "market") expect(await red.page.evaluate(brokenNames)).toEqual([]);
    }
    await red.waitFor(".own-technologies .card");
    if (device === "laptop") expect(await red.page.evaluate(brokenNames)).toEqual([]);
    expect(await red.page.evaluate(coveredCards)).toBe(0);
  });
}

/** Meiji after `change`, on this server. Returns the set's id. */
async function meijiWith({ url }, change) {
  const set = await (await fetch(`${url}api/sets/meiji`)).json();
  change(set, (id) => set.technologies.find((card) => card.id === id));
  return (await post(`${url}api/sets`, set)).set;
}

test("a picture goes with a card's name, and a set is read without the pictures", async ({ open, server }) => {
  const set = await meijiWith(server, (_, card) => {
    card("railway").name.en = "Steel Mill";
    card("rickshaw").id = "borrowed-technology-1";
  });
  const reader = await open(`${server.url}sets/${set}`);
  await reader.waitFor(".picture");
  expect(await picturesOf(reader, ".rulebook .technology:has-text('Steel Mill')")).toEqual([null]);
  expect(await picturesOf(reader, ".rulebook .technology:has-text('Rickshaw')")).toEqual(["picture-rickshaw"]);

  await reader.page.route(/technologies\.svg/, (route) => route.abort());
  await Promise.all([reader.page.waitForEvent("console"), reader.page.reload()]);
  await expect(reader.find(".rulebook .technology:not(.pictured)")).toHaveCount(38);
  reader.forgive(/ERR_FAILED/);
});

/** Red is to place, with six orders and five technologies, of which one at least can be used. */
async function fullMat(server) {
  const kinds = ["general-store", "beef-hotpot", "tea-firing-house", "tile-works"];
  const set = await meijiWith(server, (set, card) => {
    const copies = (id) => Array.from({ length: 5 }, (_, copy) => ({ ...card(id), id: `${id}-${copy}`, industry: 1 }));
    Object.assign(set, { technologies: kinds.flatMap(copies), open_areas: ["laboratory", "port"] });
    set.areas.port = { draw: [1], keep: [1] };
  });
  const isUsable = (id) => /store|hotpot/.test(id);
  const lackOf = ({ players: { red } }) => {
    if (red.technologies.length < 5 || !red.technologies.some(isUsable)) return "laboratory";
    return red.orders.length < 6 && "port";
  };
  const collect = (state) => {
    const legal = state.legal.filter(({ type }) => type !== "use_technology");
    const offered = legal.filter(({ type }) => type === "take_technology");
    const wanted = offered.find(({ card }) => isUsable(card)) ?? offered[0];
    const visit = legal.find(({ area }) => area === lackOf(state));
    return (state.active === "red" && (wanted ?? visit)) || idle({ legal });
  };
  const game = await Stage.create(server.url, undefined, { set });
  const actions = [];
  const noted = (state) => actions[actions.push(collect(state)) - 1];
  await game.playUntil((state) => asked("red", "place")(state) && !lackOf(state), noted);
  return { game, lastTaken: actions.findLastIndex(({ type }) => type === "take_technology") };
}

test("six orders and five technologies can be read on every screen", async ({ open, server }) => {
  const { game, lastTaken } = await fullMat(server);
  const red = await open(game.seatLink("red"), { viewport: { width: 1366, height: 650 } });
  await red.waitFor(".mat.red .picture");
  await expectNothingCut(red);
  expect(await red.page.evaluate(smallFigures)).toEqual([]);
  expect(await outOfSight(red, ".mat.red .own-orders .slot", ".mat.red [data-choice]")).toEqual([]);

  const phone = await open(game.seatLink("red"), SMALL_SCREENS["375×553"]);
  await awaitMove(phone);
  expect(await outOfSight(phone, "[data-choice^=use_technology]", ".area")).toEqual([]);
  await expect(phone.find(".tab")).toHaveCount(5);
  await phone.press(phone.button("Market"));
  await expect(phone.find(".technologies .entry").first()).toHaveText(/[a-z]Free at power 1[A-Z].*\.$/);
  await expect(phone.find(".church_cards .entry").first()).toHaveText(/\d points.*Free at power \d/);
  await expect(phone.find(".bonuses .entry").first()).toHaveText(/Power 5\+.+Power 6\+.+Power 7\+.+/);
  expect(await phone.page.evaluate(smallFigures)).toEqual([]);

  await phone.page.setViewportSize(SMALL_SCREENS["1024×700"].viewport);
  await phone.press(".strip.red button.owner");
  await phone.press(".mat.red .own-technologies .slot");
  await phone.press("dialog .dialog-head button");
  await expect(phone.find("dialog")).toHaveCount(0);
  await expect(phone.find(".mat.red"), "closing a card leaves a tablet's mat open").toBeVisible();
  await phone.page.goBack();
  await expect(phone.find(".area")).toHaveCount(10);

  await game.resign("blue");
  await phone.page.setViewportSize(SMALL_SCREENS["375×553"].viewport);
  await phone.page.goto(`${game.link}#at=${lastTaken}`);
  await phone.waitFor(".stepper");
  await phone.page.keyboard.press("ArrowRight");
  await phone.waitFor(".entry.technology");
  await expect.poll(() => outOfSight(phone, ".slot.marked"), "a replay shows the card that was taken").toEqual([]);
});

test("a touch opens an order or a technology before it is played", async ({ open, serve }) => {
  const { game, red } = await firstTurn({ open, serve }, SMALL_SCREENS["375×553"]);
  const canUse = ({ legal }) => legal.some(({ type }) => type === "use_technology");
  const decide = (state) =>
    state.legal.find(({ type, card }) => type === "take_technology" && /^t1?[2468]$/.test(card)) ??
    state.legal.find(({ area }) => area === "laboratory") ??
    idle(state);
  await game.playUntil(
    (state) => asked("red", "place")(state) && canUse(state),
    (state) => (state.active === "red" ? decide(state) : idle(state)),
  );
  for (const [index, type] of ["complete_order", "use_technology"].entries()) {
    await red.waitFor(`.table[data-seq="${game.seq + index}"][aria-busy=false]`);
    await red.press(`[data-choice^=${type}]`);
    await red.waitFor("dialog .reading");
    expect(await red.seq()).toBe(game.seq + index);
    await red.press("[data-confirm]");
  }
  await red.waitFor(`.table[data-seq="${game.seq + 2}"]`);
});
