// The language in use, and its dictionary.
import { h, View } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";

/** @import { Child } from "../lib/dom.js" */
/** @typedef {keyof typeof DICTIONARIES} Language */
/** @typedef {keyof typeof import("./en/site.js").default | keyof typeof import("./en/game.js").default} Key */

const DICTIONARIES = {
  en: () => Promise.all([import("./en/site.js"), import("./en/game.js")]),
  ja: () => Promise.all([import("./ja/site.js"), import("./ja/game.js")]),
};

/** @type {Language} */
let current = "en";
/** @type {Record<Key, string>} */
let dictionary;

export const language = () => current;

/** @returns {Language} */
export function preferredLanguage() {
  const wishes = [recall("language", ""), ...navigator.languages].map((tag) => tag.split("-")[0]);
  return /** @type {Language} */ (wishes.find((tag) => Object.hasOwn(DICTIONARIES, tag)) ?? "en");
}

/** @param {Language} next */
export async function useLanguage(next) {
  const [site, game] = await DICTIONARIES[next]();
  dictionary = { ...site.default, ...game.default };
  current = next;
  document.documentElement.lang = next;
  document.title = t("title");
  dispatchEvent(new Event("translated"));
}

/** @param {Language} next */
export function switchLanguage(next) {
  remember("language", next);
  return useLanguage(next);
}

/** A sentence whose `{blanks}` may be filled with icons as well as words. @param {Key} key @param {Record<string, Child>} [blanks] */
export const phrase = (key, blanks = {}) => fill(dictionary[key], blanks);

/** An entry of the form "one|many" is chosen by `count`. @param {string} entry @param {Record<string, Child>} blanks @returns {Child[]} */
export function fill(entry, blanks) {
  const [one, many = one] = entry.split("|");
  const parts = (blanks.count === 1 ? one : many).split(/\{(\w+)\}/);
  return withStopsAttached(parts.flatMap((part, index) => (index % 2 ? blanks[part] : part)));
}

/** A browser would break the line between an amount and the stop or comma after it. @param {Child[]} parts */
function withStopsAttached(parts) {
  /** @type {Child[]} */
  const line = [];
  for (const part of parts.filter((part) => part || part === 0)) {
    const last = line.at(-1);
    const followsAmount = last instanceof View && last.selector.startsWith("span.amount");
    if (followsAmount && typeof part === "string" && /^[.,。、]/.test(part)) {
      line.splice(-1, 1, h("span.unbroken", last, part[0]), part.slice(1));
    } else line.push(part);
  }
  return line;
}

/** @param {Key} key @param {Record<string, string | number>} [blanks] */
export const t = (key, blanks) => (blanks ? phrase(key, blanks).join("") : dictionary[key]);

/** A newer server may know codes that this page does not. @param {string} code */
export function errorText(code) {
  const key = `error.${code}`;
  return t(key in dictionary ? /** @type {Key} */ (key) : "error.internal");
}

/** "a, b, c" as the language writes it. @param {string[]} items */
export const listOf = (items) => items.join(t("comma"));
