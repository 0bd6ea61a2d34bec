// A technology's effects in one cell of a spreadsheet, with the keys of a set's file:
// "reward; when: order bank; gain: 2 yen | exchange; pay: 1 tea; points: 4; or; pay: 3 tea; points: 9".
import { plain, writeBundle } from "./notation.js";
import { effectOf } from "./shape.js";

/** @import { Loose } from "./shape.js" */

const LISTS = ["when", "on", "areas"];

/** @param {Loose[]} effects */
export const writeEffects = (effects) =>
  effects
    .map(({ kind, options, ...terms }) => {
      const blanks = (options ?? [terms]).flatMap((/** @type {Loose} */ option) => ["or", ...writeBlanks(option)]);
      return [kind, ...blanks.slice(1)].join("; ");
    })
    .join(" | ");

/** @param {Loose} terms */
const writeBlanks = (terms) =>
  Object.entries(terms).flatMap(([key, value]) => {
    const text = key === "pay" || key === "gain" ? writeBundle(value, "en") : [value].flat().join(" ");
    return text ? [`${key}: ${text}`] : [];
  });

/** Null unless every word has its place: then the cell is prose. @param {string} text @returns {Loose[] | null} */
export function readEffects(text) {
  const effects = plain(text).split("|").map(readEffect);
  return effects.every((effect) => effect !== null) ? effects : null;
}

/** @param {string} text @returns {Loose | null} */
function readEffect(text) {
  const [kind, ...blanks] = text.split(";").map((part) => part.trim());
  /** @type {Map<string, unknown>[]} */
  const options = [new Map()];
  for (const blank of blanks) {
    const [, key, value] = blank.match(/^(\w+) ?: ?(\S.*)$/) ?? [];
    const option = options[options.length - 1];
    if (blank === "or") options.push(new Map());
    else if (!key || option.has(key)) return null;
    else option.set(key, LISTS.includes(key) ? value.split(/[\s,]+/) : key === "agent" ? value === "true" : value);
  }
  const given = options.map((option) => Object.fromEntries(option));
  const effect = effectOf(given.length > 1 ? { kind, options: given } : { ...given[0], kind });
  const kept = given.length > 1 ? effect?.options : effect && [effect];
  const sizeOf = (/** @type {unknown} */ value) => [value ?? []].flat().length;
  const isWhole = given.every((terms, index) =>
    Object.keys(terms).every((key) => key !== "kind" && sizeOf(terms[key]) === sizeOf(kept?.[index][key])),
  );
  return kept && isWhole ? effect : null;
}
