// Playwright's `test`, with servers and players that are cleared away afterwards.
import { test as base, expect } from "@playwright/test";
import { Player } from "./player.js";
import { reseed } from "./random.js";
import { Server } from "./server.js";

export { expect };

/** Hands `use` a maker of things, and disposes of all that it made. */
async function lend(use, make, dispose) {
  const made = [];
  await use(async (...parameters) => {
    const thing = await make(...parameters);
    made.push(thing);
    return thing;
  });
  for (const thing of made) await dispose(thing);
  return made;
}

const errorsOf = ({ errors, tabs }) => [...errors, ...tabs.flatMap(errorsOf)];

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  seed: [({}, use, { title }) => use(reseed(title)), { auto: true }],

  /** `serve(options)`: see Server.start. All have one seed, so a deal does not depend on the node that is asked. */
  serve: ({ seed }, use) =>
    lend(
      use,
      (options) => Server.start({ seed, ...options }),
      (server) => server.dispose(),
    ),

  server: async ({ serve }, use) => use(await serve()),

  /** `open(url, options)`: see Player.open. A console error that the test has not cleared fails it. */
  open: async ({ browser, serve: _outlivesThePages }, use) => {
    const players = await lend(
      use,
      (url, options) => Player.open(browser, url, options),
      ({ page }) => page.context().close(),
    );
    expect(players.flatMap(errorsOf)).toEqual([]);
  },
});
