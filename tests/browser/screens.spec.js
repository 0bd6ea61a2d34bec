// Every screen is accessible and fits its window.
import axe from "axe-core";
import { expect, test } from "./support/fixtures.js";
import { LAPTOP, PHONE } from "./support/player.js";
import { GENEROUS_SET } from "./support/sets.js";
import { STEPS, tourFront, tourGame } from "./support/tour.js";

/** The rules whose verdict can differ between the light and the dark scheme. */
const COLOUR_RULES = { runOnly: ["color-contrast", "link-in-text-block"] };
const ALL_RULES = { rules: { "target-size": { enabled: true } } };

async function runAxe(rules) {
  // The log's older passages are more of the same, and many.
  const context = document.querySelector("dialog") ?? { exclude: [".log li:nth-last-child(n + 5)"] };
  // No rule in use reads the style sheets, which axe would fetch and parse for every run.
  const options = { ...rules, resultTypes: ["violations"], preload: { assets: ["media"] } };
  const { violations } = await window.axe.run(context, options);
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} ${target} ${failureSummary}`),
  );
}

async function violations(page, colorScheme, rules) {
  await page.emulateMedia({ colorScheme });
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  return page.evaluate(runAxe, rules);
}

function measure() {
  const { scrollWidth, scrollHeight } = document.documentElement;
  const sheet = document.querySelector(".dialog-body");
  const isSmall = (element) => Math.min(element.offsetWidth, element.offsetHeight) < 44 && element.checkVisibility();
  return {
    width: scrollWidth + (sheet ? sheet.scrollWidth - sheet.clientWidth : 0),
    tableHeight: document.querySelector(".table") && scrollHeight,
    blanks: document.body.textContent.match(/\{\w+\}/g),
    smallTargets: [...document.querySelectorAll("button, a, summary")]
      .filter(isSmall)
      .map(({ className }) => className),
  };
}

async function inspect(name, { page }) {
  const { width, height } = page.viewportSize();
  const measured = await page.evaluate(measure);
  expect.soft(measured.width, `${name}: sideways scroll`).toBe(width);
  expect.soft(measured.blanks, `${name}: unfilled blanks`).toBeNull();
  if (width === PHONE.viewport.width) expect.soft(measured.smallTargets, `${name}: touch targets`).toEqual([]);
  else if (measured.tableHeight) expect.soft(measured.tableHeight, `${name}: page scroll`).toBe(height);
  expect.soft(await violations(page, "dark", COLOUR_RULES), `${name}, dark`).toEqual([]);
  expect.soft(await violations(page, "light", ALL_RULES), `${name}, light`).toEqual([]);
}

for (const [device, options] of Object.entries({ laptop: LAPTOP, phone: { ...PHONE, locale: "ja-JP" } })) {
  test(`the screens before a game, on a ${device}`, ({ open, server }) =>
    tourFront({ open, server }, options, inspect));

  test(`every step and dialog of a game rich in cards, on a ${device}`, async ({ open, serve }) => {
    const seen = await tourGame({ open, server: await serve({ set: GENEROUS_SET }) }, options, inspect);
    expect([...seen].sort()).toEqual(STEPS.toSorted());
  });
}
