// Chooses the screen for the address. Each screen's code is fetched only when it is opened.
import { takeAddress } from "./lib/address.js";
import { loadSprite } from "./lib/art.js";
import { onNavigate } from "./lib/navigation.js";
import { preferredLanguage, useLanguage } from "./text/language.js";

let leaving = new AbortController();

export async function start() {
  onNavigate(() => route().catch(() => location.reload()));
  await route();
}

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  // Until the next screen is shown, the last one says that something is on its way.
  document.documentElement.classList.add("opening");
  const [open] = await Promise.all([
    screenFor(takeAddress()),
    useLanguage(preferredLanguage()),
    loadSprite("art/icons.svg"),
  ]);
  if (!signal.aborted) await open(signal);
}

/** @param {ReturnType<typeof takeAddress>} address @returns {Promise<(signal: AbortSignal) => unknown>} */
async function screenFor({ path, player, token }) {
  if (player) return (await import("./home/private-link.js")).openPrivateLink.bind(null, player);
  const room = path.match(/^r\/([^/]+)/)?.[1];
  if (room) return (await import("./room/entrance.js")).openRoom.bind(null, room, token);
  const set = path.match(/^sets\/([a-z0-9]+)/)?.[1];
  if (set) return (await import("./sets/page.js")).openSet.bind(null, set);
  switch (path) {
    case "":
      return (await import("./home/home.js")).openHome;
    case "games":
      return (await import("./home/all-games.js")).openAllGames;
    case "rules":
      return (await import("./rules/rules.js")).openRules;
    case "editor":
      return (await import("./editor/editor.js")).openEditor;
    default:
      return (await import("./home/trouble.js")).openNotFound;
  }
}
