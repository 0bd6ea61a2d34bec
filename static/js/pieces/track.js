// An area's power track: what each power brings there.
import { icon } from "../lib/art.js";
import { spoken } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { phrase, t } from "../text/language.js";
import { amount } from "./tokens.js";

/** @import { Area, CardSet } from "../../protocol" */

const HARVESTS = /** @type {const} */ ({
  fishery: "fish",
  tea_plantation: "tea",
  silk_mill: "silk",
  copper_mine: "copper",
  bank: "yen",
});

/** @param {CardSet} set @param {Area} area @param {number} [power] to point out */
export function track({ areas }, area, power) {
  switch (area) {
    case "laboratory":
      return terms("invention", phrase("track.laboratory", { yen: amount("yen", areas.laboratory.yen_per_industry) }));
    case "church":
      return terms("church_card", [t("track.church")]);
    case "chinatown":
      return scale(icon("lantern", t("thing.trades")), areas.chinatown.trades, power);
    case "customs":
      return scale(icon("cleared", t("thing.cleared")), areas.customs.clear, power);
    case "port": {
      const { draw, keep } = areas.port;
      const longer = draw.length > keep.length ? draw : keep;
      const pairs = longer.map((_, index) => `${keep[index] ?? keep.at(-1)}/${draw[index] ?? draw.at(-1)}`);
      return scale(icon("order", t("track.port")), pairs, power);
    }
    default:
      return scale(icon(HARVESTS[area], t(`thing.${HARVESTS[area]}`)), areas[area].gain, power);
  }
}

/** @param {string} symbol @param {import("../lib/dom.js").Child} text */
const terms = (symbol, text) => h("span.track.terms", icon(symbol), h("span", {}, text));

/** @param {import("../lib/dom.js").View} symbol @param {(number | string)[]} entries @param {number} [power] */
function scale(symbol, entries, power = 0) {
  const cells = entries.map((entry, index) => {
    const isLast = index === entries.length - 1;
    const reached = index + 1 === Math.min(power, entries.length);
    const heading = h("small", spoken(t("thing.power")), index + 1, isLast && "+");
    return h("span.cell", { class: { reached } }, heading, spoken(":"), h("b", entry));
  });
  return h("span.track", h("span.cell.legend", h("small", icon("power")), symbol), cells);
}
