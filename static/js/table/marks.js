// What the marks that an area shows just now mean. They are explained in its sheet, since a press on it may be a move.
import { h } from "../lib/dom.js";
import { crest, SEATS } from "../pieces/names.js";
import { amount, contents, piece, powerCard } from "../pieces/tokens.js";
import { phrase, t } from "../text/table.js";
import { kept, prospect, technologyUsed } from "./forecast.js";
import { legend, termRow } from "./glossary.js";

/** @import { Area, Outlook } from "../../protocol" */
/** @import { Entry } from "./glossary.js" */
/** @import { Table } from "./model.js" */

/** @param {Table} table @param {Area} area */
export const piecesAt = ({ state }, area) =>
  SEATS.flatMap((seat) => {
    const { shops, trading_houses, station } = state.players[seat];
    const stands = {
      trading_house: trading_houses.includes(area),
      shop: shops.includes(area),
      station: station === area,
    };
    return /** @type {const} */ (["trading_house", "shop", "station"])
      .filter((kind) => stands[kind])
      .map((kind) => ({ seat, kind }));
  });

/** @param {Table} table @param {Area} area @param {Outlook} [outlook] */
export function marks(table, area, outlook) {
  const rows = [...(outlook ? forecastRows(table, area, outlook) : []), ...sceneRows(table, area)];
  return rows.some(Boolean) && [h("h3", t("mark.title")), legend(rows)];
}

/** In the order of `outlookLine`. @param {Table} table @param {Area} area @param {Outlook} outlook @returns {(Entry | false)[]} */
function forecastRows(table, area, outlook) {
  const { power, draw = 0, bonus = 0, build = false, rent = 0 } = outlook;
  const { gain = {}, points = 0 } = kept(outlook);
  const isAStep = area === "port" || area === "chinatown" || area === "laboratory" || area === "church";
  const card = technologyUsed(table, area);
  return [
    termRow(table, "power", amount("power", power)),
    isAStep && { mark: prospect(area, outlook), text: t(`mark.${area}`) },
    draw > 0 && termRow(table, "lock"),
    ...contents(gain).map(([kind, count]) => termRow(table, kind, amount(kind, count))),
    points > 0 && { mark: amount("points", points), text: t("mark.points") },
    bonus > 0 && termRow(table, "bonus"),
    build && termRow(table, "build"),
    rent > 0 && { mark: t("outlook.rent", { count: rent }), text: t("mark.rent") },
    card !== undefined && { mark: t("outlook.uses", { card }), text: phrase("mark.uses", { card: h("bdi", card) }) },
  ];
}

/** @param {Table} table @param {Area} area @returns {(Entry | false)[]} */
function sceneRows(table, area) {
  const { state, set, names, news } = table;
  const cards = SEATS.flatMap((seat) =>
    state.players[seat].power_cards
      .filter((card) => card.area === area)
      .map(({ power, upgraded }) => ({
        mark: powerCard(seat, power, { upgraded }),
        text: phrase(set.open_areas.includes(area) ? "mark.openCard" : "mark.card", { name: h("bdi", names[seat]) }),
      })),
  );
  const pieces = piecesAt(table, area).map(({ seat, kind }) => ({
    ...termRow(table, kind, piece(seat, kind, "")),
    name: phrase("owned", { name: h("bdi", names[seat]), thing: t(`thing.${kind}`) }),
  }));
  const visit = news.filter((event) => event.type === "placed").findLast((event) => event.area === area);
  if (!visit) return [...cards, ...pieces];
  return [
    ...cards,
    ...pieces,
    Boolean(visit.agent) && termRow(table, "agent", piece(visit.seat, "agent", "")),
    { mark: crest(visit.seat), text: phrase("mark.lastMove", { name: h("bdi", names[visit.seat]) }) },
  ];
}
