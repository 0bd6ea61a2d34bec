// The editor's own dictionary, which no other screen loads.
import { load } from "../lib/errors.js";
import { Dictionary } from "../text/language.js";

export const dictionary = new Dictionary({
  en: () => load(import("../text/en/editor.js")),
  ja: () => load(import("../text/ja/editor.js")),
});

export const { t: say, phrase: sentence, has: isKey } = dictionary;

const LONGEST_EXCERPT = 24;

/** Enough of the user's text to know it by. @param {string} text */
export function excerpt(text) {
  const letters = [...text];
  return letters.length > LONGEST_EXCERPT ? `${letters.slice(0, LONGEST_EXCERPT).join("")}…` : text;
}
