// What the table says about its own tokens, marks and terms, and about the score.
import { readFile } from "node:fs/promises";
import { expect, test } from "./support/fixtures.js";
import { awaitMove, firstTurn, idle } from "./support/play.js";
import { SMALL_SCREENS } from "./support/player.js";
import { asked } from "./support/stage.js";

const PHONE = SMALL_SCREENS["375×553"];

const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });
const completes = (state) => state.legal.find(({ type }) => type === "complete_order") ?? idle(state);

/** Runs in the page. A slip soon goes, so each is noted as it comes. */
function noteSlips() {
  window.slips = new Set();
  new MutationObserver(() => {
    for (const slip of document.querySelectorAll(".score-slip")) window.slips.add(slip.textContent);
  }).observe(document.body, { subtree: true, childList: true });
}

test("the rulebook has every kind of technology that the engine has", async () => {
  const [effects] = (await readFile("static/protocol.d.ts", "utf8")).match(/export type Effect =.*/);
  const kinds = [...effects.matchAll(/"kind": "(\w+)"/g)].map(([, kind]) => kind);
  expect(kinds).toContain("top_up");
  for (const language of ["en", "ja"]) {
    const { default: book } = await import(`../../static/js/text/${language}/rulebook.js`);
    expect(Object.keys(book.technologies.kinds)).toEqual(kinds);
  }
});

test("a tapped token or term explains itself with the set's figures, and is never a move", async ({ open, serve }) => {
  const { game, red } = await firstTurn({ open, serve }, PHONE);
  const bubble = red.find(".bubble");
  await red.press("[data-stock='red imports']");
  await expect(bubble).toContainText(/Imports.*4 once cleared at Customs, which clears 2 a visit/);
  const token = await red.find("[data-stock='red yen']").boundingBox();
  expect((await bubble.boundingBox()).y).toBeGreaterThan(token.y + token.height);
  await red.pressAt(middleOf(token));
  await expect(bubble).toContainText("the Bank gives ¥3,");

  const bank = middleOf(await red.find("[data-choice='place:bank']").boundingBox());
  await red.pressAt(bank);
  await expect(bubble).toHaveCount(0);
  await red.settle();
  await red.press(".question [data-term=power_card]");
  await expect(bubble).toContainText("blocks the area");
  await red.page.goBack();
  await expect(bubble).toHaveCount(0);
  expect((await game.playUntil(() => true)).step.type).toBe("place");

  await red.press("[data-tab=tracks]");
  await red.press("[data-about=laboratory]");
  const marks = red.find(".marks li");
  await expect(marks).toContainText([/^Power5/, /^5 in reach.*technologies on offer/, /Bonus card/, /Building/]);
  await expect(marks).toHaveCount(4);
  await red.page.keyboard.press("Escape");
  await red.press("[data-about=port]");
  await expect(marks.filter({ hasText: "Padlock" })).toContainText("Undo cannot take back");
});

test("by keyboard, a row is one stop, whose every part has a sentence", async ({ open, serve }) => {
  const { red } = await firstTurn({ open, serve });
  const bubble = red.find(".bubble");
  for (const [row, parts] of Object.entries({ stock: 8, hand: 1, reserves: 3, progress: 6 })) {
    const button = red.find(`.mat.blue .${row}`);
    await button.focus();
    await red.settle();
    await red.page.keyboard.press("Enter");
    const said = new Set();
    for (let count = 1; count <= parts; count++) {
      await red.drawn();
      said.add(await bubble.textContent());
      await red.page.keyboard.press("ArrowRight");
    }
    expect(said.size, row).toBe(parts);
    expect([...said].join()).not.toMatch(/undefined|NaN|[{}]/);
    await red.page.keyboard.press("Escape");
    await expect(bubble).toHaveCount(0);
    await expect(button).toBeFocused();
  }
});

test("the score says why it moved: at once, after an undo, after a reload and in the replay", async ({
  open,
  serve,
}) => {
  const { game, red } = await firstTurn({ open, serve }, PHONE);
  const order = completes(await game.playUntil(() => true));
  await red.page.evaluate(noteSlips);
  await game.play(order);
  await expect(red.find(".totals .crowns")).toHaveCount(1);
  await red.press(".undo");
  await expect(red.find(".totals .crowns")).toHaveCount(0);
  expect(await red.page.evaluate(() => [...window.slips])).toEqual([
    "Points+6Most ordersPoints+2Orders",
    "Points−6Most ordersPoints−2Orders",
  ]);

  await game.play(order);
  await game.playUntil(asked("blue", "place"), idle);
  await game.playUntil(asked("red", "place"), completes);
  const lost = "Aki’s score 11 → 5: Most orders Points−6 (lead lost).";
  await expect(red.find(".recap")).toContainText(lost);
  await red.page.reload();
  await awaitMove(red);
  await expect(red.find(".recap")).toContainText(lost);
  await red.press(".totals");
  await expect(red.find("dialog")).toContainText("Ben leads 2 to 1, and Aki needs 2 more to overtake.");
  await expect(red.find("dialog td.blue .provisional").first()).toHaveText("6");

  await game.resign("red");
  const visitor = await open(`${game.link}#at=${game.seq}`);
  await expect(visitor.find(".scored")).toHaveText([
    "Score 2 → 11: Most orders Points+6 (for now), Orders Points+2, Goods Points+1.",
    /^Score 3 → \d+: Most orders Points\+6 \(for now\), Orders Points\+4/,
    lost,
  ]);
});
