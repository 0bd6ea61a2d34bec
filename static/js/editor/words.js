// The editor's own dictionary, which no other screen loads.
import en from "../text/en/editor.js";
import ja from "../text/ja/editor.js";
import { fill, language } from "../text/language.js";

/** @import { Child } from "../lib/dom.js" */
/** @typedef {keyof typeof en} Key */

/** A sentence whose blanks may be fields. @param {Key} key @param {Record<string, Child>} [blanks] */
export const sentence = (key, blanks = {}) => fill({ en, ja }[language()][key], blanks);

/** @param {Key} key @param {Record<string, string | number>} [blanks] */
export const say = (key, blanks) => sentence(key, blanks).join("");

/** @param {string} key @returns {key is Key} */
export const isKey = (key) => Object.hasOwn(en, key);
