// A card set for each room: choosing one, sharing one, and seeing it before joining.
import { expect, test } from "./support/fixtures.js";
import { invite, join } from "./support/play.js";
import { PHONE } from "./support/player.js";
import { frugalSet, GENEROUS_SET } from "./support/sets.js";
import { outOfSight } from "./support/sight.js";
import { asked, post, Stage } from "./support/stage.js";

const MARKUP = "<img src=x>{name}|$&</b>";
/** Unbroken, and with accents stacked a page high. */
const unruly = (length) => `${MARKUP}\u202e${"\u0301".repeat(20)}`.padEnd(length, "W");

async function uploadUnruly({ url }) {
  const set = await (await fetch(`${url}api/sets/meiji`)).json();
  set.name = unruly(64);
  for (const card of set.technologies) card.name = unruly(64);
  for (const deck of [set.orders, set.technologies, set.power_cards]) deck[0].text = unruly(200);
  const response = await fetch(`${url}api/sets`, { method: "POST", body: JSON.stringify(set) });
  expect(response.status).toBe(201);
  return { id: (await response.json()).set, set };
}

/** The set's texts that are neither cut off at the edge of what holds them nor inside it. */
function spills() {
  const texts = [...document.querySelectorAll("bdi")].filter((text) => text.textContent.includes("<img"));
  const isClipped = (element) =>
    element && (getComputedStyle(element).overflow !== "visible" || isClipped(within(element)));
  const within = (element) => !element.matches(".card, .printed, .set-note, h1, label") && element.parentElement;
  const { scrollWidth, clientWidth } = document.querySelector(".dialog-body") ?? document.documentElement;
  const loose = texts.filter((text) => !isClipped(text)).map((text) => text.parentElement.className);
  return {
    hasTexts: texts.length > 0,
    loose,
    sideways: scrollWidth - clientWidth,
    images: document.querySelectorAll("[src=x]").length,
  };
}

const expectContained = async ({ page }) =>
  expect(await page.evaluate(spills)).toEqual({ hasTexts: true, loose: [], sideways: 0, images: 0 });

test("the page plays Meiji unless another set is chosen, or the host gave one", async ({ open, server, serve }) => {
  const host = await open(server.url);
  await invite(host);
  await expect(host.find(".set-note")).toContainText("Meiji");
  await host.page.goto(server.url);
  await host.press("summary");
  await host.press(host.page.getByRole("radio", { name: "Standard" }));
  await invite(host);
  await expect(host.find(".set-note")).toContainText(/Standard.*not the printed ones/);

  await host.page.goto((await serve({ set: GENEROUS_SET })).url);
  await invite(host);
  await expect(host.find(".set-note")).toContainText("Generous");
});

test("a shared set is read and played, and its text stays text and in its place", async ({ open, server }) => {
  const { id, set } = await uploadUnruly(server);
  const host = await open(`${server.url}sets/${id}`, PHONE);
  await expect(host.find(".card.technology")).toHaveCount(set.technologies.length);
  await expectContained(host);
  await host.press(host.button("Play with this set"));
  await host.waitFor(".set-note");
  await host.press("summary");
  await expectContained(host);

  const guest = await open(await invite(host), PHONE);
  await expect(guest.find(".set-note")).toContainText(MARKUP);
  await guest.press(guest.button("See the cards"));
  await expect(guest.find("dialog .card.order")).toHaveCount(set.orders.length);
  await expect(guest.find("dialog .printed").first()).toContainText(MARKUP);
  await expectContained(guest);
  await guest.press(guest.button("Close"));
  await join(guest);
  await guest.press("[data-tab=market]");
  await guest.waitFor(".card.technology");
  await expectContained(guest);
});

/** The standard set under another name, with its first order worth so many points. */
async function myBox({ url }, points) {
  const set = await (await fetch(`${url}api/sets/standard`)).json();
  set.name = { en: "My Box" };
  set.orders[0].points = points;
  return set;
}

const firstOrderPoints = async ({ url }, link) =>
  (await (await fetch(`${url}api/rooms/${link.match(/\/r\/(\w+)/)[1]}/set`)).json()).orders[0].points;

