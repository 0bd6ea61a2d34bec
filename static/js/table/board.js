// The ten areas.
import { icon, scene } from "../lib/art.js";
import { spoken, tool } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { fitted } from "../lib/fit.js";
import { AREA_ROWS, areaName, crest, SEATS } from "../pieces/names.js";
import { piece, powerCard, whyNot } from "../pieces/tokens.js";
import { track } from "../pieces/track.js";
import { t } from "../text/table.js";
import { areaAction, buildingsAt, openArea, outlookAt } from "./area.js";
import { choice } from "./choices.js";
import { outlookLine, powerSum, technologyUsed } from "./forecast.js";

/** @import { Area } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "./model.js" */

/** @param {Table} table @param {Child} [tray] lies over the row where nothing is happening */
export function board(table, tray) {
  const busy = areaInUse(table);
  const covered = busy && AREA_ROWS[1].includes(busy) ? 0 : 1;
  const rows = AREA_ROWS.map((areas, row) => {
    const cover = row === covered && tray;
    const tiles = areas.map((area) => areaTile(table, area, area === busy));
    return h("div.board-row", h("div.areas", { inert: Boolean(cover) }, tiles), cover);
  });
  return h("section.board", { "aria-label": t("areas") }, rows);
}

/** @param {Table} table @returns {Area | undefined} */
function areaInUse({ state: { step } }) {
  if ("area" in step) return step.area;
  return AREA_ROWS[1].find((area) => area === step.type);
}

/** @param {Table} table @param {Area} area @param {boolean} isInUse */
function areaTile(table, area, isInUse) {
  const { state, names, set } = table;
  const lit = choice(table, areaAction(table, area));
  const outlook = outlookAt(table, area);
  const cards = SEATS.flatMap((seat) =>
    state.players[seat].power_cards
      .filter((card) => card.area === area)
      .map(({ power, upgraded }) =>
        h("span.laid", { key: seat }, spoken(names[seat]), powerCard(seat, power, { upgraded })),
      ),
  );
  const visit = table.news.findLast((event) => event.type === "placed" && event.area === area);
  const visitor = visit?.type === "placed" ? visit : null;
  const power = isInUse && "power" in state.step ? state.step.power : outlook?.power;
  const card = outlook && technologyUsed(table, area);
  const details = { onclick: () => openArea(table, area), "aria-haspopup": "dialog" };
  return h(
    "div.area",
    {
      "data-spot": area,
      class: { taken: cards.length > 0 && !lit && !isInUse, "in-use": isInUse, [`marked ${visitor?.seat}`]: visitor },
    },
    h(
      "button.area-face",
      { ...(lit ?? details), title: outlook && powerSum(table, area, outlook) },
      h("span.area-name", areaName(area)),
      h(
        "span.view",
        scene(area),
        h("span.built", buildingsAt(table, area)),
        h("span.visitors", visitor?.agent && piece(visitor.seat, "agent"), cards),
      ),
      table.layout !== "phone" && track(set, area, power),
      h(
        "span.outlook",
        { class: { ahead: outlook && table.ahead } },
        outlook && table.ahead && spoken(t("ahead.title"), t("colon")),
        outlook ? fitted(outlookLine(table, area, outlook)) : idleLine(table, area),
      ),
    ),
    visitor && h("span.ribbon", crest(visitor.seat), h("span", t("lastMove"))),
    card && h("span.uses", { "aria-hidden": true }, table.layout === "phone" ? card : t("outlook.uses", { card })),
    // On a phone a finger's worth of button would cover a third of the area, so there it has a tab instead.
    table.layout !== "phone" && tool("info", t("aboutArea", { area: areaName(area) }), details),
  );
}

/** Every area's track, which a phone's board has no room for. @param {Table} table */
export function tracks(table) {
  const prints = AREA_ROWS.flat().map((area) =>
    h(
      "button.area-print",
      { "data-about": area, onclick: () => openArea(table, area), "aria-haspopup": "dialog" },
      h("span.view", scene(area), h("span.area-name", areaName(area)), icon("info")),
      track(table.set, area, outlookAt(table, area)?.power),
    ),
  );
  return h("section.tracks", { "aria-label": t("tab.tracks") }, prints);
}

/** @param {Table} table @param {Area} area */
function idleLine(table, area) {
  const why = table.preview.areas?.[area]?.why;
  if (why) return h("span.gist", whyNot(why));
  if (table.isMyMove && table.state.step.type === "station") return [icon("station"), t("stationHere")];
  return h("span.gist", t(`gist.${area}`));
}
