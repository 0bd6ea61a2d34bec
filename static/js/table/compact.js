// The table on a phone or a tablet. The ten areas, my stock and my orders are in view together. On a phone the rest
// opens over the board, by a tab or when the step calls for it; a tablet has room for the market and the rival too.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { scrolling } from "../lib/fit.js";
import { rivalOf } from "../pieces/names.js";
import { crest } from "../pieces/tokens.js";
import { t } from "../text/table.js";
import { board, tracks } from "./board.js";
import { heading, roundTracker, tools } from "./header.js";
import { market, marketSection } from "./market.js";
import { mat } from "./mat.js";
import { actorOf } from "./model.js";
import { recap } from "./recap.js";
import { strip } from "./strip.js";
import { tipView } from "./tips.js";
import { tray } from "./tray.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Parts, Table } from "./model.js" */
/** @import { PanelName } from "./panel.js" */

/** @type {Partial<Record<string, PanelName>>} */
const PANEL_OF_STEP = { laboratory: "technologies", church: "church_cards", bonus: "bonuses" };

/** @param {Table} table @param {Parts} parts */
export function compact(table, { prompt, centre, aside }) {
  const middle = table.layout === "tablet" ? tablet : phone;
  return [
    h("header.bar", heading(), roundTracker(table), tools(table)),
    centre ? h("main.whole", {}, centre) : h("main", {}, middle(table)),
    h("footer.dock", !centre && recap(table), aside ?? tipView(table), prompt),
  ];
}

/** @param {Table} table */
function tablet(table) {
  const cover = tray(table);
  return [
    strip(table, rivalOf(table.near)),
    h("div.stage", board(table)),
    cover || market(table),
    strip(table, table.near),
  ];
}

/** @param {Table} table */
function phone(table) {
  const { state, verbs, seat, near, news, ui } = table;
  const cover = tray(table);
  const wanted = cover ? "tray" : panelOfMoment(table);
  // A replay goes on to follow the next move, whatever was opened.
  const opened = verbs || ui.panel.seq === table.seq ? ui.panel.name : null;
  const shown = opened && opened !== "tray" ? opened : wanted;
  /** @type {Record<PanelName, () => Child>} */
  const views = {
    tray: () => cover,
    areas: () => board(table),
    tracks: () => tracks(table),
    technologies: () => marketSection(table, "technologies"),
    church_cards: () => marketSection(table, "church_cards"),
    bonuses: () => marketSection(table, "bonuses"),
    rival: () => mat(table, rivalOf(near)),
    mine: () => mat(table, near),
  };
  // Whoever has no moves to make follows the player who does.
  const followed = (verbs ? seat : actorOf(news)) ?? state.active ?? near;
  const strips = (ui.isRoomy ? [rivalOf(near), near] : [followed]).map((owner) => strip(table, owner));
  return [
    h("div.strips", strips),
    h("div.stage", { key: shown, ...scrolling }, views[shown]()),
    tabs(table, shown, wanted),
  ];
}

/** Where the choice lies, or in a replay the card that has just moved. @param {Table} table @returns {PanelName} */
function panelOfMoment({ state, isMyMove, verbs, news: [event], near }) {
  if (isMyMove) return PANEL_OF_STEP[state.step.type] ?? "areas";
  if (verbs || !event) return "areas";
  if (event.type === "took_technology" || event.type === "used_technology" || event.type === "upgraded")
    return event.seat === near ? "mine" : "rival";
  return event.type === "took_church_card" ? "church_cards" : event.type === "took_bonus" ? "bonuses" : "areas";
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
    tab("technologies", icon("invention")),
    tab("church_cards", icon("church_card")),
    tab("bonuses", icon("bonus")),
    tab("rival", crest(rival), seat ? undefined : t(`seat.${rival}`)),
    tab("mine", crest(near), seat ? undefined : t(`seat.${near}`)),
  );
}
