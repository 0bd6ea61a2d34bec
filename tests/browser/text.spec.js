// The two languages, and text that people type.
import { readdir, readFile } from "node:fs/promises";
import { expect, test } from "./support/fixtures.js";
import { anyMove, awaitMove, choose, firstTurn, invite, join } from "./support/play.js";
import { Stage } from "./support/stage.js";

const words = async (language, part) => (await import(`../../static/js/text/${language}/${part}.js`)).default;
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

test("both languages have the same texts, with the same blanks", async () => {
  const blanks = (text) => text.length > 0 && [...new Set(text.match(/\{\w+\}/g))].sort();
  const parts = (await readdir("static/js/text/en")).map((name) => name.replace(".js", ""));
  for (const part of parts.filter((part) => part !== "rulebook"))
    expect(mapValues(await words("ja", part), blanks), part).toEqual(mapValues(await words("en", part), blanks));
  const paragraphs = ({ text }) => text.length;
  expect(mapValues(await words("ja", "rulebook"), paragraphs)).toEqual(
    mapValues(await words("en", "rulebook"), paragraphs),
  );
});

test("every error code and every refusal has a text", async () => {
  const types = await readFile("static/protocol.d.ts", "utf8");
  const keys = (type, pattern, prefix) =>
    [...types.match(`export type ${type} =.*`)[0].matchAll(pattern)].map(([, code]) => prefix + code);
  const wanted = [...keys("ErrorCode", /"(\w+)"/g, "error."), ...keys("Refusal", /"code": "(\w+)"/g, "why.")];
  expect(wanted).toEqual(expect.arrayContaining(["error.room_full", "why.occupied"]));
  for (const language of ["en", "ja"])
    expect(Object.keys(await words(language, "common"))).toEqual(expect.arrayContaining(wanted));
});

test("the language follows the browser until it is switched", async ({ open, server }) => {
  const red = await open((await Stage.create(server.url)).seatLink("red"), { locale: "ja-JP" });
  await awaitMove(red);
  await anyMove(red);
  await expect(red.find(".log")).toContainText("注文書");
  await red.press(red.button("English"));
  await expect(red.find(".log")).toContainText("Kept an order");
  await expect(red.page).toHaveTitle("Your turn · Yokohama Duel");
  await red.page.reload();
  await expect(red.find(".question")).toContainText("Your turn");
  await expect(red.find("html")).toHaveAttribute("lang", "en");
});

test("markup in names and chat stays text", async ({ open, server }) => {
  const [name, message] = ["<img src=x>{name}|$&", "<script>alert(1)</script><b>&amp;</b>"];
  const host = await open(server.url);
  const guest = await open(await invite(host, name));
  await expect(guest.find("main h2")).toHaveText(`${name} invites you to a game`);
  await join(guest);
  await host.type(".compose input", message);
  await host.page.keyboard.press("Enter");
  await expect(guest.find(".message p")).toHaveText(message);
  await expect(guest.find(".mat.red h2")).toHaveText(name);
  await expect(guest.find("img, .message b, body script")).toHaveCount(0);
});

test("the Enter that confirms Japanese input sends nothing", async ({ open, server }) => {
  const red = await open((await Stage.create(server.url)).seatLink("red"));
  const field = red.find(".compose input");
  await field.focus();
  const devtools = await red.page.context().newCDPSession(red.page);
  const compose = (text) => devtools.send("Input.imeSetComposition", { text, selectionStart: 2, selectionEnd: 2 });
  const enter = (code) =>
    devtools.send("Input.dispatchKeyEvent", { type: "keyDown", key: "Enter", text: "\r", windowsVirtualKeyCode: code });

  // Chrome reports the key while it is still composing.
  await compose("よこ");
  await enter(13);
  await devtools.send("Input.insertText", { text: "横" });
  // Safari ends the composition first, and reports the key as 229.
  await compose("はま");
  await devtools.send("Input.insertText", { text: "濱" });
  await enter(229);
  await expect(field).toHaveValue("横濱");

  await enter(13);
  await expect(red.find(".message p")).toHaveText(["横濱"]);
});

test("the rules page shows every card of the set that is offered first", async ({ open, server }) => {
  const set = await (await fetch(`${server.url}api/sets/meiji`)).json();
  const reader = await open(`${server.url}rules`);
  const catalogue = reader.find(".rulebook section").last();
  const decks = { order: set.orders, technology: set.technologies, church: set.church_cards, bonus: set.bonuses };
  for (const [kind, cards] of Object.entries(decks))
    await expect(catalogue.locator(`.card.${kind}`)).toHaveCount(cards.length);
  await expect(reader.page.getByRole("heading", { name: "House rulings" })).toBeVisible();
});

test("a full stop stays on the line of its amount, at any width", async ({ open, server }) => {
  const game = await Stage.create(server.url);
  await game.playUntil((state) => state.round === 2);
  const { page } = await open(game.seatLink("red"));
  await page.locator(".log .amount").first().waitFor();
  const drops = await page.locator(".log").evaluate((log) => {
    const texts = document.createTreeWalker(log, NodeFilter.SHOW_TEXT);
    const stops = [];
    while (texts.nextNode()) {
      const { data, previousSibling } = texts.currentNode;
      if (data.startsWith(".") && previousSibling?.matches?.(".amount, .amounts")) stops.push(texts.currentNode);
    }
    const drop = (stop) => {
      const range = new Range();
      range.setStart(stop, 0);
      range.setEnd(stop, 1);
      return range.getBoundingClientRect().top - stop.previousSibling.getBoundingClientRect().top;
    };
    return Array.from({ length: 40 }, (_, step) => {
      log.style.width = `${150 + step * 3}px`;
      return stops.map(drop);
    }).flat();
  });
  expect(drops.length).toBeGreaterThan(0);
  expect(Math.max(...drops)).toBeLessThan(10);
});

/** Runs in the page. Swaps each text node for elements of its own, as Chrome's translation does, and goes on doing so. */
function translate() {
  const sweep = () => {
    const texts = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
    const fresh = [];
    while (texts.nextNode()) if (!texts.currentNode.parentElement.closest("font, svg")) fresh.push(texts.currentNode);
    for (const text of fresh) {
      const [outer, inner] = [document.createElement("font"), document.createElement("font")];
      outer.appendChild(inner).textContent = text.data.toUpperCase();
      text.replaceWith(outer);
    }
  };
  new MutationObserver(sweep).observe(document.body, { childList: true, subtree: true });
  sweep();
}

test("a page that the browser translates stays translated, and true", async ({ open, serve }) => {
  const { game, red } = await firstTurn({ open, serve });
  await red.page.evaluate(translate);
  for (const choice of ["place:bank", "pass:", "build:shop"]) await choose(red, choice);
  await expect(red.find("[data-spot=bank] .area-name")).toHaveText("BANK");

  const plain = await open(game.seatLink("red"));
  await awaitMove(plain);
  const words = async (player) => (await player.find(".table").textContent()).toUpperCase();
  // Only the page that made the move shows the parts of its score, for a moment, and the other's log tells them late.
  await expect(async () => expect(await words(red)).toBe(await words(plain))).toPass();
});
