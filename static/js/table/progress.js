// A mat's meters: how near its player is to each foreign agent, and who leads the two majorities.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { rivalOf } from "../pieces/names.js";
import { t } from "../text/table.js";
import { explaining } from "./explanation.js";
import { GOALS, MAJORITIES } from "./races.js";

/** @import { Seat } from "../../protocol" */
/** @import { Table } from "./model.js" */

/** @param {Table} table @param {Seat} seat */
export function progress(table, seat) {
  const { players, rules } = table.state;
  const [player, rival] = [players[seat], players[rivalOf(seat)]];
  const goals = GOALS.map(({ goal, symbol, count }) => {
    const met = player.goals.includes(goal);
    return h(
      "span.meter",
      { "data-term": `${seat} ${goal}`, class: { met } },
      icon(symbol, t(`goal.${goal}`)),
      `${count(player)}/${rules.goals[goal]}`,
      met && icon("check", t("goal.met")),
    );
  });
  const majorities = MAJORITIES.map(({ line, symbol, count }) => {
    const leads = player.score[line] > 0;
    return h(
      "span.meter",
      { "data-term": line, class: { leads } },
      icon(symbol, t(`score.${line}`)),
      `${count(player)}:${count(rival)}`,
      leads && icon("crown", t("race.ahead")),
    );
  });
  return h(
    "button.progress",
    explaining(table),
    h("span.races", h("small", t("goal.agents")), goals),
    h("span.races", h("small", t("goal.majorities")), majorities),
  );
}
