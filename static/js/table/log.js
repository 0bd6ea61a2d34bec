// The game told in sentences.
import { h } from "../lib/dom.js";
import { areaName, cardOf, technologyName } from "../pieces/names.js";
import { amount, amounts, contents, exchange, price, signature } from "../pieces/tokens.js";
import { phrase, t } from "../text/language.js";
import { actorOf } from "./model.js";

/** @import { Bundle, Event, Seat } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "./model.js" */

/** @param {Bundle} [gain] */
const gained = (gain = {}) => contents(gain).length > 0 && phrase("log.gain", { gain: amounts(gain) });

/** @param {Table} table @param {Event} event @returns {Child} */
export function sentence({ set, names }, event) {
  const area = "area" in event && h("b", areaName(event.area));
  const technology = (/** @type {string} */ id) => h("b", technologyName(cardOf(set.technologies, id)));
  switch (event.type) {
    case "kept":
    case "completed": {
      const { pay, points, gain } = cardOf(set.orders, event.card);
      return phrase(`log.${event.type}`, { pay: amounts(pay), points: amount("points", points), gain: gained(gain) });
    }
    case "placed": {
      const blanks = {
        area,
        power: amount("power", event.power),
        boost: event.boost && t("log.boost"),
        gain: gained(event.gain),
      };
      return phrase(event.agent ? "log.agent" : "log.placed", blanks);
    }
    case "rent":
      return phrase("log.rent", { name: h("bdi", names[event.seat]), gain: amounts(event.gain) });
    case "rewarded":
      return phrase("log.rewarded", { card: technology(event.card), gain: amounts(event.gain) });
    case "drew":
      return t("log.drew", { count: event.count });
    case "traded": {
      const { pay, gain } = set.areas.chinatown.rates[event.rate];
      return phrase("log.traded", { rate: exchange(pay, gain) });
    }
    case "took_technology":
      return phrase("log.took_technology", { card: technology(event.card), price: price(event.yen) });
    case "took_church_card": {
      const { points, gain } = cardOf(set.church_cards, event.card);
      const offer = amounts(Object.fromEntries(event.offer.map((kind) => [kind, 1])));
      const blanks = { points: amount("points", points), offer, gain: gained(gain) };
      return phrase(event.offer.length ? "log.offered" : "log.took_church_card", blanks);
    }
    case "took_bonus":
      return phrase("log.took_bonus", { gain: amounts(event.gain) });
    case "built":
      return phrase("log.built", { area, building: t(`per.${event.building}`), price: price(event.yen) });
    case "placed_station":
      return phrase("log.placed_station", { area });
    case "used_technology": {
      const { effect } = cardOf(set.technologies, event.card);
      return phrase("log.used_technology", {
        card: technology(event.card),
        gain: "gain" in effect && gained(effect.gain),
      });
    }
    case "earned_agent":
      return t("log.earned_agent", { goal: t(`goal.${event.goal}`) });
    case "upgraded":
      return phrase("log.upgraded", { power: amount("power", event.power), price: price(event.yen) });
    case "round_began":
      return t("round", { round: event.round });
    case "game_ended":
      return t("gameOver");
    case "passed":
    case "resigned":
    case "timed_out":
      return t(`log.${event.type}`);
    default:
      return null;
  }
}

/** One action's events, for a screen reader. @param {Table} table @param {Event[]} events */
export function narrate(table, events) {
  const actor = actorOf(events);
  const lines = events.map((event) => [
    event.type === "ended_turn" ? t("log.ended_turn") : sentence(table, event),
    " ",
  ]);
  return actor ? [table.names[actor], t("colon"), lines] : t("log.undone");
}

/** @param {Table} table @param {Event} event */
function lineOf(table, event) {
  const written = table.ui.logLines;
  if (!written.has(event)) {
    const words = sentence(table, event);
    written.set(event, words ? h("p", {}, words) : null);
  }
  return written.get(event);
}

/** Gathers the lines of each turn under its player's name. @param {Table} table */
function passages(table) {
  /** @type {{ seat: Seat | null, lines: Child[] }[]} */
  const all = [];
  for (const entry of table.log) {
    for (const event of entry) {
      const line = lineOf(table, event);
      const seat = "seat" in event ? actorOf(entry) : null;
      if (!line) continue;
      if (all.at(-1)?.seat !== seat) all.push({ seat, lines: [] });
      all.at(-1)?.lines.push(line);
    }
  }
  const signatures = { red: signature("red", table.names.red), blue: signature("blue", table.names.blue) };
  return all.map(({ seat, lines }) =>
    seat ? h("li.passage", { class: seat }, signatures[seat], lines) : h("li.milestone", lines),
  );
}

/** @param {Table} table */
export function logView(table) {
  const list = h("ol", h("li.milestone", h("p", t("gameBegins"))), passages(table));
  return h("div.scroll.log", { tabindex: 0, role: "group", "aria-label": t("log.title") }, list);
}
