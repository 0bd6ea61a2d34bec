// How long a guest waits for an invitation's form, and then for the table, on loopback and on a slow link.
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import config from "../../playwright.config.js";
import { PHONE } from "../../tests/browser/support/player.js";
import { Server } from "../../tests/browser/support/server.js";

const RUNS = 7;
const SLOW_LINK = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 0.75e6 / 8 };
/** The most that the link should add to the wait for the form. */
const TARGETS_MS = { empty: 1200, warm: 500 };
/** A quick typist's time for a name. */
const TYPING_MS = 3000;

/** Runs in the page, and notes when the form and the table first show and when the form is sent. */
function keepTime() {
  window.moments = {};
  const note = (name) => {
    window.moments[name] ??= performance.now();
  };
  addEventListener("submit", () => note("sent"), true);
  new MutationObserver(() => {
    if (document.querySelector("[name=name]")) note("form");
    if (document.querySelector(".table")) note("table");
  }).observe(document, { childList: true, subtree: true });
}

async function visit(server, page) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: '{"name":"Aki"}' };
  const { room } = await (await fetch(`${server.url}api/rooms`, post)).json();
  await page.goto("about:blank");
  await page.goto(`${server.url}r/${room}`, { waitUntil: "commit" });
  await page.waitForFunction(() => window.moments.form);
  await sleep(TYPING_MS);
  await page.locator("[name=name]").fill("Ben");
  await page.keyboard.press("Enter");
  await page.waitForFunction(() => window.moments.table);
  return page.evaluate(() => {
    const { form, sent, table } = window.moments;
    const fetched = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")].filter(
      ({ transferSize }) => transferSize > 0,
    );
    const before = fetched.filter(({ responseEnd }) => responseEnd <= form);
    const files = fetched.filter(({ name }) => name.includes("/assets/") && !name.includes("favicon"));
    return {
      "form ms": form,
      requests: before.length,
      KB: before.reduce((sum, { transferSize }) => sum + transferSize, 0) / 1000,
      "last file, ms after the form": Math.max(form, ...files.map(({ responseEnd }) => responseEnd)) - form,
      "Join to table ms": table - sent,
    };
  });
}

/** A new browser's first invitation, and its second. */
async function twoVisits(server, browser, link) {
  const { input: _, ...phone } = PHONE;
  const context = await browser.newContext({ ...phone, locale: "ja-JP" });
  await context.addInitScript(keepTime);
  const page = await context.newPage();
  if (link) {
    const devtools = await context.newCDPSession(page);
    await devtools.send("Network.enable");
    await devtools.send("Network.emulateNetworkConditions", link);
  }
  const visits = { empty: await visit(server, page), warm: await visit(server, page) };
  await context.close();
  return visits;
}

function medians(rows) {
  const median = (key) => rows.map((row) => row[key]).sort((a, b) => a - b)[rows.length >> 1];
  return Object.fromEntries(Object.keys(rows[0]).map((key) => [key, Math.round(median(key))]));
}

const server = await Server.start();
const browser = await chromium.launch(config.use.launchOptions);
try {
  const runs = [];
  for (let run = 0; run < Number(process.argv[2] ?? RUNS); run++) {
    runs.push({ loopback: await twoVisits(server, browser), slow: await twoVisits(server, browser, SLOW_LINK) });
  }
  for (const [cache, target] of Object.entries(TARGETS_MS)) {
    const [loopback, slow] = ["loopback", "slow"].map((link) => medians(runs.map((run) => run[link][cache])));
    const added = slow["form ms"] - loopback["form ms"];
    console.log(`\nWith the cache ${cache}, the link adds ${added} ms to the form. The target is ${target} ms.`);
    console.table({ loopback, "slow link": slow });
  }
} finally {
  await browser.close();
  await server.dispose();
}
