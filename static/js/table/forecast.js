// The words for what acting at an area would bring me now.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { amount, amounts, contents, inWords, tersely } from "../pieces/tokens.js";
import { listOf, t } from "../text/language.js";

/** @import { Area, Outlook } from "../../protocol" */
/** @import { Table } from "./model.js" */

/** The part of an outlook that is not a gain of stock. @param {Area} area @param {Outlook} outlook */
function prospect(area, { draw = 0, keep = 0, trades = 0, cards = 0 }) {
  if (area === "port") return draw ? t("outlook.port", { draw, keep }) : t("outlook.noOrders");
  if (area === "chinatown") return t("outlook.trades", { count: trades });
  if (area === "laboratory" || area === "church")
    return cards ? t("outlook.cards", { count: cards }) : t("outlook.noCards");
  return "";
}

/** @param {Area} area @param {Outlook} outlook */
export function outlookLine(area, outlook) {
  const { power, gain = {}, draw, bonus, build } = outlook;
  const words = prospect(area, outlook);
  return [
    amount("power", power),
    h(
      "span.yield",
      icon("next"),
      words,
      (!words || contents(gain).length > 0) && (words ? tersely : amounts)(gain),
      Boolean(draw) && icon("lock", t("final")),
    ),
    Boolean(bonus) && icon("bonus", t("outlook.bonus")),
    build && icon("build", t("outlook.build")),
  ];
}

/** "3 + shop 1 + boost 1 = 5: bonus card, may build". @param {Table} table @param {Area} area @param {Outlook} outlook */
export function powerSum({ state, preview, draft, near }, area, { power, bonus, build }) {
  const { power_cards, next_card } = state.players[near];
  const base = draft.agent
    ? t("sum.agent", { count: state.rules.agent_power })
    : t("sum.card", { count: power_cards[next_card ?? 0].power });
  const plus = { ...preview.areas?.[area]?.plus, boost: draft.boost ? 1 : 0 };
  const terms = /** @type {const} */ (["shop", "trading_house", "station", "technologies", "boost"])
    .filter((term) => plus[term])
    .map((term) => t(`sum.${term}`, { count: Number(plus[term]) }));
  const perks = listOf([bonus ? t("outlook.bonus") : "", build ? t("outlook.build") : ""].filter(Boolean));
  return `${[base, ...terms].join(" + ")} = ${t("sum.total", { power })}${perks && t("colon") + perks}`;
}

/** The forecast in full, a paragraph for each point. @param {Table} table @param {Area} area @param {Outlook} outlook */
export function outlookInFull(table, area, outlook) {
  const gain = contents(outlook.gain ?? {}).length ? inWords(outlook.gain ?? {}) : "";
  return [
    h("p", h("b", powerSum(table, area, outlook))),
    h("p", t("outlook.now"), listOf([prospect(area, outlook), gain].filter(Boolean)) || t("nothing")),
    table.preview.areas?.[area]?.shares && !table.draft.agent && h("p", t("outlook.shares")),
  ];
}
