// A card set for each room: choosing one, sharing one, and seeing it before joining.
import { expect, test } from "./support/fixtures.js";
import { invite, join } from "./support/play.js";
import { PHONE } from "./support/player.js";
import { frugalSet, GENEROUS_SET } from "./support/sets.js";
import { asked, Stage } from "./support/stage.js";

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
  await expect(host.find(".set-note")).toContainText("Standard");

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
  await guest.press("[data-tab=technologies]");
  await guest.waitFor(".card.technology");
  await expectContained(guest);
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
