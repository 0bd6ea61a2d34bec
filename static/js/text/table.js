// The words of the table and of the room around it, which an invitation's form does not wait for.
import { load } from "../lib/errors.js";
import { COMMON, Dictionary, merge } from "./language.js";

export const tableTexts = new Dictionary({
  en: () => merge(COMMON.en(), load(import("./en/table.js")), load(import("./en/glossary.js"))),
  ja: () => merge(COMMON.ja(), load(import("./ja/table.js")), load(import("./ja/glossary.js"))),
});

export const { t, phrase } = tableTexts;
