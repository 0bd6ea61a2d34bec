// The server's reasons for a turn, as sentences.
//
// What is said of the turn that was played is in the record. So in a reason that is `foreseen`, the guess is always
// about the other turn: the better one's feat, or what would become of it in the next best.
import { h } from "../lib/dom.js";
import { technologyText } from "../pieces/effects.js";
import { areaName, cardOf, rivalOf, sentenceGap, technologyName } from "../pieces/names.js";
import { amount, amounts, contents } from "../pieces/tokens.js";
import { language } from "../text/language.js";
import { t } from "../text/table.js";
import { featText, orderText, thing } from "./feats.js";
import { say, words } from "./words.js";

/** @import { Alternative, Bundle, CardSet, Reason, Seat } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "../table/model.js" */
/** @typedef {"better" | "played"} Subject the turn that the reasons speak for */
/** @typedef {Record<"subject" | "rival" | "other", Child>} Parties */

/** @param {Table} table @param {Seat} seat @param {Alternative} alternative @param {Subject} about @returns {Child} */
export function reasonText(table, seat, { reasons, points = 0 }, about) {
  /** @param {number} index @returns {Parties} */
  const parties = (index) => ({
    subject: say(index ? "subject.again" : `subject.${about}`),
    rival: h("bdi", table.names[rivalOf(seat)]),
    other: say(`other.${about}`),
  });
  const sentences = reasons.map((reason, index) => sentence(table, reason, about, parties(index)));
  const score = { other: say(`other.${about}`), points: t("count.points", { count: Math.abs(points) }) };
  // A feat speaks for its own points, but those that a turn forgoes must never go unsaid.
  const hasFeat = reasons.some((reason) => reason.type === "majority" || (reason.type === "gains" && !reason.turns));
  if (points > 1 && !hasFeat) sentences.push(words("why.pointsMore", score));
  if (!sentences.length) sentences.push(say("why.none"));
  if (points < 0) sentences.push(words("why.pointsFewer", score));
  return [
    sentences.map((each, index) => [index > 0 && sentenceGap(), each]),
    reasons.map((reason) => footnote(table.set, reason)),
  ];
}

/** A technology's name alone is no reason, so this says what it does. @param {CardSet} set @param {Reason} reason */
function footnote(set, reason) {
  if (reason.type !== "gains" || reason.feat.type !== "technology") return null;
  const card = cardOf(set.technologies, reason.feat.card);
  return h("small.footnote", technologyName(card), t("colon"), technologyText(card));
}

/** @param {Table} table @param {Reason} reason @param {Subject} about @param {Parties} parties @returns {Child} */
function sentence({ set, state }, reason, about, parties) {
  switch (reason.type) {
    case "gains": {
      const { feat, turns, foreseen } = reason;
      const time = turns ? "ahead" : foreseen && about === "better" ? "soon" : "now";
      return words(`why.${time}`, {
        ...parties,
        feat: featText(time === "now" ? "does" : "do", set, feat),
        when: words("why.when", { count: turns }),
        otherwise: otherwise(set, reason, about, parties),
      });
    }
    case "blocks": {
      const put = reason.feat && featText("do", set, reason.feat, reason.area);
      const feat = put && words(`why.blocksFeat.${about}`, { feat: put });
      return words(`why.blocks.${about}`, { ...parties, area: h("b", areaName(reason.area)), feat });
    }
    case "majority": {
      const points = t("count.points", { count: state.rules.majority_points });
      const blanks = { ...parties, points, majority: say(`majority.${reason.of}`) };
      return words(`why.majority${reason.is_won ? "Won" : "Saved"}${reason.foreseen ? "Likely" : ""}`, blanks);
    }
    case "stock": {
      const { agents = 0 } = reason;
      const [more, less] = [holdings(reason.more, agents), holdings(reason.less, -agents)];
      return words(less ? "why.moreLess" : "why.more", { ...parties, more, less });
    }
    case "supplies": {
      const [gain, lacks] = [amounts(reason.gain), amounts(reason.lacks)];
      const blanks = { ...parties, gain, lacks, order: orderText(set, reason.card) };
      return words(contents(reason.lacks).length ? "why.supplies" : "why.suppliesAll", blanks);
    }
  }
}

/** @param {Bundle} stock @param {number} agents */
function holdings(stock, agents) {
  const parts = contents(stock).map(([kind, count]) => amount(kind, count));
  if (agents > 0) parts.push(amount("agent", agents));
  return parts.length > 0 && h("span.amounts", parts);
}

/** @param {CardSet} set @param {Reason & { type: "gains" }} reason @param {Subject} about @param {Parties} parties */
function otherwise(set, { otherwise: fate, turns, foreseen }, about, parties) {
  switch (fate.type) {
    case "missed":
      return null;
    case "later":
      return words(`why.later.${about}`, { count: fate.turns });
    case "lost":
      return words(`why.lost.${about}`, parties);
    case "no_orders":
      return words("why.no_orders", parties);
    case "instead": {
      // English can leave the noun out the second time; Japanese needs its counter.
      const other = "count" in fate.feat && language() === "en" ? fate.feat.count : thing(set, fate.feat);
      return words(foreseen && !turns && about === "played" ? "why.insteadLikely" : "why.instead", { thing: other });
    }
  }
}
