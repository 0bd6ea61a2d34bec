// How long a guest waits for an invitation's form, and then for the table, on loopback and on a slow link.
// Usage: node bench/invitation.js [RUNS [BINARY...]]. Several binaries take turns, so they meet the same load.
import { chromium } from "@playwright/test";
import config from "../playwright.config.js";
import { PHONE } from "../support/player.js";
import { BINARY, Server } from "../support/server.js";
import { slowLink } from "./link.js";

const [runs = 5, ...named] = process.argv.slice(2);
const SLOW_LINK = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 0.75e6 / 8 };
/** A quick typist's time for a name. */
const TYPING_MS = 3000;

/** Runs in the page. Notes when the form and the table first show, and presses Join so long after the first. */
function guest(typingMs) {
  const moments = {};
  window.moments = moments;
  new MutationObserver(() => {
    const form = document.querySelector("[name=name]")?.form;
    if (form && !moments.form) {
      moments.form = performance.now();
      setTimeout(() => {
        moments.join = performance.now();
        form.requestSubmit();
      }, typingMs);
    }
    if (document.querySelector(".table")) moments.table ??= performance.now();
  }).observe(document, { childList: true, subtree: true });
}

/** Runs in the page, once the table shows. */
function figures() {
  const { form, join, table } = window.moments;
  const fetched = ["navigation", "resource"]
    .flatMap((type) => performance.getEntriesByType(type))
    .filter(({ transferSize }) => transferSize > 0);
  const until = (name, ms) => {
    const before = fetched.filter(({ responseEnd }) => responseEnd <= ms);
    const bytes = before.reduce((sum, { transferSize }) => sum + transferSize, 0);
    return { [name]: ms, [`${name} requests`]: before.length, [`${name} KB`]: bytes / 1000 };
  };
  return { ...until("form", form), ...until("table", table), "Join to table": table - join };
}

async function visit(context, { server, url, throttling }, typingMs) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: '{"name":"Aki"}' };
  const { room } = await (await fetch(`${server.url}api/rooms`, post)).json();
  const page = await context.newPage();
  await page.addInitScript(guest, typingMs);
  if (throttling) {
    const devtools = await context.newCDPSession(page);
    await devtools.send("Network.enable");
    await devtools.send("Network.emulateNetworkConditions", throttling);
  }
  await page.goto(`${url}r/${room}`, { waitUntil: "commit" });
  await page.waitForFunction(() => window.moments?.table, null, { polling: 250 });
  const row = await page.evaluate(figures);
  await page.close();
  return row;
}

/** Each is a new browser's visits, by the time that its guest takes to type. */
const BROWSERS = [
  { "Empty cache, Join pressed at once": 0, "Warm cache, Join pressed at once": 0 },
  { "Empty cache, Join pressed after typing": TYPING_MS },
];

function medians(rows) {
  const median = (key) => rows.map((row) => row[key]).sort((a, b) => a - b)[rows.length >> 1];
  return Object.fromEntries(Object.keys(rows[0]).map((key) => [key, Math.round(median(key))]));
}

async function linksTo(server) {
  return [
    { name: "loopback", url: server.url },
    { name: "throttled", url: server.url, throttling: SLOW_LINK },
    { name: "relayed", url: await slowLink(server.url, SLOW_LINK) },
  ].map((link) => ({ ...link, server, rows: {} }));
}

function report(binary, links) {
  for (const title of BROWSERS.flatMap(Object.keys)) {
    const rows = links.map(({ name, rows }) => [name, medians(rows[title])]);
    const [[, loopback]] = rows;
    for (const [, row] of rows) {
      row["added to form"] = row.form - loopback.form;
      row["added to table"] = row.table - loopback.table;
    }
    console.log(`\n${binary}: ${title}. Times are in ms.`);
    console.table(Object.fromEntries(rows));
  }
}

const { input: _, ...phone } = PHONE;
const binaries = named.length ? named : [BINARY];
const servers = [];
const browser = await chromium.launch(config.use.launchOptions);
try {
  for (const binary of binaries) servers.push(await Server.start({ binary }));
  const links = await Promise.all(servers.map(linksTo));
  for (let run = 0; run < Number(runs); run++) {
    for (const link of links.flat()) {
      for (const visits of BROWSERS) {
        const context = await browser.newContext({ ...phone, locale: "ja-JP" });
        for (const [title, typingMs] of Object.entries(visits)) {
          link.rows[title] ??= [];
          link.rows[title].push(await visit(context, link, typingMs));
        }
        await context.close();
      }
    }
  }
  for (const [index, binary] of binaries.entries()) report(binary, links[index]);
} finally {
  await browser.close();
  await Promise.all(servers.map((server) => server.dispose()));
}
