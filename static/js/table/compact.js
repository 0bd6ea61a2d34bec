// The table on a phone or a tablet. The ten areas, my stock and my orders are in view together. On a phone the rest
// opens over the board, by a tab or when the step calls for it; a tablet has room for the market and the rival too.
import { icon } from "../lib/art.js";
import { tool } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { markMore, scrolling } from "../lib/fit.js";
import { crest, rivalOf, SEATS } from "../pieces/names.js";
import { t } from "../text/table.js";
import { board, tracks } from "./board.js";
import { heading, roundTracker, tools } from "./header.js";
import { market } from "./market.js";
import { mat } from "./mat.js";
import { actorOf } from "./model.js";
import { noticeView } from "./notice.js";
import { matPanel } from "./panel.js";
import { recap } from "./recap.js";
import { strip } from "./strip.js";
import { tray } from "./tray.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Row } from "./market.js" */
/** @import { Parts, Table } from "./model.js" */
/** @import { PanelName } from "./panel.js" */

/** @type {Partial<Record<string, Row>>} */
const ROW_OF_STEP = { laboratory: "technologies", church: "church_cards", bonus: "bonuses" };
/** @type {Partial<Record<string, Row>>} */
const ROW_OF_EVENT = { took_church_card: "church_cards", took_bonus: "bonuses" };

/** @param {Table} table @param {Parts} parts */
export function compact(table, { prompt, centre, aside }) {
  const middle = table.layout === "tablet" ? tablet : phone;
  const [main, tabBar] = centre ? [h("main.whole", {}, centre)] : middle(table);
  return [
    h("header.bar", heading(), h("div.round-and-slip", roundTracker(table), table.ui.scoreSlip.view()), tools(table)),
    main,
    h("footer.dock", !centre && recap(table), noticeView(table), aside, prompt),
    // The dock's height changes from step to step, so only under it do the tabs keep their place.
    tabBar,
  ];
}

/** @param {Table} table */
function tablet(table) {
  const { near, ui } = table;
  const opened = SEATS.find((seat) => ui.panel.name === matPanel(table, seat));
  const middle = opened
    ? h(
        "div.stage.opened",
        { key: opened, ...scrolling },
        mat(table, opened),
        tool("close", t("close"), { onclick: () => ui.panel.close() }),
      )
    : [h("div.stage", board(table)), tray(table) || market(table)];
  return [h("main", strip(table, rivalOf(near)), middle, strip(table, near))];
}

/** @param {Table} table */
function phone(table) {
  const { state, verbs, seat, near, news, ui } = table;
  const cover = tray(table);
  const row = rowOfMoment(table);
  const wanted = cover ? "tray" : row ? "market" : (matOfMoment(table) ?? "areas");
  // A replay goes on to follow the next move, whatever was opened.
  const opened = verbs || ui.panel.seq === table.seq ? ui.panel.name : null;
  const shown = opened && opened !== "tray" ? opened : wanted;
  /** @type {Record<PanelName, () => Child>} */
  const views = {
    tray: () => cover,
    areas: () => board(table),
    tracks: () => tracks(table),
    market: () => market(table, row),
    rival: () => mat(table, rivalOf(near)),
    mine: () => mat(table, near),
  };
  // Whoever has no moves to make follows the player who does.
  const followed = (verbs ? seat : actorOf(news)) ?? state.active ?? near;
  const strips = (ui.isRoomy ? [rivalOf(near), near] : [followed]).map((owner) => strip(table, owner));
  const drawn = (/** @type {HTMLElement} */ stage) => {
    if (!verbs) revealMoved(stage, table.seq);
    markMore(stage);
  };
  const stage = h("div.stage", { key: shown === "market" ? row : shown, ...scrolling, drawn }, views[shown]());
  return [h("main", h("div.strips", strips), stage), tabs(table, shown, wanted)];
}

/** Scrolls, once for each moment of a replay, to the card that has moved. @param {HTMLElement} stage @param {number} seq */
function revealMoved(stage, seq) {
  if (stage.dataset.revealed === String(seq)) return;
  stage.dataset.revealed = String(seq);
  stage.querySelector(".slot.marked")?.scrollIntoView({ block: "nearest" });
}

/** The row of the market where the choice lies, or from which a replay has just taken a card. @param {Table} table */
function rowOfMoment({ state, isMyMove, verbs, news: [event] }) {
  if (isMyMove) return ROW_OF_STEP[state.step.type];
  return verbs || !event ? undefined : ROW_OF_EVENT[event.type];
}

/** The mat on which a replay has just changed a card. @param {Table} table */
function matOfMoment(table) {
  const [event] = table.verbs ? [] : table.news;
  const isOnMat = event?.type === "took_technology" || event?.type === "used_technology" || event?.type === "upgraded";
  return isOnMat ? matPanel(table, event.seat) : undefined;
}

/** @param {Table} table @param {PanelName} shown @param {PanelName} wanted */
function tabs({ ui, near, seat, isMyMove, state, seq }, shown, wanted) {
  /** @param {PanelName} name @param {Child} symbol @param {string} [label] */
  const tab = (name, symbol, label = t(`tab.${name}`)) => {
    const onclick = () => (name === wanted || name === shown ? ui.panel.close() : ui.panel.open(name, seq));
    const calls = isMyMove && name === wanted && name !== shown && state.step.type !== "finish";
    const props = { key: name, "data-tab": name, "aria-pressed": name === shown, class: { calls }, onclick };
    return h("button.tab", props, symbol, h("span", label));
  };
  const rival = rivalOf(near);
  return h(
    "nav.tabs",
    { "aria-label": t("tab.title") },
    tab("areas", icon("lantern")),
    // While there is a tray no area can be chosen, and pressing one tells all about it.
    wanted === "tray" ? tab("tray", icon("check")) : tab("tracks", icon("info")),
    tab("market", icon("invention")),
    tab("rival", crest(rival), seat ? undefined : t(`seat.${rival}`)),
    tab("mine", crest(near), seat ? undefined : t(`seat.${near}`)),
  );
}
