// A walk through every screen, dialog and step, which stops at each for `visit(name, player)`.
import { expect } from "./fixtures.js";
import { sit } from "./people.js";
import { awaitMove, invite } from "./play.js";
import { anyAction, Stage } from "./stage.js";

export const STEPS = [
  "opening",
  "place",
  "port",
  "chinatown",
  "laboratory",
  "station",
  "church",
  "bonus",
  "build",
  "finish",
  "upgrade",
];

/** The screens before a game. */
export async function tourFront({ open, server }, options, visit) {
  const host = await open(server.url, options);
  await host.openOptions();
  await host.find("[name=clock]").last().check();
  await visit("home", host);
  const link = await invite(host);
  await host.waitFor("svg.qr");
  await host.press("summary");
  await visit("invitation", host);
  const guest = await open(link, options);
  await guest.waitFor(".start");
  await visit("join", guest);
  await tourGames(host, guest, server, visit);
  await host.press('[href="rules"]');
  await host.waitFor(".rulebook");
  await visit("rules", host);
  await tourEditor(host, server, visit);
  await guest.page.goto(`${server.url}learn`);
  await guest.press("[data-lesson=press]");
  await guest.waitFor(".guide");
  await visit("lesson", guest);
  await guest.page.goto(`${server.url}r/none`);
  await guest.waitFor(".lead");
  await visit("no-such-game", guest);
  guest.errors = guest.errors.filter((error) => !error.includes("404"));
}

/** With few cards, since the rest are more of the same. */
async function tourEditor(player, server, visit) {
  await player.page.goto(`${server.url}editor`);
  await player.waitFor(".way:nth-child(3)");
  await visit("editor-start", player);
  await player.press(player.find(".way").first());
  await player.press(player.find(".sections button").nth(1));
  await player.find("select.kind").selectOption("reward");
  await player.type(".row.current > .number", "100");
  await player.waitFor(".row .mistakes");
  await visit("editor", player);
}

/** The list of games, and the private link that takes it elsewhere. */
async function tourGames(host, guest, { url }, visit) {
  const [current, finished] = [await Stage.create(url), await Stage.create(url)];
  await finished.playUntil(() => false);
  for (const game of [current, finished]) await sit(host, game.seatLink("red"));
  await host.page.goto(url);
  await host.waitFor(".standing.mine");
  await visit("games", host);
  await host.press(".tool:has([href='#device'])");
  await host.waitFor("dialog svg.qr");
  await visit("devices", host);
  await guest.page.goto(await host.find("dialog .link-panel input").inputValue());
  await guest.waitFor(".sample");
  await visit("private-link-opened", guest);
  await host.page.goto(`${url}games`);
  await host.waitFor(".tallies ~ * .game-list li");
  await visit("all-games", host);
}

/** Red heads for the steps that it has not been asked yet, and blue stays out of its way. */
export function steer(seen, isStation) {
  return (state) => {
    const { legal, active } = state;
    const unseen = ["chinatown", "port", "church", "laboratory"].filter((area) => !seen.has(area));
    const wanted = [...unseen, ...(state.technologies.some(isStation) ? ["laboratory"] : [])];
    const isWanted = (action) =>
      (action.type === "place" && wanted.includes(action.area)) ||
      (action.type === "take_technology" && isStation(action.card));
    const fitting = legal.filter((action) => isWanted(action) === (active === "red"));
    return anyAction({ legal: fitting.length ? fitting : legal });
  };
}

/** A game from red's seat. Returns the steps that it came to. */
export async function tourGame({ open, server }, options, visit) {
  const game = await Stage.create(server.url);
  const { technologies } = await (await fetch(`${server.url}api/set`)).json();
  const isStation = (id) => technologies.some((card) => card.id === id && card.effect.kind === "station");
  const player = await open(game.seatLink("red"), options);
  const seen = new Set();
  const isNew = ({ active, step }) => active === "red" && !seen.has(step.type);
  const isLate = ({ active, step, round, turn }) =>
    active === "red" && step.type === "place" && round === 4 && turn > 4;
  const playUntil = async (condition) => {
    const state = await game.playUntil(condition, steer(seen, isStation));
    await player.waitFor(`.table[data-seq="${game.seq}"][aria-busy=false]`);
    return state;
  };

  for (let state; !state || !isLate(state); ) {
    state = await playUntil((next) => isNew(next) || isLate(next));
    expect(state.active, "the game has ended before its last turns were seen").toBe("red");
    seen.add(state.step.type);
    await visit(isLate(state) ? "late" : state.step.type, player);
    if (state.step.type === "church") await tourOffering(player, state, visit);
  }
  await tourDialogs(player, visit);
  await playUntil(({ active }) => active === "blue");
  await visit("waiting", player);
  const spectator = await open(game.link, options);
  await spectator.waitFor(".table");
  await visit("spectator", spectator);
  await playUntil(() => false);
  await awaitMove(player);
  await player.waitFor(".chart polyline[points*=' ']");
  await visit("result", player);
  await player.press(".afterwards button:has([href='#eye'])");
  await player.find(".slider").fill("40");
  await visit("replay", player);
  return seen;
}

async function tourOffering(player, { legal }, visit) {
  const dear = legal.find(({ offer }) => offer?.length);
  if (!dear) return;
  await player.press(`[data-choice="take_church_card:${dear.card}"]`);
  await player.waitFor(".offering");
  await visit("offering", player);
}

async function tourDialogs(player, visit) {
  const menu = ".tools > :last-child";
  const hasTabs = (await player.find(".tabs").count()) > 0;
  const tab = (name) => (hasTabs ? [`[data-tab=${name}]`] : []);
  for (const name of hasTabs ? ["market", "rival"] : []) {
    await player.press(`[data-tab=${name}]`);
    await player.waitFor(`[data-tab=${name}][aria-pressed=true]`);
    await visit(`tab-${name}`, player);
  }
  await player.press("[data-stock='red imports']");
  await player.waitFor(".bubble");
  await visit("explanation", player);
  await player.page.keyboard.press("Escape");
  await expect(player.find(".bubble")).toHaveCount(0);
  const dialogs = {
    area: [...tab("tracks"), "[data-spot=chinatown] > .tool, [data-about=chinatown]"],
    card: [...tab("market"), ".bonuses .slot"],
    score: [...tab("mine"), ".mat.red .total"],
    menu: [menu],
    decks: [menu, ".item:has([href='#hide'])"],
    rulebook: [menu, ".item:has([href='#book'])"],
    "private-link": [menu, ".item:has([href='#device'])"],
    resign: [menu, ".item:has([href='#flag'])"],
    ...((await player.find(".narrow").count()) && {
      log: [".tool:has([href='#log'])"],
      chat: [".tool:has([href='#chat'])"],
    }),
  };
  for (const [name, presses] of Object.entries(dialogs)) {
    for (const selector of presses) await player.press(selector);
    await player.waitFor(name === "menu" ? "dialog .menu" : "dialog[open]:not(:has(.menu))");
    await visit(name, player);
    await player.page.keyboard.press("Escape");
    await expect(player.find("dialog")).toHaveCount(0);
  }
}
