import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
  .find((path) => existsSync(path));

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  // More than the cores, since a game spends much of its time waiting.
  workers: 3,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // Generous, since they only bound a failure: no test waits for the clock.
  timeout: 480_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath,
      // A name for loopback that, unlike localhost, is not a secure origin.
      args: ["--disable-gpu", "--host-resolver-rules=MAP yokohama.test 127.0.0.1"],
    },
  },
  projects: [
    { name: "tests", testMatch: "*.spec.js" },
    { name: "screenshots", testMatch: "screenshots.js" },
  ],
});
