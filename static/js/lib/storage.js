// What this browser remembers. Where storage is blocked or full, it remembers until the tab closes.
import { listen } from "./events.js";

const PREFIX = "yokohama:";

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @template T @param {string} key @param {T} fallback @returns {T} */
export function recall(key, fallback) {
  if (unsaved.has(key)) return /** @type {T} */ (unsaved.get(key) ?? fallback);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** Returns whether it will outlive the tab. @param {string} key @param {unknown} value null forgets */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  return !unsaved.has(key);
}

/** The rest of each remembered key that begins with `start`. @param {string} start */
export function keysAfter(start) {
  const keys = [...new Set([...savedKeys(), ...unsaved.keys()])];
  return keys.filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
}

function savedKeys() {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}

/** @param {string} key @param {() => unknown} callback called when another tab changes it */
export function watchStored(key, callback) {
  listen(window, "storage", (/** @type {StorageEvent} */ event) => event.key === PREFIX + key && callback());
}
