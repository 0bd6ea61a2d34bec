// What a player achieves, in words.
import { h } from "../lib/dom.js";
import { areaName, cardOf, technologyName } from "../pieces/names.js";
import { amounts } from "../pieces/tokens.js";
import { t } from "../text/table.js";
import { words } from "./words.js";

/** @import { Area, CardSet, Feat } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */

/** "takes Waterworks", or after "to", "take Waterworks". @param {"does" | "do"} form @param {CardSet} set @param {Feat} feat @param {Area} [named] */
export const featText = (form, set, feat, named) => words(`${form}.${feat.type}`, { thing: thing(set, feat, named) });

/** @param {CardSet} set @param {string} id */
export function orderText(set, id) {
  const { points, pay } = cardOf(set.orders, id);
  return words("thing.order", { points, pay: amounts(pay) });
}

/** What a feat is done to. @param {CardSet} set @param {Feat} feat @param {Area} [named] already @returns {Child} */
export function thing(set, feat, named) {
  switch (feat.type) {
    case "completes":
    case "keeps":
      return orderText(set, feat.card);
    case "new_orders":
    case "agents":
    case "clears":
      return words(`thing.${feat.type}`, { count: feat.count });
    case "technology":
      return h("b", technologyName(cardOf(set.technologies, feat.card)));
    case "church_card": {
      const { points, faith } = cardOf(set.church_cards, feat.card);
      return words("thing.church_card", { points, faith });
    }
    case "builds":
      return words(feat.area === named ? "thing.building" : "thing.builds", {
        building: t(`thing.${feat.building}`).toLowerCase(),
        area: h("b", areaName(feat.area)),
      });
    case "station":
      return words("thing.station", { area: h("b", areaName(feat.area)) });
    case "upgrades": {
      const { power, upgraded } = set.power_cards[feat.slot];
      return words("thing.upgrades", { from: power, to: upgraded });
    }
  }
}
