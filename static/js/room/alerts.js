// Calling a player back to the table: the tab's title and icon, a chime, a notification.
import { asset } from "../lib/art.js";
import { redraw, toast } from "../lib/screen.js";
import { recall, remember } from "../lib/storage.js";
import { t } from "../text/language.js";

/** @import { Session } from "./session.js" */

const CHIME_HZ = [587, 880];

/** @type {AudioContext | undefined} */
let audio;

export const isSoundOn = () => recall("sound", true);
export const toggleSound = () => remember("sound", !isSoundOn());

export const canNotify = () => isSecureContext && "Notification" in window;
export const isNotifying = () => canNotify() && Notification.permission === "granted" && recall("notify", false);

export async function toggleNotifying() {
  const wanted = !isNotifying();
  if (wanted && (await Notification.requestPermission()) !== "granted") toast(t("menu.notifyDenied"));
  remember("notify", wanted);
  redraw();
}

/** Returns the function to call whenever the room changes. @param {AbortSignal} signal */
export function turnAlerts(signal) {
  let isMyMove = false;
  /** @type {boolean | undefined} */
  let hadBegun;
  addEventListener("translated", () => markTab(isMyMove), { signal });
  addEventListener("click", unlockSound, { signal });
  signal.addEventListener("abort", () => markTab(false));
  return (/** @type {Session} */ session) => {
    if (!session.info) return;
    const begins = hadBegun === false && session.state && session.seat;
    const myMoveComes = hadBegun && session.isMyMove && !isMyMove;
    if (begins || myMoveComes) call(t(session.isMyMove ? "yourTurn" : "gameBegins"));
    hadBegun = Boolean(session.state);
    if (isMyMove !== session.isMyMove) markTab(session.isMyMove);
    isMyMove = session.isMyMove;
  };
}

/** @param {boolean} isMyMove */
function markTab(isMyMove) {
  document.title = isMyMove ? `${t("yourTurn")} · ${t("title")}` : t("title");
  const favicon = asset(isMyMove ? "art/favicon-turn.svg" : "art/favicon.svg");
  document.querySelector("link[rel=icon]")?.setAttribute("href", favicon);
}

/** @param {string} news */
function call(news) {
  if (isSoundOn()) chime();
  // A notification that cannot be shown leaves the title and the chime.
  if (isNotifying() && !document.hasFocus()) notify(news).catch(console.warn);
}

/** Browsers let sound start only from a gesture. */
function unlockSound() {
  if (!isSoundOn()) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

function chime() {
  if (audio?.state !== "running") return;
  for (const [index, frequency] of CHIME_HZ.entries()) {
    const start = audio.currentTime + index * 0.13;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.08, start).exponentialRampToValueAtTime(0.001, start + 0.7);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.7);
  }
}

/** @param {string} body */
async function notify(body) {
  const options = { body, tag: location.pathname, data: location.href };
  try {
    new Notification(t("title"), options).onclick = () => focus();
  } catch {
    // Android allows them only from a service worker.
    await navigator.serviceWorker.register("sw.js");
    await (await navigator.serviceWorker.ready).showNotification(t("title"), options);
  }
}
