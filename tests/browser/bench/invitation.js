// How long a guest waits for an invitation's form, and then for the table, on loopback and on a slow link.
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import config from "../playwright.config.js";
import { PHONE } from "../support/player.js";
import { Server } from "../support/server.js";
import { slowLink } from "./link.js";

const RUNS = 5;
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

async function visit(url, page) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: '{"name":"Aki"}' };
  const { room } = await (await fetch(`${server.url}api/rooms`, post)).json();
  await page.goto("about:blank");
  await page.goto(`${url}r/${room}`, { waitUntil: "commit" });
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
async function twoVisits(url, throttling) {
  const { input: _, ...phone } = PHONE;
  const context = await browser.newContext({ ...phone, locale: "ja-JP" });
  await context.addInitScript(keepTime);
  const page = await context.newPage();
  if (throttling) {
    const devtools = await context.newCDPSession(page);
    await devtools.send("Network.enable");
    await devtools.send("Network.emulateNetworkConditions", throttling);
  }
  const visits = { empty: await visit(url, page), warm: await visit(url, page) };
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
  const relayed = await slowLink(server.url, SLOW_LINK);
  const links = { loopback: [server.url], throttled: [server.url, SLOW_LINK], relayed: [relayed] };
  const runs = { loopback: [], throttled: [], relayed: [] };
  for (let run = 0; run < Number(process.argv[2] ?? RUNS); run++) {
    for (const [name, link] of Object.entries(links)) runs[name].push(await twoVisits(...link));
  }
  for (const [cache, target] of Object.entries(TARGETS_MS)) {
    const rows = Object.entries(runs).map(([name, all]) => [name, medians(all.map((visits) => visits[cache]))]);
    const [[, loopback]] = rows;
    for (const [, row] of rows) row["added ms"] = row["form ms"] - loopback["form ms"];
    console.log(`\nWith the cache ${cache}, the link should add at most ${target} ms to the form.`);
    console.table(Object.fromEntries(rows));
  }
} finally {
  await browser.close();
  await server.dispose();
}
