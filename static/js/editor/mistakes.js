// The server's mistakes, in the user's language.
import { areaName } from "../pieces/names.js";
import { t } from "../text/language.js";
import { THINGS } from "./notation.js";
import { pathOf } from "./paths.js";
import { AREAS } from "./shape.js";
import { isKey, say } from "./words.js";

/** @import { Path } from "./paths.js" */
/** @typedef {{ least?: number, most?: number, count?: number, meant?: string }} Details Each code has some of them. */
/** @typedef {{ code: string, path: string, line?: number, message: string } & Details} Mistake */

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
export function advice({ code, path, message, least = 0, most = 0, count = 0, meant }) {
  const place = pathOf(path);
  const key = lastKey(place);
  const blanks = { least, most, count, key };
  if (
    isUnfinished({ code, path, message, least, count }) &&
    count === 0 &&
    isKey(`choose.${key}`) &&
    place.length > 1
  ) {
    return say(/** @type {"choose.when"} */ (`choose.${key}`));
  }
  if (code === "wrong_count") return say(count < least ? "mistake.tooFew" : "mistake.tooMany", blanks);
  if (code === "bad_number" && isTrack(place)) return say("mistake.track", blanks);
  if (code === "not_a_table" && BUNDLES.includes(key)) return say("mistake.bundle");
  const text = `mistake.${code}`;
  // A newer server may know codes that this page does not.
  return isKey(text) ? say(text, blanks) + (meant ? say("mistake.meant", { meant }) : "") : message;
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

/** For a mistake in a file, which must say where it is. @param {Mistake} mistake */
export function mistakeInFile(mistake) {
  const [list, entry] = pathOf(mistake.path);
  const [row, section] = [`row.${list}`, `section.${list}`];
  const area = AREAS.find((area) => list === "areas" && area === entry);
  const card =
    typeof entry === "number" && isKey(row) ? say(row, { number: entry + 1 }) : isKey(section) && say(section);
  const line = mistake.line && say("file.line", { number: mistake.line });
  return [line, area ? areaName(area) : card, mistakeText(mistake)].filter(Boolean).join(t("colon"));
}
