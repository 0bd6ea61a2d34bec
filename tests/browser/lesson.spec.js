// The lesson: its length, its ways in and out, and what a learner may do instead of what is asked.
import { expect, test } from "./support/fixtures.js";
import { choose, join } from "./support/play.js";
import { SMALL_SCREENS } from "./support/player.js";
import { outOfSight } from "./support/sight.js";
import { post, Stage } from "./support/stage.js";

const [PRESS, TEXT, DONE] = ["press", "text", "done"].map((mark) => `[data-lesson=${mark}]`);
const CLOCK = { seconds: 300, increment: 20 };

/** Presses what is marked, to the end. Returns all that was said. */
async function follow(learner) {
  const said = new Set();
  for (let presses = 0; presses <= 60; presses++) {
    await learner.drawn();
    await learner.waitFor(`${PRESS}, ${DONE}`);
    const text = await learner.find(TEXT).innerText();
    said.add(text);
    if (await learner.has(DONE)) return [...said].join("\n");
    if (!(await learner.has("dialog"))) expect(await outOfSight(learner, "[data-lesson]"), text).toEqual([]);
    await learner.pressQuickly(PRESS);
  }
  throw new Error("The lesson takes more than 60 presses");
}

/** As the language's own dictionary divides them, so that in Japanese each particle is one. */
const countWords = (text, language) =>
  [...new Intl.Segmenter(language, { granularity: "word" }).segment(text)].filter((part) => part.isWordLike).length;

const at = (step) => ({
  prepare: (page) => page.addInitScript((place) => (localStorage["yokohama:lesson"] ??= place), JSON.stringify(step)),
});

test("on a phone, in Japanese, an invited guest learns while the host waits, and then joins", async ({
  open,
  server,
}) => {
  const { room, token } = await post(`${server.url}api/rooms`, { name: "Aki", clock: CLOCK });
  const host = await open(`${server.url}r/${room}#seat=${token}`);
  const guest = await open(`${server.url}r/${room}`, { ...SMALL_SCREENS["375×553"], locale: "ja" });
  await expect(host.find(".waiting")).toContainText("has opened the link");
  expect(await outOfSight(guest, ".lesson-offer", ".start .primary")).toEqual([]);
  await guest.press(".lesson-offer a");
  await expect(host.find(".waiting")).toContainText("learning to play");

  const said = await follow(guest);
  expect(countWords(said, "ja")).toBeLessThanOrEqual(650);
  const { round, room: info } = await (await fetch(`${server.url}api/rooms/${room}`)).json();
  expect([round, info.clock.running]).toEqual([null, null]);

  await guest.page.setViewportSize(SMALL_SCREENS["740×360"].viewport);
  expect(await outOfSight(guest, `${DONE} button`)).toEqual([]);
  await expect(guest.find(`${DONE} button`)).toHaveText("Akiさんとの対戦へ");
  await guest.press(`${DONE} button`);
  await guest.waitFor(".start");
  await expect(guest.find(".lesson-offer")).toHaveCount(0);
  await join(guest);
});

test("on a laptop, in English, the lesson is short and leaves no game behind", async ({ open, server }) => {
  const learner = await open(server.url);
  await learner.press(".lesson-offer a");
  await learner.waitFor(TEXT);
  const said = await follow(learner);
  expect(countWords(said, "en")).toBeLessThanOrEqual(650);
  await learner.press(learner.button("Play a real game"));
  await learner.waitFor(".start");
  await expect(learner.find(".lesson-offer, .games")).toHaveCount(0);
});

test("the offer is declined for good, and the rules lead to the lesson, which tells of a running clock", async ({
  open,
  server,
}) => {
  const player = await open(server.url);
  await player.press(player.button("No lesson, thank you"));
  await player.page.reload();
  await player.waitFor(".start");
  await expect(player.find(".lesson-offer")).toHaveCount(0);

  const game = await Stage.create(server.url, undefined, { clock: CLOCK });
  await player.page.goto(game.seatLink("red"));
  await player.press(player.button("Rules"));
  await player.press(".lesson-offer a");
  await expect(player.find(".notice")).toContainText("Your clock is running");
  await player.press(player.button("Back to your game"));
  await expect(player.page).toHaveURL(game.link);
});

test("a wrong press changes nothing, Undo goes back, and a reload stays", async ({ open, server }) => {
  const learner = await open(`${server.url}learn`, at({ step: 2, actions: [] }));
  await learner.pressQuickly('[data-choice="place:bank"]');
  await expect(learner.find(".toast")).toContainText("follow the dashed mark");
  await expect(learner.find(TEXT)).toContainText("lacks tea");
  await choose(learner, "place:tea_plantation");
  await learner.page.reload();
  await expect(learner.find(TEXT)).toContainText("Complete the order");
  await learner.pressQuickly(".undo");
  await expect(learner.find(TEXT)).toContainText("lacks tea");
});

test("on a phone, a majority that is lost under a round's banner is told once that has gone", async ({
  open,
  server,
}) => {
  const atUpgrade = at({ step: 15, actions: [] });
  const prepare = (page) => Promise.all([atUpgrade.prepare(page), page.clock.install()]);
  const learner = await open(`${server.url}learn`, { ...SMALL_SCREENS["740×360"], prepare });
  await learner.pressQuickly(".advice > .term");
  await expect(learner.find(".bubble")).toContainText("Padlock");
  await learner.pressQuickly(".cover");
  await learner.pressQuickly(PRESS);
  await learner.waitFor("[data-confirm]");
  await learner.stopClock();
  const { clock } = learner.page;
  await learner.find("[data-confirm]").tap({ force: true });
  await expect.poll(() => clock.runFor(20).then(() => learner.has(".round-banner"))).toBe(true);
  await clock.runFor(5500);
  await expect(learner.find(".round-banner")).toHaveCount(0);
  await expect(learner.find(".score-slip")).toContainText("−6Most orders");
});

test("by keyboard, the focus comes to the marked move, unless that cannot be undone", async ({ open, server }) => {
  const learner = await open(`${server.url}learn`, { ...at({ step: 4, actions: [] }), input: "keyboard" });
  await learner.press(PRESS);
  await expect(learner.find('[data-choice="place:laboratory"]')).toBeFocused();
  for (const choice of ["place:laboratory", "take_technology:fish-market"]) await choose(learner, choice);
  await expect(learner.find("#question")).toBeFocused();
});

test("the last turn may be lost, tried again, and won in the learner's own way", async ({ open, server }) => {
  const { steps } = await post(`${server.url}api/lesson`, { step: 0, actions: [] });
  const learner = await open(`${server.url}learn`, at({ step: steps - 1, actions: [] }));
  for (const choice of ["place:silk_mill", "pass:", "end_turn:"]) await choose(learner, choice);
  await expect(learner.find(TEXT)).toContainText("not quite");
  await learner.pressQuickly(PRESS);
  await learner.waitFor('[data-choice="place:laboratory"]');
  for (const choice of ["place:laboratory", "take_technology:marine-insurance"]) await choose(learner, choice);
  await expect(learner.find(TEXT)).toContainText("choices that are left");
  await choose(learner, "pass:");
  await expect(learner.find(TEXT)).toContainText("End your turn to win");
  await learner.pressQuickly('[data-choice="end_turn:"]');
  // A third technology has brought an agent, which goes unused.
  await learner.pressQuickly("[data-confirm]");
  await expect(learner.find(DONE)).toContainText("You win");
});
