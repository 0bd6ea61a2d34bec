// The round and its turns, and the buttons that are not moves.
import { languageButton, spoken, tool } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { openDialog } from "../lib/screen.js";
import { rivalOf } from "../pieces/names.js";
import { crest } from "../pieces/tokens.js";
import { t } from "../text/table.js";
import { logView } from "./log.js";
import { openMenu, rulesProps } from "./menu.js";
import { openScore } from "./score.js";

/** @import { Table } from "./model.js" */

export const heading = () => h("h1", spoken(t("title")));

/** @param {Table} table */
export const openLog = (table) => openDialog(() => ({ title: t("log.title"), body: logView(table.latest()) }));

/** @param {Table} table */
export function roundTracker({ state: { round, turn, first, rules } }) {
  const pips = Array.from({ length: rules.turns }, (_, index) => {
    const seat = index % 2 ? rivalOf(first) : first;
    return h("i", { class: { [seat]: true, played: index < turn, now: index + 1 === turn } });
  });
  return h(
    "div.round",
    h("b", t("roundOf", { round, rounds: rules.rounds })),
    h("span.pips", { role: "img", "aria-label": t("turnOf", { turn, turns: rules.turns }) }, pips),
  );
}

/** @param {Table} table */
export function tools(table) {
  const { state, near, names, extras } = table;
  const menu = tool("menu", t("menu.title"), { onclick: () => openMenu(table) });
  if (!table.isNarrow) {
    return h("nav.tools", h("button.tool", rulesProps(table), t("rules")), languageButton(), menu);
  }
  const totals = [near, rivalOf(near)].map((seat) =>
    h("span.tally", h("b", crest(seat), spoken(names[seat]), state.players[seat].score.total), extras.clock?.(seat)),
  );
  const openChat = () => openDialog(() => ({ title: t("chat.title"), body: table.latest().extras.chat?.view() }));
  const unread = Boolean(extras.chat?.unread);
  const chat = { onclick: openChat, class: { unread } };
  return h(
    "nav.tools",
    h("button.tool.totals", { onclick: () => openScore(table) }, spoken(t("score.title")), totals),
    tool("log", t("log.title"), { onclick: () => openLog(table) }),
    extras.chat && tool("chat", t(unread ? "chat.unread" : "chat.title"), chat),
    menu,
  );
}
