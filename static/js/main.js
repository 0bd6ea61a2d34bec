// Chooses the screen for the address. Each screen's code is fetched only when it is opened.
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
  const token = takeSeatToken();
  const path = location.pathname.slice(new URL(document.baseURI).pathname.length);
  const room = path.match(/^r\/([^/]+)/)?.[1];
  const basics = Promise.all([useLanguage(preferredLanguage()), loadSprite("art/icons.svg")]);
  if (room) {
    const [{ openRoom }] = await Promise.all([import("./room/room.js"), basics]);
    await openRoom(room, token, signal);
  } else if (path === "rules") {
    const [{ openRules }] = await Promise.all([import("./rules/rules.js"), basics]);
    await openRules(signal);
  } else {
    const [{ openHome }] = await Promise.all([import("./home/home.js"), basics]);
    await openHome(signal);
  }
}

/** A private link carries a seat's secret in its fragment, which must not stay where it could be copied. */
function takeSeatToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get("seat");
  if (token) history.replaceState(history.state, "", location.pathname + location.search);
  return token;
}
