// Settings and the rarer things that a player does at the table.
import { HOME } from "../lib/address.js";
import { icon } from "../lib/art.js";
import { languageButton, link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { load } from "../lib/errors.js";
import { Pending } from "../lib/pending.js";
import { openDialog } from "../lib/screen.js";
import { t } from "../text/table.js";
import { openDecks } from "./decks.js";
import { replayItem, watchButton } from "./look-back.js";
import { isSoundOn, toggleSound } from "./sound.js";

/** @import { Table } from "./model.js" */

const pending = new Pending();

/** @param {Table} table */
export function openMenu(table) {
  openDialog(() => {
    const latest = table.latest();
    const { extras, pace, noted } = latest;
    const { links, settings, last } = extras.menu ?? {};
    const items = [
      h("button.item", rulesProps(table), icon("book"), t("howToPlay")),
      latest.isNarrow && watchButton(latest, ".item"),
      replayItem(latest),
      noted && menuItem("hide", t("decks.title"), () => openDecks(table)),
      links,
      menuSwitch("sound", t("menu.sound"), isSoundOn(), toggleSound),
      settings,
      pace && speeds(pace),
      languageButton(".item"),
      link(".item", HOME, icon("home"), t("toHome")),
      last,
    ];
    return { title: t("menu.title"), body: [h("div.menu", items), h("p.fine", t("unofficial"))] };
  });
}

/** @param {NonNullable<Table["pace"]>} pace */
function speeds({ speeds, speed, choose }) {
  const buttons = speeds.map((name) =>
    h("button.button", { "aria-pressed": name === speed, onclick: () => choose(name) }, t(`speed.${name}`)),
  );
  const label = h("span", { id: "speed" }, t("menu.speed"));
  return h("div.item.speeds", { role: "group", "aria-labelledby": "speed" }, icon("next"), label, h("div", buttons));
}

/** @param {string} symbol @param {string} label @param {() => unknown} onclick */
export const menuItem = (symbol, label, onclick) => h("button.item", { onclick }, icon(symbol), label);

/** @param {string} symbol @param {string} label @param {boolean} isOn @param {() => unknown} onclick */
export const menuSwitch = (symbol, label, isOn, onclick) =>
  h("button.item", { role: "switch", "aria-checked": isOn, onclick }, icon(symbol), label);

/** For a button that opens the rules over the table, with this game's cards, where they were last read. @param {Table} table */
export const rulesProps = ({ set, ui }) =>
  pending.button("rules", loadRules, (rulebook) =>
    openDialog(() => ({ title: t("howToPlay"), body: rulebook(set), large: true, scroll: ui.rulebook })),
  );

async function loadRules() {
  const { loadRulebook, rulebook } = await load(import("../rules/rules.js"));
  await loadRulebook();
  return rulebook;
}
