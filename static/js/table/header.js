// The round and its turns, and the buttons that are not moves.
import { languageButton, spoken, tool } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { openDialog, toast } from "../lib/screen.js";
import { rivalOf } from "../pieces/names.js";
import { t } from "../text/table.js";
import { explaining } from "./explanation.js";
import { logView } from "./log.js";
import { watchButton } from "./look-back.js";
import { openMenu, rulesProps } from "./menu.js";
import { scoreTotals } from "./score-badge.js";

/** @import { Table } from "./model.js" */

export const heading = () => h("h1", spoken(t("title")));

/** @param {Table} table */
export const openLog = (table) =>
  openDialog(() => {
    const latest = table.latest();
    return { title: t("log.title"), body: [logView(latest), watchButton(latest)] };
  });

/** @param {Table} table */
export function roundTracker(table) {
  const { round, turn, first, rules } = table.state;
  const pips = Array.from({ length: rules.turns }, (_, index) => {
    const seat = index % 2 ? rivalOf(first) : first;
    return h("i", { class: { [seat]: true, played: index < turn, now: index + 1 === turn } });
  });
  return h(
    "button.round",
    explaining(table),
    h("b", { "data-term": "round" }, t("roundOf", { round, rounds: rules.rounds })),
    h("span.pips", { role: "img", "aria-label": t("turnOf", { turn, turns: rules.turns }) }, pips),
  );
}

/** @param {Table} table */
export function tools(table) {
  const { extras } = table;
  const menu = tool("menu", t("menu.title"), { onclick: () => openMenu(table) });
  if (!table.isNarrow) {
    return h("nav.tools", h("button.tool", rulesProps(table), t("rules")), languageButton(), menu);
  }
  const openChat = () => {
    // The toast of a new line would cover the conversation that has it.
    toast(null);
    openDialog(() => ({ title: t("chat.title"), body: table.latest().extras.chat?.view() }));
  };
  const unread = Boolean(extras.chat?.unread);
  const chat = { onclick: openChat, class: { unread } };
  return h(
    "nav.tools",
    scoreTotals(table),
    tool("log", t("log.title"), { onclick: () => openLog(table) }),
    extras.chat && tool("chat", t(unread ? "chat.unread" : "chat.title"), chat),
    menu,
  );
}
