import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

// The tests name the project's files from its root.
process.chdir(join(import.meta.dirname, "../.."));

const find = (...names) =>
  names
    .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
    .find((path) => existsSync(path));

const launching = (executablePath) => ({
  launchOptions: {
    executablePath,
    // A name for loopback that, unlike localhost, is not a secure origin.
    args: ["--disable-gpu", "--host-resolver-rules=MAP yokohama.test 127.0.0.1"],
  },
});

const chromium = process.env.CHROMIUM ?? find("chromium", "chromium-browser", "google-chrome");
// It takes half the CPU of the whole browser, but has no notifications.
const shell = process.env.CHROMIUM ?? find("chromium-headless-shell") ?? chromium;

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
  // Generous, since they only bound a failure: no test waits for the clock.
  timeout: 480_000,
  expect: { timeout: 30_000 },
  use: launching(chromium),
  projects: [
    { name: "alerts", testMatch: "alerts.spec.js" },
    { name: "tests", testMatch: "*.spec.js", testIgnore: "alerts.spec.js", use: launching(shell) },
    { name: "screenshots", testMatch: "screenshots.js" },
  ],
});
