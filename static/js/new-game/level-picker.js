// The slider that chooses how strongly the computer plays. This browser remembers where it was left.
import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { LEVELS, levelName, levelNumber } from "../pieces/levels.js";
import { t } from "../text/language.js";

/** @import { Level } from "../../protocol" */

/** @returns {Level} */
export function myLevel() {
  const stored = recall("level", /** @type {string} */ (""));
  return LEVELS.find((level) => level === stored) ?? "easy";
}

/** @param {Level} level */
export const chooseLevel = (level) => remember("level", level);

export function levelPicker() {
  const level = myLevel();
  const slider = {
    type: "range",
    name: "level",
    min: 1,
    max: LEVELS.length,
    value: levelNumber(level),
    "aria-label": t("home.level"),
    "aria-valuetext": levelName(level),
    oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) => chooseLevel(LEVELS[target.valueAsNumber - 1]),
  };
  return h("label.level-picker", h("span", t("home.level")), h("b", levelName(level)), h("input", slider));
}
