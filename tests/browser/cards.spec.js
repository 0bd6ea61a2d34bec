// Cards and forecasts have a fixed size, and show all of what a set puts on them.
import { expect, test } from "./support/fixtures.js";
import { LAPTOP, PHONE } from "./support/player.js";
import { WORDY_SET } from "./support/sets.js";
import { anyAction, asked, Stage } from "./support/stage.js";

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
  const names = [...document.querySelectorAll(".technologies .card-name")];
  if (!names.length) throw new Error("The market's technologies are not on show");
  return names
    .map((name) => document.createNodeIterator(name, NodeFilter.SHOW_TEXT).nextNode())
    .filter((text) => [...text.data.matchAll(/\w+/g)].some((word) => isBroken(text, word)))
    .map((text) => text.data);
}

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
    await reader.waitFor(".rulebook .technology");
    await expectNothingCut(reader);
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
