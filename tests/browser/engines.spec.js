// A whole game in Firefox and in WebKit, by mouse, against a rival who plays over the protocol.
import { Firefox, WebKit } from "./support/engines.js";
import { test as base, expect } from "./support/fixtures.js";
import { LAPTOP } from "./support/player.js";
import { roll } from "./support/random.js";
import { anyAction, post, Seat } from "./support/stage.js";

/** As narrow as MiniBrowser's window goes. */
const NARROW = { width: 450, height: 700 };

/** `launch(Engine)`. As a fixture, it closes the browser of a test that has run out of time too. */
const test = base.extend({
  launch: async ({ serve: _outlivesTheBrowser }, use) => {
    let browser;
    await use((Engine) => {
      browser = new Engine();
      return browser.start();
    });
    await browser?.close();
  },
});

function collectErrors() {
  window.errors = [];
  console.error = (...parts) => window.errors.push(parts.join(" "));
  addEventListener("error", ({ message }) => console.error(message));
  addEventListener("unhandledrejection", ({ reason }) => console.error(reason));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => console.error(violatedDirective));
}

/** Where a player would press next, once the page is ready for it. `rolls` has a number for each state. */
async function nextPress(rolls) {
  await new Promise(requestAnimationFrame);
  // The page takes a quick second press on one spot for half of a double tap.
  while (document.querySelector(".settling")) await new Promise((resolve) => setTimeout(resolve, 50));
  if (document.querySelector(".result")) return { isOver: true };
  if (document.querySelector('.table[aria-busy="true"]')) return { waitsFor: "the server" };
  const all = (selector) => [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(selector)];
  const deeds = all("[data-choice]").filter(({ dataset }) => !/^(pass|end_turn):/.test(dataset.choice));
  const deed = deeds[rolls[document.querySelector(".table")?.dataset.seq % rolls.length] % deeds.length];
  const [target] = [
    ...all(".start .primary, [data-confirm], .offering [data-choice]"),
    deed,
    ...all("[data-choice]"),
  ].filter(Boolean);
  if (!target) return { waitsFor: `something to press at: ${document.querySelector(".prompt")?.textContent}` };
  target.scrollIntoView({ block: "nearest", behavior: "instant" });
  const { left, top, width, height } = target.getBoundingClientRect();
  const [x, y] = [Math.round(left + width / 2), Math.round(top + height / 2)];
  const found = document.elementFromPoint(x, y);
  return target.contains(found) ? { x, y } : { waitsFor: target.outerHTML, coveredBy: found?.outerHTML };
}

function measureResult() {
  const box = (selector) => document.querySelector(selector).getBoundingClientRect();
  const chart = [...document.querySelectorAll(".chart text")].map((text) => text.getBoundingClientRect());
  return {
    lines: document.querySelectorAll(".chart polyline").length,
    isChartTall: box(".chart .band").height > 100,
    isChartAboveKey: Math.max(...chart.map(({ bottom }) => bottom)) <= box(".key").top + 1,
    scrollsSideways: document.documentElement.scrollWidth > innerWidth,
    errors: window.errors,
  };
}

const click = ({ x, y }) => [
  {
    type: "pointer",
    id: "mouse",
    actions: [
      { type: "pointerMove", x, y, duration: 0 },
      { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 },
    ],
  },
];

async function playAsRival(url, ticket) {
  const seat = await new Seat().connect(url, ticket);
  while (!seat.state?.result) {
    if (seat.state?.active === ticket.seat) seat.send({ type: "act", seq: seat.seq, action: anyAction(seat.state) });
    await seat.catchUp();
  }
  seat.close();
  return seat.state;
}

async function playByMouse(browser) {
  const rolls = Array.from({ length: 100 }, (_, seq) => roll(seq));
  for (let press = null; !press?.isOver; ) {
    const look = async () => (press = await browser.evaluate(nextPress, rolls));
    await expect.poll(look, { intervals: [100, 250] }).not.toHaveProperty("waitsFor");
    if (!press.isOver) await browser.perform(click(press));
  }
}

for (const Engine of [Firefox, WebKit]) {
  test(`a game is played to its result in ${Engine.name}`, async ({ launch, server }) => {
    test.skip(!Engine.isInstalled() && !process.env.CI, `${Engine.name} is not installed`);
    const browser = await launch(Engine);
    const shown = (code) => expect.poll(() => browser.evaluate(code));
    const host = await post(`${server.url}api/rooms`, { name: "Aki" });
    await browser.resize(LAPTOP.viewport);
    await browser.goto(`${server.url}r/${host.room}`);
    await browser.evaluate(collectErrors);
    await shown(() => document.querySelector(".start") !== null).toBe(true);
    await shown(() => performance.getEntriesByType("navigation")[0].type).toBe("navigate");
    const [{ players }] = await Promise.all([playAsRival(server.url, host), playByMouse(browser)]);

    const total = `Aki ${players[host.seat].score.total}`;
    await shown(() => document.querySelector(".chart")?.getAttribute("aria-label")).toContain(total);
    const sound = { lines: 2, isChartTall: true, isChartAboveKey: true, scrollsSideways: false, errors: [] };
    for (const size of [LAPTOP.viewport, NARROW]) {
      await browser.resize(size);
      await shown(() => innerWidth).toBe(size.width);
      await shown(measureResult).toEqual(sound);
    }
  });
}
