// The words of the table and of the room around it, which an invitation's form does not wait for.
import { load } from "../lib/errors.js";
import { COMMON, Dictionary, merge } from "./language.js";

export const tableTexts = new Dictionary({
  en: () =>
    merge(
      COMMON.en(),
      load(import("./en/turn.js")),
      load(import("./en/mat.js")),
      load(import("./en/story.js")),
      load(import("./en/glossary.js")),
      load(import("./en/ending.js")),
      load(import("./en/room.js")),
    ),
  ja: () =>
    merge(
      COMMON.ja(),
      load(import("./ja/turn.js")),
      load(import("./ja/mat.js")),
      load(import("./ja/story.js")),
      load(import("./ja/glossary.js")),
      load(import("./ja/ending.js")),
      load(import("./ja/room.js")),
    ),
});

export const { t, phrase } = tableTexts;
