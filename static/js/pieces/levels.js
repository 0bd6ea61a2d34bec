// The computer's levels: their numbers, and what the server and the page call them.
import { t } from "../text/language.js";

/** @import { Level } from "../../protocol" */

/** Weakest first. @type {Level[]} */
export const LEVELS = [
  "level-1",
  "easy",
  "level-3",
  "level-4",
  "level-5",
  "normal",
  "level-7",
  "hard",
  "level-9",
  "level-10",
];

/** @param {Level} level */
export const levelNumber = (level) => LEVELS.indexOf(level) + 1;

/** Such as "Level 3" or "Level 6 · Normal". @param {Level} level */
export function levelName(level) {
  const numbered = t("level.number", { number: levelNumber(level) });
  const isNamed = level === "easy" || level === "normal" || level === "hard";
  return isNamed ? `${numbered} · ${t(`level.${level}`)}` : numbered;
}
