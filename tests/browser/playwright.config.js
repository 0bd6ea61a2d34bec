import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

// The tests name the project's files from its root.
process.chdir(join(import.meta.dirname, "../.."));

const find = (...names) =>
  names
    .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
    .find((path) => existsSync(path));

const launching = (executablePath, ...args) => ({
  launchOptions: {
    executablePath,
    args: [
      "--disable-gpu",
      // A page that has chimed goes on playing silence, and this wakes it less often.
      "--audio-buffer-size=8192",
      // A name for loopback that, unlike localhost, is not a secure origin.
      "--host-resolver-rules=MAP yokohama.test 127.0.0.1",
      ...args,
    ],
  },
});

/** With no memory for tiles, a page is laid out and hit-tested as ever, but no pixel is drawn. No test reads one. */
const NO_PIXELS = "--force-gpu-mem-available-mb=0";
/** A page is over a hundred requests, which are cheaper when fewer processes pass them on. */
const FEWER_PROCESSES = ["--enable-features=NetworkServiceInProcess2", "--in-process-gpu"];

const chromium = process.env.CHROMIUM ?? find("chromium", "chromium-browser", "google-chrome");
// It takes half the CPU of the whole browser, but has no notifications.
const shell = process.env.CHROMIUM ?? find("chromium-headless-shell") ?? chromium;
const thrifty = launching(shell, NO_PIXELS, ...FEWER_PROCESSES);

/** These go first, so that no worker is left alone with one at the end. */
const LONG = "{computer,editor,engines,games,hints,presses,screens}.spec.js";
const ALERTS = "alerts.spec.js";

export default defineConfig({
  outputDir: "../../target/browser/results",
  // No package.json says that the client is ES modules. Node sees that by itself, and Playwright does not.
  build: { external: ["**/static/**"] },
  fullyParallel: true,
  // More than the cores, since a game spends much of its time waiting.
  workers: 3,
  forbidOnly: Boolean(process.env.CI),
  // A second try would hide a race.
  retries: 0,
  reporter: [["list"], ["./support/reporter.js"]],
  // They only bound a failure, and leave room for a machine that is busy with other work.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: launching(chromium),
  projects: [
    { name: "long", testMatch: LONG, timeout: 720_000, use: thrifty },
    // One worker, since the whole browser is dear to start.
    { name: "alerts", testMatch: ALERTS, workers: 1, timeout: 360_000, use: launching(chromium, NO_PIXELS) },
    { name: "tests", testMatch: "*.spec.js", testIgnore: [LONG, ALERTS], use: thrifty },
    { name: "screenshots", testMatch: "screenshots.js", timeout: 360_000 },
  ],
});
