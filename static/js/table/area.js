// What acting at an area would bring me now, in a line for the board and in full on request.
import { icon, scene } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { closeDialog, openDialog } from "../lib/screen.js";
import { areaName, SEATS } from "../pieces/names.js";
import { amount, amounts, contents, exchange, inWords, piece, tersely, whyNot } from "../pieces/tokens.js";
import { track } from "../pieces/track.js";
import { listOf, t } from "../text/language.js";
import { isOpen, take } from "./choices.js";
import { current } from "./context.js";

/** @import { Action, Area, Outlook } from "../../protocol" */
/** @import { Table } from "./context.js" */

/** What choosing this area means now. @param {Table} table @param {Area} area @returns {Action} */
export function areaAction({ state, draft }, area) {
  if (state.step.type === "station") return { type: "place_station", area };
  return { type: draft.agent ? "use_agent" : "place", area, boost: Boolean(draft.boost) };
}

/** @param {Table} table @param {Area} area */
export const outlookAt = ({ preview, draft }, area) =>
  preview.areas?.[area]?.[draft.agent ? "agent" : "card"]?.[draft.boost ? 1 : 0];

/** @param {Table} table @param {Area} area */
export function buildingsAt({ state, names }, area) {
  return SEATS.flatMap((seat) => {
    const { shops, trading_houses, station } = state.players[seat];
    const stands = {
      trading_house: trading_houses.includes(area),
      shop: shops.includes(area),
      station: station === area,
    };
    return /** @type {const} */ (["trading_house", "shop", "station"])
      .filter((kind) => stands[kind])
      .map((kind) => piece(seat, kind, t("owned", { name: names[seat], thing: t(`thing.${kind}`) })));
  });
}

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

/** @param {Table} opened @param {Area} area */
export function openArea(opened, area) {
  openDialog(() => {
    const table = current(opened);
    const { set } = table;
    const buildings = buildingsAt(table, area);
    const rates =
      area === "chinatown" && set.areas.chinatown.rates.map(({ pay, gain }) => h("li", exchange(pay, gain)));
    const body = [
      h(
        "div.area-print",
        h("span.view", scene(area), h("span.built", buildings)),
        track(set, area, outlookAt(table, area)?.power),
      ),
      h("p", t(`about.${area}`), set.open_areas.includes(area) && [" ", t("about.open")]),
      rates && h("ul.rates", rates),
      buildings.length > 0 && h("p.fine", t("about.buildings")),
      verdict(table, area),
    ];
    return { title: areaName(area), body };
  });
}

/** @param {Table} table @param {Area} area */
function verdict(table, area) {
  const { why, shares } = table.preview.areas?.[area] ?? {};
  const outlook = outlookAt(table, area);
  const action = areaAction(table, area);
  if (!outlook || !isOpen(table, action)) return why && h("p.verdict", whyNot(why));
  const gain = contents(outlook.gain ?? {}).length ? inWords(outlook.gain ?? {}) : "";
  const onclick = () => {
    closeDialog();
    take(table, action);
  };
  return [
    h(
      "div.verdict",
      h("p", h("b", powerSum(table, area, outlook))),
      h("p", t("outlook.now"), listOf([prospect(area, outlook), gain].filter(Boolean)) || t("nothing")),
      shares && !table.draft.agent && h("p", t("outlook.shares")),
    ),
    h("div.buttons", h("button.button.primary", { onclick }, t("actHere"))),
  ];
}
