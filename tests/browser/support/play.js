// Playing through the page. A choice is named as the page names it: "place:bank", "end_turn:".
import { pick } from "./random.js";
import { GENEROUS_SET } from "./sets.js";
import { asked, Stage } from "./stage.js";

const ASKED = '.table[aria-busy="false"] .prompt.mine:not(.offline)';

export const kindOf = (choice) => choice.split(":")[0];

/** From the home page to the invitation. Returns its link. */
export async function invite(host, name = "Aki") {
  await host.type("[name=name]", name);
  await host.press(".start .primary");
  return host.find(".link-panel input").inputValue();
}

/** From the invitation's link to the table. */
export async function join(guest, name = "Ben") {
  await guest.type("[name=name]", name);
  await guest.press(".start .primary");
  await guest.waitFor(".table");
}

/** From the home page to the first move, as blue, against the computer. */
export async function sitDown(open, server, options) {
  const player = await open(server.url, options);
  await player.openOptions();
  await player.find("[name=seat]").last().check();
  await player.find("[name=first]").nth(1).check();
  await player.press(".start .indigo");
  await awaitMove(player);
  return player;
}

/** Red at the first placement of a game whose numbers are known. */
export async function firstTurn({ open, serve }, { set = GENEROUS_SET, ...options } = {}) {
  const game = await Stage.create((await serve({ set })).url);
  await game.playUntil(asked("red", "place"));
  const red = await open(game.seatLink("red"), options);
  await awaitMove(red);
  return { game, red };
}

/** Places, and declines all that it may. */
export const idle = ({ legal }) =>
  legal.find(({ type }) => ["pass", "end_turn"].includes(type)) ?? legal.find(({ type }) => type !== "complete_order");

/** Waits until the player is asked something (true) or the game is over (false). */
export async function awaitMove(player) {
  await player.waitFor(`${ASKED}, .result`);
  return !(await player.has(".result"));
}

/** All that is lit. */
export const choices = (player) =>
  player.page.evaluate(() => [
    ...new Set([...document.querySelectorAll("[data-choice]")].map(({ dataset }) => dataset.choice)),
  ]);

/** Presses a lit thing, answers whatever the page asks about it, and waits for the move to show. */
export async function choose(player, choice) {
  const moved = `.table:not([data-seq="${await player.seq()}"])`;
  const followUp = "[data-confirm], .offering [data-choice]";
  const lit = `[data-choice="${choice}"]`;
  const isOffering = await player.has(".offering");
  await player.pressQuickly((await player.has(`.tray ${lit}`)) ? `.tray ${lit}` : lit);
  if (!isOffering) {
    await player.waitFor(`${moved}, ${followUp}`);
    if (await player.has(moved)) return;
    await player.pressQuickly(followUp);
  }
  await player.waitFor(moved);
}

/** Switches on the boost or the agent, if the prompt offers it. */
export async function toggle(player, name) {
  const button = `[data-toggle=${name}]`;
  if (!(await player.has(`${button}[aria-pressed=false]`))) return;
  await player.pressQuickly(button);
  await player.waitFor(`${button}[aria-pressed=true]`);
}

/** Does something rather than nothing, at random. */
export async function anyMove(player) {
  await toggle(player, "agent");
  const lit = await choices(player);
  const deeds = lit.filter((choice) => !["pass", "end_turn"].includes(kindOf(choice)));
  await choose(player, pick(deeds.length ? deeds : lit));
}

/** Runs in the page. What has come since the state numbered `seq`, if anything. */
function news({ asked, seq }) {
  if (document.querySelector(".result")) return { isOver: true };
  if (document.querySelector(asked)) return { isAsked: true };
  const now = document.querySelector(".table")?.dataset.seq;
  return now !== undefined && now !== seq && { seq: now };
}

/** Plays every player's moves until all see the result. A rival's turn may take any time, so long as it goes on. */
export async function playToEnd(players, move = anyMove) {
  const playOn = async (player) => {
    for (let seen = {}; !seen.isOver; ) {
      seen = await player.until(news, { asked: ASKED, seq: seen.seq });
      if (seen.isAsked) await move(player);
    }
  };
  await Promise.all(players.map(playOn));
}
