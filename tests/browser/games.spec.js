// Whole games, from the home page to the result.
import { readFile } from "node:fs/promises";
import { expect, test } from "./support/fixtures.js";
import { anyMove, awaitMove, choices, choose, invite, join, kindOf, playToEnd, toggle } from "./support/play.js";
import { PHONE } from "./support/player.js";
import { GENEROUS_SET } from "./support/sets.js";
import { Seat, Stage } from "./support/stage.js";

/** Each page must show the server's totals, its own first. Returns them. */
async function expectTotals(red, blue) {
  const [url, room] = red.page.url().split(/(?<=\/)r\//);
  const spectator = await new Seat().connect(url, { room });
  spectator.close();
  const { players } = spectator.state;
  const totals = [players.red, players.blue].map(({ score }) => score.total);
  await expect(red.find(".score-sheet tfoot td")).toHaveText(totals.map(String));
  await expect(blue.find(".score-sheet tfoot td")).toHaveText(totals.map(String).reverse());
  return totals;
}

test("two people play a whole game by clicks, with a reload on the way", async ({ open, server }) => {
  const host = await open(server.url, { reducedMotion: "no-preference" });
  const guest = await open(await invite(host));
  await join(guest);

  let hasReloaded = false;
  await playToEnd([host, guest], async (player) => {
    if (player === guest && !hasReloaded && (await guest.seq()) > 20) {
      hasReloaded = true;
      // Animation is dear without a GPU, and has had its run.
      await host.page.emulateMedia({ reducedMotion: "reduce" });
      const log = await guest.find(".log").textContent();
      await guest.page.reload();
      await awaitMove(guest);
      await expect(guest.find(".log")).toHaveText(log);
    }
    await anyMove(player);
  });

  expect(hasReloaded).toBe(true);
  const [red, blue] = await expectTotals(host, guest);
  await expect(host.find(".plaque h2")).toHaveText(red > blue ? "You win!" : red < blue ? "Ben wins" : "A draw");
  await expect(host.find(".score-sheet tbody tr")).toHaveCount(11);

  const [download] = await Promise.all([
    host.page.waitForEvent("download"),
    host.press(host.button("Download the record")),
  ]);
  const record = JSON.parse(await readFile(await download.path(), "utf8"));
  expect(record.actions.filter(({ type }) => type === "place")).toHaveLength(32);
});

test("one plays a whole game by touch on a phone in Japanese, and the other by keyboard alone", async ({
  open,
  server,
}) => {
  const phone = await open(server.url, { ...PHONE, locale: "ja-JP" });
  const keyboard = await open(await invite(phone, "あき"), { input: "keyboard" });
  await join(keyboard);

  await playToEnd([phone, keyboard], async (player) => {
    if (player === phone) expect(await phone.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await anyMove(player);
  });

  await expect(phone.find("html")).toHaveAttribute("lang", "ja");
  await expect(phone.find(".plaque h2")).toHaveText(/勝ち|引き分け/);
  await expectTotals(phone, keyboard);
});

test("every kind of action is taken through the page", async ({ open, serve }) => {
  const game = await Stage.create((await serve({ set: GENEROUS_SET })).url);
  const declared = (await readFile("static/protocol.d.ts", "utf8")).match(/export type Action =.*/)[0];
  const untaken = new Set([...declared.matchAll(/"type": "(\w+)"/g)].map(([, type]) => type));
  expect(untaken.size).toBeGreaterThan(10);
  const errands = ["place:chinatown", "place:port", "place:church"];
  const station = "take_technology:t0";
  const onFrame = ({ payload }) => untaken.delete(JSON.parse(payload).action?.type);
  const prepare = (page) => page.on("websocket", (socket) => socket.on("framesent", onFrame));
  const red = await open(game.seatLink("red"), { prepare });

  // Red plays by hand whenever something new is on offer. Otherwise it collects technologies, and blue idles.
  const isNew = ({ active, legal, step }) =>
    active === "red" &&
    (errands.length > 0 ||
      legal.some(({ type, card }) => untaken.has(type) || (card === "t0" && step.type === "laboratory")));
  const collect = ({ legal, active }) =>
    legal.find(
      ({ type, area }) =>
        (type === "place" && area === "laboratory") || (type === "take_technology" && active === "red"),
    ) ?? legal.find(({ type }) => ["pass", "end_turn", "keep_order"].includes(type));
  while (untaken.size) {
    const { active } = await game.playUntil(isNew, collect);
    expect(active, `the game ended without ${[...untaken]}`).toBe("red");
    await red.waitFor(`.table[data-seq="${game.seq}"][aria-busy=false]`);
    if (untaken.has("use_agent")) await toggle(red, "agent");
    const lit = await choices(red);
    const errand = lit.includes(errands[0]) && errands.shift();
    const wishes = [
      errand,
      station,
      ...lit.filter((choice) => choice !== "pass:" && untaken.has(kindOf(choice))),
      "pass:",
      "end_turn:",
      "place:laboratory",
    ];
    const choice = wishes.find((wish) => lit.includes(wish)) ?? lit[0];
    await choose(red, choice);
  }
  await expect(red.find(".log")).toContainText("Put the station");
});
