// The server's mistakes and warnings, in the user's language.
import { areaName, sentences } from "../pieces/names.js";
import { t } from "../text/language.js";
import { parseBundle, THINGS } from "./notation.js";
import { pathOf } from "./paths.js";
import { AREAS } from "./shape.js";
import { excerpt, isKey, say } from "./words.js";

/** @import { Path } from "./paths.js" */
/** @typedef {{ least?: number, most?: number, count?: number, power?: number, meant?: string, found?: string, cause?: string }} Details Each code has some of them. */
/** @typedef {{ code: string, path: string, line?: number, message: string, value?: unknown } & Details} Mistake `value` is what the set has there. */

const BUNDLES = ["pay", "gain", "gains"];
const TRACKS = ["gain", "trades", "draw", "keep", "clear"];

/** @param {Path} place */
const lastKey = (place) => String(place.findLast((key) => typeof key === "string") ?? "");

/** @param {Path} place */
const isTrack = (place) => place[0] === "areas" && TRACKS.includes(String(place[2]));

/** Nothing is wrong yet: it has only not been typed. @param {Mistake} mistake */
export const isUnfinished = ({ code, count = 0, least = 0 }) =>
  code === "missing" || (code === "wrong_count" && count < least);

/** @param {Mistake} mistake */
export function advice(mistake) {
  const { code, path, message, value, least = 0, most = 0, count = 0, power = 0, meant = "", found, cause } = mistake;
  const place = pathOf(path);
  const key = lastKey(place);
  const blanks = { least, most, count, power, key, meant, found: found ?? "" };
  const [choose, explanation] = [`choose.${key}`, `cause.${cause === "unexpected" && !found ? "line_ends" : cause}`];
  if (isKey(explanation)) return say(explanation, blanks);
  if (value === "") return say("mistake.missing");
  if (isUnfinished(mistake) && count === 0 && place.length > 1 && isKey(choose)) return say(choose);
  if (code === "wrong_count") return say(count < least ? "mistake.tooFew" : "mistake.tooMany", blanks);
  if (code === "bad_number" && isTrack(place)) return say("mistake.track", blanks);
  if (code === "not_a_table" && BUNDLES.includes(key)) return bundleAdvice(value);
  const text = [`mistake.${code}`, `warning.${code}`].find(isKey);
  // A newer server may know codes that this page does not.
  return text ? say(text, blanks) + (meant ? say("mistake.meant", { meant }) : "") : message;
}

/** @param {unknown} value */
function bundleAdvice(value) {
  const reading = typeof value === "string" ? parseBundle(value) : {};
  if (!("fault" in reading)) return say("mistake.bundle");
  const cause = say(`amounts.${reading.fault}`, { found: excerpt(reading.found) });
  return sentences(cause, reading.fault === "word" && say("mistake.bundle"));
}

/** What the field at a place is called. @param {Path} place */
function fieldName(place) {
  const thing = THINGS.find((thing) => thing === place.at(-1) && BUNDLES.includes(lastKey(place.slice(0, -1))));
  if (thing) return t(`thing.${thing}`);
  if (isTrack(place) && place[2] === "gain") return "";
  const label = place.map((key) => `field.${key}`).findLast(isKey);
  return label ? say(label) : "";
}

/** For a mistake shown at its card. @param {Mistake} mistake */
export const mistakeText = (mistake) =>
  [fieldName(pathOf(mistake.path)), advice(mistake)].filter(Boolean).join(t("colon"));

/** For a mistake that is told away from its card, and must say where it is. @param {Mistake} mistake */
export function placedMistakeText(mistake) {
  const [list, entry] = pathOf(mistake.path);
  const [row, section] = [`row.${list}`, `section.${list}`];
  const area = AREAS.find((area) => list === "areas" && area === entry);
  const card =
    typeof entry === "number" && isKey(row) ? say(row, { number: entry + 1 }) : isKey(section) && say(section);
  const line = mistake.line && say("file.line", { number: mistake.line });
  return [line, area ? areaName(area) : card, mistakeText(mistake)].filter(Boolean).join(t("colon"));
}
