// The lesson's own dictionary.
import { load } from "../lib/errors.js";
import { Dictionary } from "../text/language.js";

export const dictionary = new Dictionary({
  en: () => load(import("../text/en/lesson.js")),
  ja: () => load(import("../text/ja/lesson.js")),
});

export const { t: say, phrase: words } = dictionary;
