// The review's own dictionary, which a game does not load until it is over or a hint is asked for.
import { load } from "../lib/errors.js";
import { Dictionary } from "../text/language.js";

export const dictionary = new Dictionary({
  en: () => load(import("../text/en/review.js")),
  ja: () => load(import("../text/ja/review.js")),
});

export const { t: say, phrase: words } = dictionary;
