// An area: what choosing it means now, and all about it on request.
import { scene } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { closeDialog, openDialog } from "../lib/screen.js";
import { areaName } from "../pieces/names.js";
import { exchange, piece, whyNot } from "../pieces/tokens.js";
import { track } from "../pieces/track.js";
import { t } from "../text/table.js";
import { isOpen, take } from "./choices.js";
import { decksButton } from "./decks.js";
import { outlookInFull } from "./forecast.js";
import { marks, piecesAt } from "./marks.js";

/** @import { Action, Area } from "../../protocol" */
/** @import { Table } from "./model.js" */

/** What choosing this area means now. @param {Table} table @param {Area} area @returns {Action} */
export function areaAction({ state, draft }, area) {
  if (state.step.type === "station") return { type: "place_station", area };
  return { type: draft.agent ? "use_agent" : "place", area, boost: Boolean(draft.boost) };
}

/** @param {Table} table @param {Area} area */
export const outlookAt = ({ preview, draft }, area) =>
  preview.areas?.[area]?.[draft.agent ? "agent" : "card"]?.[draft.boost ? 1 : 0];

/** @param {Table} table @param {Area} area */
export const buildingsAt = (table, area) =>
  piecesAt(table, area).map(({ seat, kind }) =>
    piece(seat, kind, t("owned", { name: table.names[seat], thing: t(`thing.${kind}`) })),
  );

/** @param {Table} opened @param {Area} area */
export function openArea(opened, area) {
  openDialog(() => {
    const table = opened.latest();
    const { set } = table;
    const outlook = outlookAt(table, area);
    const rates =
      area === "chinatown" && set.areas.chinatown.rates.map(({ pay, gain }) => h("li", exchange(pay, gain)));
    const body = [
      h(
        "div.area-print",
        h("span.view", scene(area), h("span.built", buildingsAt(table, area))),
        track(set, area, outlook?.power),
      ),
      h("p", t(`about.${area}`), set.open_areas.includes(area) && [" ", t("about.open")]),
      rates && h("ul.rates", rates),
      verdict(table, area),
      marks(table, area, outlook),
      area === "port" && decksButton(table, "orders"),
      area === "laboratory" && decksButton(table, "technologies"),
    ];
    return { title: areaName(area), body };
  });
}

/** @param {Table} table @param {Area} area */
function verdict(table, area) {
  const { why } = table.preview.areas?.[area] ?? {};
  const outlook = outlookAt(table, area);
  const action = areaAction(table, area);
  if (outlook && table.ahead) return ahead(table, area, table.ahead.isNextRound);
  if (!outlook || !isOpen(table, action)) return why && h("p.callout", whyNot(why));
  const onclick = () => {
    closeDialog();
    take(table, action);
  };
  return [
    h("div.callout", outlookInFull(table, area, outlook)),
    h("div.buttons", h("button.button.primary", { onclick }, t("actHere"))),
  ];
}

/** What my next card would bring here, plain and with a boost. @param {Table} table @param {Area} area @param {boolean} isNextRound */
function ahead(table, area, isNextRound) {
  const outlooks = table.preview.areas?.[area]?.card ?? [];
  return [
    h("h3", t(isNextRound ? "ahead.titleNextRound" : "ahead.title")),
    outlooks.map((outlook, index) =>
      h("div.callout", outlookInFull({ ...table, draft: { boost: index > 0 } }, area, outlook)),
    ),
  ];
}
