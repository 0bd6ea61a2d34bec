// How long a guest waits for an invitation's form, and then for the table, on loopback and on a slow link.
// Usage: node bench/invitation.js [RUNS [BINARY...]]. Several binaries take turns, so they meet the same load.
import { chromium } from "@playwright/test";
import config from "../playwright.config.js";
import { caddyWithHttps, freePort, isInstalled } from "../proxies.js";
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

async function visit(context, server, { url, throttling }, typingMs) {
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

/** Each is a new browser's visits, with the time that its guest takes to type. */
const FIRST = { "empty cache, Join pressed at once": 0 };
const AGAIN = { "warm cache, Join pressed at once": 0 };
const TYPED = { "empty cache, Join pressed after typing": TYPING_MS };

/** What must be stopped at the end. */
const stops = [];

async function start(binary, flags) {
  const server = await Server.start({ binary, flags });
  stops.push(() => server.dispose());
  return server;
}

async function overHttp1(binary) {
  const server = await start(binary);
  const links = {
    loopback: { url: server.url },
    throttled: { url: server.url, throttling: SLOW_LINK },
    relayed: { url: await slowLink(server.url, SLOW_LINK) },
  };
  return { title: `${binary}, HTTP/1.1`, server, links, browsers: [{ ...FIRST, ...AGAIN }, TYPED] };
}

/** Behind Caddy. Chromium caches nothing under a self-signed certificate, so there is no second visit. */
async function overHttp2(binary) {
  const port = await freePort();
  const url = `https://localhost:${port}/games/yokohama/`;
  const server = await start(binary, ["--public-url", url, "--trusted-proxy", "127.0.0.1"]);
  stops.push(await caddyWithHttps(port, new URL(server.url).host));
  const links = { loopback: { url }, throttled: { url, throttling: SLOW_LINK } };
  return { title: `${binary}, HTTP/2`, server, links, browsers: [FIRST] };
}

/** The figures of each run, by the kind of visit and then by the link. */
const results = {};

async function measure({ title, server, links, browsers }) {
  const { input: _, ...phone } = PHONE;
  for (const visits of browsers) {
    for (const [name, link] of Object.entries(links)) {
      const context = await browser.newContext({ ...phone, locale: "ja-JP", ignoreHTTPSErrors: true });
      for (const [kind, typingMs] of Object.entries(visits)) {
        results[`${title}, ${kind}`] ??= Object.fromEntries(Object.keys(links).map((name) => [name, []]));
        results[`${title}, ${kind}`][name].push(await visit(context, server, link, typingMs));
      }
      await context.close();
    }
  }
}

function medians(rows) {
  const median = (key) => rows.map((row) => row[key]).sort((a, b) => a - b)[rows.length >> 1];
  return Object.fromEntries(Object.keys(rows[0]).map((key) => [key, Math.round(median(key))]));
}

function report(title, byLink) {
  const { form, table } = medians(byLink.loopback);
  const withAdded = (row) => ({ "added to form": row.form - form, "added to table": row.table - table, ...row });
  console.log(`\n${title}. Times are in ms.`);
  console.table(Object.fromEntries(Object.entries(byLink).map(([name, rows]) => [name, withAdded(medians(rows))])));
}

const browser = await chromium.launch(config.use.launchOptions);
try {
  const sites = [];
  for (const serve of isInstalled("caddy") ? [overHttp1, overHttp2] : [overHttp1]) {
    for (const binary of named.length ? named : [BINARY]) sites.push(await serve(binary));
  }
  for (let run = 0; run < Number(runs); run++) {
    for (const site of sites) await measure(site);
  }
  for (const [title, byLink] of Object.entries(results)) report(title, byLink);
} finally {
  await browser.close();
  await Promise.all(stops.map((stop) => stop()));
}
