// The language in use, and the dictionaries. Each is fetched in that language only, when a screen first needs it.
import { h, View } from "../lib/dom.js";
import { codeOf, load } from "../lib/errors.js";
import { recall, remember } from "../lib/storage.js";

/** @import { Child } from "../lib/dom.js" */
/** @typedef {typeof LANGUAGES[number]} Language */

const LANGUAGES = /** @type {const} */ (["en", "ja"]);

/** @type {Language} */
let current = "en";
/** Those that a change of language must fetch again. @type {Set<Dictionary<any>>} */
const inUse = new Set();

/** @template {Record<string, any>} Texts */
export class Dictionary {
  /** @type {Partial<Record<Language, Texts>>} */
  #loaded = {};
  #modules;

  /** @param {Record<Language, () => Promise<{ default: Texts }>>} modules */
  constructor(modules) {
    this.#modules = modules;
  }

  /** Must be awaited before any text is used. */
  async load(language = current) {
    inUse.add(this);
    this.#loaded[language] ??= (await this.#modules[language]()).default;
  }

  /** @param {Language} language */
  isLoaded(language) {
    return language in this.#loaded;
  }

  get texts() {
    return /** @type {Texts} */ (this.#loaded[current]);
  }

  /** @param {string} key @returns {key is keyof Texts & string} */
  has = (key) => Object.hasOwn(this.texts, key);

  /** A sentence whose `{blanks}` may be filled with icons as well as words. @type {(key: keyof Texts, blanks?: Record<string, Child>) => Child[]} */
  phrase = (key, blanks = {}) => fill(this.texts[key], blanks);

  /** @type {(key: keyof Texts, blanks?: Record<string, string | number>) => string} */
  t = (key, blanks) => (blanks ? this.phrase(key, blanks).join("") : this.texts[key]);
}

/**
 * @template {unknown[]} Parts
 * @typedef {Parts extends [Promise<{ default: infer A }>, ...infer Rest] ? A & Merged<Rest> : unknown} Merged
 */
/**
 * Several files of texts, as one.
 * @template {Promise<{ default: object }>[]} Parts @param {Parts} parts @returns {Promise<{ default: Merged<Parts> }>}
 */
export async function merge(...parts) {
  const texts = (await Promise.all(parts)).map((part) => part.default);
  return { default: Object.assign({}, ...texts) };
}

/** What every screen needs. The server finds these imports here, and names them as preloads. */
export const COMMON = {
  en: () => load(import("./en/common.js")),
  ja: () => load(import("./ja/common.js")),
};
const common = new Dictionary(COMMON);
inUse.add(common);

export const { t, phrase } = common;

export const language = () => current;

export function preferredLanguage() {
  const wishes = [recall("language", ""), ...navigator.languages].map((tag) => tag.split("-")[0]);
  return wishes.flatMap((wish) => LANGUAGES.filter((known) => known === wish))[0] ?? "en";
}

/** @param {Language} next */
export async function useLanguage(next) {
  // A screen may begin to use another dictionary meanwhile.
  const missing = () => [...inUse].filter((dictionary) => !dictionary.isLoaded(next));
  while (missing().length) await Promise.all(missing().map((dictionary) => dictionary.load(next)));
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

/** An entry of the form "one|many" is chosen by `count`. @param {string} entry @param {Record<string, Child>} blanks @returns {Child[]} */
function fill(entry, blanks) {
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

/** A newer server may know codes that this page does not. @param {string} code */
export function errorText(code) {
  const key = `error.${code}`;
  return t(common.has(key) ? key : "error.internal");
}

/** @param {unknown} error */
export const explain = (error) => errorText(codeOf(error));

/** "a, b, c" as the language writes it. @param {string[]} items */
export const listOf = (items) => items.join(t("comma"));