test("a correction reaches the next game and the rematch, whose cards the rival reads first", async ({
  open,
  server,
}) => {
  const { set } = await post(`${server.url}api/sets`, await myBox(server, 11));
  const game = await Stage.create(server.url, undefined, { set });
  await game.resign("blue");
  const red = await open(`${server.url}sets/${set}`);
  await red.press(red.button("Play with this set"));
  await expect(red.find(".set-note")).toContainText(`From link ${set.slice(0, 6)}`);

  const editor = await red.openTab(`${server.url}editor?from=${set}`);
  await editor.type('[data-path="name.en"]', "My Box");
  await editor.type('[data-path="orders[0].points"]', "12");
  await editor.press(editor.button("Share"));
  await expect(red.find(".set-note")).toContainText("Your version 1");
  await editor.press(editor.button("Close"));
  await editor.type('[data-path="orders[0].points"]', "13");
  await red.press(red.button("Use the draft"));
  await expect(red.find(".set-note")).toContainText("Your version 2");
  await expect(editor.find(".backup")).toHaveText("Sent to the server just now.");
  // Going back to what version 1 had is a correction too.
  await editor.page.keyboard.press("Control+z");
  await expect(red.button("Use the draft")).toBeVisible();
  const laptop = red.page.viewportSize();
  await red.page.setViewportSize({ width: 375, height: 553 });
  await expect.poll(() => outOfSight(red, ".set-note", ".start .button.large")).toEqual([]);
  await red.page.setViewportSize(laptop);
  await expect(red.find(".set-options label")).toHaveText([
    /^Meiji/,
    /^Standard/,
    /^My BoxYour version 2/,
    /^My BoxYour version 1/,
  ]);
  expect(await firstOrderPoints(server, await invite(red))).toBe(13);

  await red.page.goto(game.seatLink("red"));
  await red.press(red.button("Rematch"));
  await red.waitFor(".changes");
  await red.settle();
  // Home lies under it.
  await red.button("Offer the rematch").dblclick();
  const blue = await open(game.seatLink("blue"), PHONE);
  await expect(blue.button("See the cards")).toBeVisible();
  await expect(blue.button("Accept the rematch")).toHaveCount(0);
  await blue.press(blue.button("See the cards"));
  await expect(blue.find(".changes .reward > .amount")).toHaveText(["Points11", "Points13"]);

  // The offer changes while it is being read.
  await red.press(red.button("Withdraw the offer"));
  await red.press(red.button("Rematch with other cards"));
  await red.press(red.page.getByRole("radio", { name: "version 1" }));
  await red.press(red.button("Offer the rematch"));
  await expect(blue.find(".prompt")).toContainText("offers a rematch with other cards");
  await expect(blue.find(".set-answers")).toHaveText("These cards are no longer on offer.");
  await blue.press(blue.button("Close"));
  await blue.press(blue.button("See the cards"));
  await blue.press(blue.button("Accept the rematch"));
  await expect(red.page).not.toHaveURL(game.link);
  expect(await firstOrderPoints(server, red.page.url())).toBe(12);
});

test("a set's page has its orders in columns, and words for cards that do nothing", async ({ open, server }) => {
  const set = await myBox(server, 4);
  set.technologies[0] = { id: "technology-07", industry: 1, effect: { kind: "power", areas: [] } };
  set.technologies[1] = { ...set.technologies[0], id: "borrowed-technology-01" };
  const reader = await open(`${server.url}sets/${(await post(`${server.url}api/sets`, set)).set}`, PHONE);
  await expect(reader.find(".reading").first()).toContainText(/Technology 7.*This card has no effect\./);
  await expect(reader.find("main")).not.toContainText("technology-");
  const lefts = await reader.find(".card.order").evaluateAll((cards) => cards.map((card) => card.offsetLeft));
  expect(new Set(lefts).size).toBe(3);
});

test("a card with options asks which, and offers only those that can be paid", async ({ open, serve }) => {
  const options = "[{ gain = { tea = 1 } }, { pay = { yen = 9 }, points = 9 }, { pay = { yen = 2 }, points = 4 }]";
  const server = await serve({ set: frugalSet(2, `effect = { kind = "exchange", options = ${options} }`) });
  const game = await Stage.create(server.url);
  const [card] = (await game.playUntil(asked("red", "place"))).technologies;
  await game.play({ type: "place", area: "laboratory", boost: false }, { type: "take_technology", card });
  const red = await open(game.seatLink("red"));
  await red.press(`[data-choice="use_technology:${card}"]`);
  await expect(red.find("dialog [data-confirm]")).toHaveCount(2);
  await red.press("dialog [data-confirm]");
  await expect(red.find(".log")).toContainText("Used Crane, paying Yen2, gaining Points4.");
});
