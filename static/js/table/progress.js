// How near a player is to each foreign agent, and who leads the two majorities.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { openDialog } from "../lib/screen.js";
import { churchCard, orderCard } from "../pieces/cards.js";
import { cardOf, rivalOf } from "../pieces/names.js";
import { signature } from "../pieces/tokens.js";
import { t } from "../text/table.js";

/** @import { Seat, State } from "../../protocol" */
/** @import { Table } from "./model.js" */
/** @typedef {{ symbol: string, label: string, tally: string, isMet: boolean }} Race */

/** @param {State} state @param {Seat} seat @returns {Race[]} */
function goals({ players, rules }, seat) {
  const { technologies, completed, stock, church_cards, goals: met } = players[seat];
  const counts = /** @type {const} */ ([
    ["technologies", "invention", technologies.length],
    ["orders", "order", completed.length],
    ["cleared", "cleared", stock.cleared],
    ["church_cards", "church_card", church_cards.length],
  ]);
  return counts.map(([goal, symbol, count]) => ({
    symbol,
    label: t(`goal.${goal}`),
    tally: `${count}/${rules.goals[goal]}`,
    isMet: met.includes(goal),
  }));
}

/** @param {State} state @param {Seat} seat @returns {Race[]} */
function majorities({ players }, seat) {
  const [{ completed, industry, score }, rival] = [players[seat], players[rivalOf(seat)]];
  return [
    {
      symbol: "order",
      label: t("goal.orders"),
      tally: `${completed.length}:${rival.completed.length}`,
      isMet: score.order_majority > 0,
    },
    {
      symbol: "industry",
      label: t("industry"),
      tally: `${industry}:${rival.industry}`,
      isMet: score.industry_majority > 0,
    },
  ];
}

/** @param {Table} table @param {Seat} seat */
export function progress(table, seat) {
  /** @param {string} title @param {Race[]} races @param {string} prize */
  const group = (title, races, prize) => {
    const meters = races.map(({ symbol, label, tally, isMet }) =>
      h("span.meter", { class: { met: isMet } }, icon(symbol, label), tally, isMet && icon(prize, t("goal.met"))),
    );
    return h("span.races", h("small", title), meters);
  };
  return h(
    "button.progress",
    { onclick: () => openProgress(table, seat) },
    group(t("goal.agents"), goals(table.state, seat), "check"),
    group(t("goal.majorities"), majorities(table.state, seat), "crown"),
  );
}

/** @param {Table} table @param {Seat} seat */
function openProgress(table, seat) {
  /** @param {Race[]} races @param {string} prize */
  const ledger = (races, prize) =>
    h(
      "ul.ledger",
      races.map(({ symbol, label, tally, isMet }) =>
        h("li", icon(symbol), h("span", label), isMet && icon(prize, t("goal.met")), h("b", tally)),
      ),
    );
  openDialog(() => {
    const { state, set, names } = table.latest();
    const { completed, church_cards } = state.players[seat];
    const won = [
      ...completed.map((id) => orderCard(cardOf(set.orders, id))),
      ...church_cards.map((id) => churchCard(cardOf(set.church_cards, id))),
    ];
    const body = [
      h("h3", t("thing.agent")),
      h("p.fine", t("goal.agentsText", { power: state.rules.agent_power })),
      ledger(goals(state, seat), "check"),
      h("h3", t("goal.majorities")),
      h("p.fine", t("goal.majoritiesText", { count: state.rules.majority_points })),
      ledger(majorities(state, seat), "crown"),
      won.length > 0 && [h("h3", t("goal.won")), h("div.spread", won)],
    ];
    return { title: signature(seat, names[seat]), body };
  });
}
