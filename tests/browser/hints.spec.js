// Doing what a hint's words say makes the hinted move, on a phone, with no scrolling.
import { expect, test } from "./support/fixtures.js";
import { sitDown } from "./support/play.js";
import { SMALL_SCREENS } from "./support/player.js";
import { outOfSight } from "./support/sight.js";

const HINT = "the hint button";

/** Runs in the page. What a hint's words ask for: the name on something, or null for "the marked one". */
function wordsOfHint() {
  const presses = [...document.querySelectorAll(".advice .press")];
  const words = presses.map((it) => (it.matches(".marked-one") ? null : it.textContent.replace(/[「」]/g, "")));
  return words.length > 0 && words;
}

/** Runs in the page. Where a finger finds the one button that these words mean, or why it does not. */
async function spotOf({ words, last, HINT }) {
  await new Promise(requestAnimationFrame);
  const place = document.querySelector("dialog .buttons") ?? document.querySelector(".table");
  const isMeant = (button) => {
    if (words === HINT) return button.matches(".ask-hint");
    if (words === null) return button.matches("[data-hinted]");
    return [button, ...button.querySelectorAll("*")].some((part) => part.textContent === words);
  };
  const found = [...place.querySelectorAll("button:not(.tab, .recap)")].filter(isMeant);
  if (found.length !== 1) return `${found.length} buttons`;
  const { x, y, width, height } = found[0].getBoundingClientRect();
  const spot = [x + width / 2, y + height / 2];
  if (!found[0].contains(document.elementFromPoint(...spot))) return "out of sight";
  // The page takes a quick second press on one spot for half of a double tap.
  while (Math.hypot(spot[0] - last[0], spot[1] - last[1]) < 40 && document.querySelector(".settling"))
    await new Promise((resolve) => setTimeout(resolve, 50));
  return spot;
}

/** A game is hundreds of presses, so each is one look and one tap. */
function fingerOn(page) {
  let last = [0, 0];
  return async (words) => {
    const spot = await page.evaluate(spotOf, { words, last, HINT });
    if (typeof spot === "string") throw new Error(`${words ?? "The marked one"}: ${spot}`);
    await page.touchscreen.tap(...spot);
    last = spot;
  };
}

/** Runs in the page. The step that I am asked after the state numbered `seq`. */
function nextQuestion(seq) {
  if (document.querySelector(".result")) return { isOver: true };
  const table = document.querySelector(`.table[aria-busy=false]:not([data-seq="${seq}"]):has(.prompt.mine)`);
  return table && { seq: table.dataset.seq, isPlacing: table.querySelector("[data-choice^='place:']") !== null };
}

for (const [screen, locale] of [
  ["375×553", "en"],
  ["740×360", "ja"],
]) {
  test(`every hint of a game is followed by its words, at ${screen} in ${locale}`, async ({ open, server }) => {
    const [hinted, made] = [[], []];
    const note = (type, list) => (frame) => {
      const message = JSON.parse(frame.payload);
      if (message.type === type) list.push(message.action);
    };
    const prepare = (page) =>
      page.on("websocket", (socket) =>
        socket.on("framereceived", note("hint", hinted)).on("framesent", note("act", made)),
      );
    const player = await sitDown(open, server, { ...SMALL_SCREENS[screen], locale, prepare });
    await player.press(".tools > :last-child");
    await player.press(".speeds button");
    await player.press(".dialog-head button");

    await player.settle();

    const tap = fingerOn(player.page);
    for (
      let asked = await player.until(nextQuestion);
      !asked.isOver;
      asked = await player.until(nextQuestion, asked.seq)
    ) {
      if (asked.isPlacing) expect(await outOfSight(player, ".area, [data-stock], .turn-buttons")).toEqual([]);
      await tap(HINT);
      for (const words of await player.until(wordsOfHint)) await tap(words);
    }
    expect(made.filter(({ type }) => type === "place")).toHaveLength(16);
    expect(made).toEqual(hinted);
  });
}
