// Opens the screen that the address names. Each screen's code is fetched only when it is opened.
import { readAddress } from "./lib/address.js";
import { loadSprite } from "./lib/art.js";
import { load } from "./lib/errors.js";
import { listen } from "./lib/events.js";
import { troubleView } from "./lib/front.js";
import { currentAddress, navigate, reload, reloadWhenOnline, startRouter } from "./lib/router.js";
import { leaveScreen, show } from "./lib/screen.js";
import { watchStored } from "./lib/storage.js";
import { preferredLanguage, t, useLanguage } from "./text/language.js";

/** @import { Address } from "./lib/address.js" */
/** @typedef {{ openScreen: (signal: AbortSignal, address: Address) => unknown }} Screen `signal` ends when it is left */

/** @type {Record<Address["screen"] | "privateLink", () => Promise<Screen>>} */
const SCREENS = {
  home: () => load(import("./home/home.js")),
  games: () => load(import("./games/all-games.js")),
  rules: () => load(import("./rules/rules.js")),
  learn: () => load(import("./learn/learn.js")),
  editor: () => load(import("./editor/editor.js")),
  set: () => load(import("./sets/page.js")),
  room: () => load(import("./room/entrance.js")),
  privateLink: () => load(import("./devices/private-link.js")),
  unknown: async () => ({ openScreen: () => show(() => troubleView(t("cannotOpenPage"), "not_found")) }),
};

const basics = Promise.all([useLanguage(preferredLanguage()), loadSprite("art/icons.svg")]);
let leaving = new AbortController();

/** If the first screen fails, `boot.js` reloads, a few times at most. */
export async function start() {
  startRouter(() => {
    leaving.abort();
    leaving = new AbortController();
    const { signal } = leaving;
    route(signal).catch(() => signal.aborted || recover(signal));
  });
  if ("serviceWorker" in navigator) listen(navigator.serviceWorker, "message", answerAlert);
  watchStored("forgotten", reload);
  await route(leaving.signal);
}

/** @param {AbortSignal} signal */
async function route(signal) {
  const address = currentAddress();
  leaveScreen();
  const [{ openScreen }] = await Promise.all([SCREENS[address.player ? "privateLink" : address.screen](), basics]);
  if (!signal.aborted) await openScreen(signal, address);
}

/** @param {AbortSignal} signal */
function recover(signal) {
  show(() => troubleView(t("cannotOpenPage"), "offline"));
  reloadWhenOnline(signal);
}

/**
 * When an alert is tapped, `sw.js` asks each tab whether it shows that game, and then tells one to open it.
 * @param {MessageEvent<{ type: "ask" | "open", url: string }>} message
 */
function answerAlert({ data: { type, url }, ports }) {
  const [wanted, shown] = [readAddress(url, document.baseURI), currentAddress()];
  if (type === "ask") ports[0].postMessage(wanted.screen === shown.screen && wanted.id === shown.id);
  if (type === "open") navigate(wanted);
}
