// Doing what a hint's words say makes the hinted move, on a phone, with no scrolling.
import { expect, test } from "./support/fixtures.js";
import { choose, firstTurn } from "./support/play.js";
import { SMALL_SCREENS } from "./support/player.js";
import { outOfSight } from "./support/sight.js";
import { post } from "./support/stage.js";

const HINT = "the hint button";

/** Runs in the page. What a hint's words ask for: the name on something, or null for "the marked one". */
function wordsOfHint() {
  const presses = [...document.querySelectorAll(".advice .press")];
  const words = presses.map((it) => (it.matches(".marked-one") ? null : it.textContent.replace(/[「」]/g, "")));
  return words.length > 0 && words;
}

/** Runs in the page. Where a finger finds the one button that these words mean, or why it does not. */
async function spotOf({ words, HINT }) {
  await new Promise(requestAnimationFrame);
  const place = document.querySelector("dialog .buttons") ?? document.querySelector(".table");
  const isMeant = (button) => {
    if (words === HINT) return button.matches(".ask-hint");
    if (words === null) return button.matches("[data-hinted]");
    // An icon has a name too, but not one that can be seen.
    return [button, ...button.querySelectorAll(":not(svg, svg *)")].some((part) => part.textContent === words);
  };
  const found = [...place.querySelectorAll("button:not(.tab, .recap, .with-terms)")].filter(isMeant);
  if (found.length !== 1) return `${found.length} buttons`;
  const { x, y, width, height } = found[0].getBoundingClientRect();
  const spot = { x: x + width / 2, y: y + height / 2 };
  return found[0].contains(document.elementFromPoint(spot.x, spot.y)) ? spot : "out of sight";
}

async function tap(player, words) {
  const spot = await player.page.evaluate(spotOf, { words, HINT });
  if (typeof spot === "string") throw new Error(`${words ?? "The marked one"}: ${spot}`);
  await player.pressAt(spot);
}

/** Runs in the page. The step that I am asked after the state numbered `seq`. */
function nextQuestion(seq) {
  if (document.querySelector(".result")) return { isOver: true };
  const table = document.querySelector(`.table[aria-busy=false]:not([data-seq="${seq}"]):has(.prompt.mine)`);
  return table && { seq: table.dataset.seq, isPlacing: table.querySelector("[data-choice^='place:']") !== null };
}

/** Runs in the page. Notes the hints that it gets and the moves that it makes. Those of a shadow go no further. */
function tapSocket(isShadow) {
  const [hinted, made] = [[], []];
  window.noted = { hinted, made };
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        const { type, action } = JSON.parse(data);
        if (type === "hint") hinted.push(action);
      });
    }

    send(text) {
      const { type, action } = JSON.parse(text);
      if (type === "act") made.push(action);
      if (type !== "act" || !isShadow) super.send(text);
    }
  };
}

/** Runs in the page. The latest hint and move, once there are as many of each. */
function answerToHint() {
  const { hinted, made } = window.noted;
  return made.length === hinted.length && { hint: hinted.at(-1), move: made.at(-1) };
}

// A hint is dear, and is worked out once for a position, so both phones sit in one seat.
test("every hint of a game is followed by its words, at 740×360 in Japanese and at 375×553", async ({
  open,
  server,
}) => {
  const { room, token } = await post(`${server.url}api/rooms`, { name: "Aki", opponent: "easy" });
  const phones = [];
  for (const [screen, locale] of Object.entries({ "740×360": "ja", "375×553": "en" })) {
    const prepare = (page) => page.addInitScript(tapSocket, locale === "ja");
    const player = await open(`${server.url}r/${room}#seat=${token}`, { ...SMALL_SCREENS[screen], locale, prepare });
    for (const button of [".bar .tools > :last-child", ".speeds button", ".dialog-head button"])
      await player.press(button);
    await player.settle();
    phones.push({ screen, player });
  }

  const everyoneAsked = async (seq) =>
    (await Promise.all(phones.map(({ player }) => player.until(nextQuestion, seq))))[0];
  for (let asked = await everyoneAsked(); !asked.isOver; asked = await everyoneAsked(asked.seq)) {
    for (const { screen, player } of phones) {
      const where = `${screen}, state ${asked.seq}`;
      if (asked.isPlacing) expect(await outOfSight(player, ".area, [data-stock], .turn-buttons"), where).toEqual([]);
      await tap(player, HINT);
      for (const words of await player.until(wordsOfHint)) await tap(player, words);
      const { hint, move } = await player.until(answerToHint);
      expect(move, where).toEqual(hint);
    }
  }
  for (const { player } of phones) {
    const { hinted, made } = await player.page.evaluate(() => window.noted);
    expect(made).toEqual(hinted);
    expect(made.filter(({ type }) => type === "place")).toHaveLength(16);
  }
});

test("a hint says what its move gets and what that is for, until another card is picked", async ({ open, serve }) => {
  let tell;
  const prepare = (page) =>
    page.routeWebSocket(/ws$/, (socket) => {
      socket.connectToServer();
      tell = (message) => socket.send(JSON.stringify(message));
    });
  const { red } = await firstTurn({ open, serve }, { prepare });
  const why = red.find(".table-notice.why");
  const hint = async (action, gets, aim) => tell({ type: "hint", seq: await red.seq(), action, gets, aim });
  const haul = (feat, gain = {}) => ({ gain, points: 0, feats: [feat] });

  const aim = { type: "agent", area: "church", gets: haul({ type: "church_card", card: "c0" }) };
  await hint({ type: "place", area: "customs", boost: false }, haul({ type: "agents", count: 1 }, { cleared: 2 }), aim);
  await expect(why).toHaveText(
    "This gets you 2 cleared imports and a foreign agent. " +
      "You can send the agent to Church this turn, for the 5-point church card of faith 7.",
  );

  await choose(red, "place:church");
  const cards = red.find("[data-choice^=take_church_card]");
  const card = (await cards.first().getAttribute("data-choice")).split(":")[1];
  await hint({ type: "take_church_card", card, offer: ["silk", "tea"] }, haul({ type: "church_card", card }));
  await expect(why).toContainText("This gets you the 5-point church card");
  await red.press(cards.first());
  await red.waitFor(".offering");
  await expect(why).toBeVisible();
  await red.press(cards.last());
  await expect(why).toHaveCount(0);
});
