// The server's reasons for a turn, as sentences.
import { h } from "../lib/dom.js";
import { technologyText } from "../pieces/effects.js";
import { areaName, cardOf, rivalOf, sentenceGap, technologyName } from "../pieces/names.js";
import { amounts, contents } from "../pieces/tokens.js";
import { language } from "../text/language.js";
import { t } from "../text/table.js";
import { dictionary, say, words } from "./words.js";

/** @import { Area, CardSet, Feat, Otherwise, Reason, Seat } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "../table/model.js" */
/** @typedef {"better" | "played" | "hint"} Subject the turn that the reasons speak for */

/** For a hint, which needs nothing else of the review. */
export const loadReasons = () => dictionary.load().then(() => hintText);

/** @param {Table} table @param {Seat} seat @param {Reason[]} reasons @param {Subject} about */
const hintText = (table, seat, reasons, about) => reasonText(table, seat, { reasons }, about);

/** @param {Table} table @param {Seat} seat @param {{ reasons: Reason[] }} line @param {Subject} about @returns {Child} */
export function reasonText(table, seat, { reasons }, about) {
  if (!reasons.length) return say("why.none");
  const [rival, other] = [h("bdi", table.names[rivalOf(seat)]), say(`other.${about}`)];
  const sentences = reasons.map((reason, index) => [
    index > 0 && sentenceGap(),
    sentence(table, reason, { subject: say(index ? "subject.again" : `subject.${about}`), rival, other }),
  ]);
  // A hint has the card on the table beside it.
  return [sentences, about !== "hint" && reasons.map((reason) => footnote(table.set, reason))];
}

/** A technology's name alone is no reason, so this says what it does. @param {CardSet} set @param {Reason} reason */
function footnote(set, reason) {
  if (reason.type !== "gains" || reason.feat.type !== "technology") return null;
  const card = cardOf(set.technologies, reason.feat.card);
  return h("small.footnote", technologyName(card), t("colon"), technologyText(card));
}

/** @param {Table} table @param {Reason} reason @param {Record<string, Child>} parties @returns {Child} */
function sentence({ set, state }, reason, parties) {
  switch (reason.type) {
    case "gains": {
      const { feat, turns } = reason;
      return words(turns ? "why.ahead" : "why.now", {
        ...parties,
        feat: words(`${turns ? "do" : "does"}.${feat.type}`, { thing: thing(set, feat) }),
        when: words("why.when", { count: turns }),
        otherwise: otherwise(set, reason.otherwise, parties),
      });
    }
    case "blocks": {
      const feat = reason.feat && words(`do.${reason.feat.type}`, { thing: thing(set, reason.feat, reason.area) });
      return words(feat ? "why.blocksFeat" : "why.blocks", { ...parties, area: h("b", areaName(reason.area)), feat });
    }
    case "majority": {
      const points = t("count.points", { count: state.rules.majority_points });
      const blanks = { ...parties, points, majority: say(`majority.${reason.of}`) };
      return words(reason.is_won ? "why.majorityWon" : "why.majoritySaved", blanks);
    }
    case "stock": {
      const blanks = { ...parties, more: amounts(reason.more), less: amounts(reason.less) };
      return words(contents(reason.less).length ? "why.moreLess" : "why.more", blanks);
    }
    case "supplies": {
      const [gain, lacks] = [amounts(reason.gain), amounts(reason.lacks)];
      const blanks = { ...parties, gain, lacks, order: order(set, reason.card) };
      return words(contents(reason.lacks).length ? "why.supplies" : "why.suppliesAll", blanks);
    }
  }
}

/** @param {CardSet} set @param {Otherwise} fate @param {Record<string, Child>} parties */
function otherwise(set, fate, parties) {
  if (fate.type === "missed") return null;
  // English can leave the noun out the second time; Japanese needs its counter.
  if (fate.type === "instead" && "count" in fate.feat && language() === "en")
    return words("why.instead", { thing: fate.feat.count });
  const blanks = {
    count: fate.type === "later" && fate.turns,
    thing: fate.type === "instead" && thing(set, fate.feat),
  };
  return words(`why.${fate.type}`, { ...parties, ...blanks });
}

/** @param {CardSet} set @param {string} id */
function order(set, id) {
  const { points, pay } = cardOf(set.orders, id);
  return words("thing.order", { points, pay: amounts(pay) });
}

/** What a feat is done to. @param {CardSet} set @param {Feat} feat @param {Area} [named] already @returns {Child} */
function thing(set, feat, named) {
  switch (feat.type) {
    case "completes":
    case "keeps":
      return order(set, feat.card);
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
