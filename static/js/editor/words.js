// The editor's own dictionary, which no other screen loads.
import { load } from "../lib/errors.js";
import { Dictionary } from "../text/language.js";

export const dictionary = new Dictionary({
  en: () => load(import("../text/en/editor.js")),
  ja: () => load(import("../text/ja/editor.js")),
});

export const { t: say, phrase: sentence, has: isKey } = dictionary;
