// The review's own dictionary, which a game does not load until it is over or a hint is asked for.
import { load } from "../lib/errors.js";
import { Dictionary, merge } from "../text/language.js";

export const dictionary = new Dictionary({
  en: () =>
    merge(
      load(import("../text/en/review.js")),
      load(import("../text/en/reasons.js")),
      load(import("../text/en/takeaway.js")),
    ),
  ja: () =>
    merge(
      load(import("../text/ja/review.js")),
      load(import("../text/ja/reasons.js")),
      load(import("../text/ja/takeaway.js")),
    ),
});

export const { t: say, phrase: words } = dictionary;
