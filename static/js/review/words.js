// The review's own dictionary, which a game does not load until it is over or a hint is asked for.
import en from "../text/en/review.js";
import ja from "../text/ja/review.js";
import { fill, language } from "../text/language.js";

/** @import { Child } from "../lib/dom.js" */
/** @typedef {keyof typeof en} Key */

/** A sentence whose blanks may be icons. @param {Key} key @param {Record<string, Child>} [blanks] */
export const words = (key, blanks = {}) => fill({ en, ja }[language()][key], blanks);

/** @param {Key} key @param {Record<string, string | number>} [blanks] */
export const say = (key, blanks) => words(key, blanks).join("");
