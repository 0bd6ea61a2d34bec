// The game told in sentences.
import { h } from "../lib/dom.js";
import { closeDialog } from "../lib/screen.js";
import { exchangeOf, termsOf } from "../pieces/effects.js";
import { areaName, cardOf, sentenceGap, signature, technologyName } from "../pieces/names.js";
import { amount, amounts, contents, exchange, price } from "../pieces/tokens.js";
import { phrase, t } from "../text/table.js";
import { gainsView, obstacle } from "./forecast.js";
import { actorOf } from "./model.js";
import { changeText, losesMajority, scoreChanges, signed } from "./score-parts.js";

/** @import { Bundle, Event, Seat, Step } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "./model.js" */
/** @import { Change } from "./score-parts.js" */

/** A card set can make a turn thousands of events. The last so many are told: of the game, and of a turn. */
const MOST_EVENTS = { log: 1000, turn: 100 };

/** @param {Bundle} [gain] @param {number} [points] */
const gained = (gain = {}, points = 0) =>
  (contents(gain).length > 0 || points > 0) && phrase("log.gain", { gain: gainsView({ gain, points }) });

/** @param {Bundle} [pay] */
const paid = (pay = {}) => contents(pay).length > 0 && phrase("log.pay", { pay: amounts(pay) });

/** @param {Bundle} [gain] */
const cleared = ({ cleared } = {}) =>
  cleared ? phrase("log.cleared", { imports: amount("imports", cleared) }) : t("log.noneCleared");

/** @param {Step} step an optional one */
function declined(step) {
  switch (step.type) {
    case "chinatown":
      return t("passed.chinatown", { count: step.trades });
    case "build":
      return phrase("passed.build", { area: h("b", areaName(step.area)) });
    case "laboratory":
    case "church":
    case "bonus":
    case "upgrade":
      return t(`passed.${step.type}`);
    default:
      return t("log.passed");
  }
}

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
        gain: event.area === "customs" ? cleared(event.gain) : gained(event.gain),
      };
      return phrase(event.agent ? "log.agent" : "log.placed", blanks);
    }
    case "rent":
      return phrase("log.rent", { name: h("bdi", names[event.seat]), gain: amounts(event.gain) });
    case "rewarded":
      return phrase("log.rewarded", { card: technology(event.card), gain: gainsView(event) });
    case "drew":
      return event.count ? t("log.drew", { count: event.count }) : t("log.drewNone");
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
      return phrase(`log.built_${event.building}`, { area, price: price(event.yen) });
    case "placed_station":
      return phrase("log.placed_station", { area });
    case "used_technology": {
      const [used, card] = [cardOf(set.technologies, event.card), technology(event.card)];
      if (!exchangeOf(used)) return phrase("log.shared", { card });
      const { pay, gain, points } = termsOf(used, event.option);
      return phrase("log.used_technology", { card, pay: paid(pay), gain: gained(gain, points) });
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
      // A node of release 1 does not say which step it was.
      return event.step ? declined(event.step) : t("log.passed");
    case "skipped":
      return obstacle(event.step.type, event.why);
    case "resigned":
    case "timed_out":
      return t(`log.${event.type}`);
    default:
      return null;
  }
}

/** One action's events, for a screen reader. @param {Table} table @param {Event[]} events */
export function narrate(table, events) {
  if (!actorOf(events)) return t("log.undone");
  const words = (/** @type {Event} */ event) => [
    event.type === "ended_turn" ? t("log.ended_turn") : sentence(table, event),
    " ",
  ];
  const told = gather(events.slice(-MOST_EVENTS.turn), words).map(({ seat, lines }) => [
    seat && [table.names[seat], t("colon")],
    lines,
  ]);
  return [told, scoreChanges(table)(events).map((change) => [changeText(table, change, true), " "])];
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

/**
 * The event of a visit to Customs has what was cleared, and that counts imports which the next events bring.
 * @param {Event[]} events
 */
export function asTheyHappened(events) {
  /** @type {Event[]} */
  const ordered = [];
  let visit = -1;
  for (const event of events) {
    if (event.type === "placed" && event.area === "customs") visit = ordered.length;
    else if (event.type !== "rent" && event.type !== "rewarded") visit = -1;
    if (visit >= 0 && event.type === "rewarded" && event.gain.imports) ordered.splice(visit++, 0, event);
    else ordered.push(event);
  }
  return ordered;
}

/**
 * Gathers lines under the player that they are about, who is not always the one who acted: ending a turn may skip
 * the rival's upgrade. Rent stays with the action that paid it.
 * @param {Event[]} events @param {(event: Event) => Child} words
 */
function gather(events, words) {
  /** @type {{ seat: Seat | null, events: Event[], lines: Child[] }[]} */
  const all = [];
  for (const event of asTheyHappened(events)) {
    const line = words(event);
    if (!line) continue;
    const seat = "seat" in event ? event.seat : null;
    if (all.at(-1)?.seat !== seat && event.type !== "rent") all.push({ seat, events: [], lines: [] });
    all.at(-1)?.events.push(event);
    all.at(-1)?.lines.push(line);
  }
  return all;
}

/** What the game did by itself after an action: a step skipped, or a top-up as a turn began. @param {Event[]} events */
function aftermath(events) {
  const handover = events.findIndex(({ type }) => type === "ended_turn" || type === "round_began");
  return events.filter(
    ({ type }, index) => type === "skipped" || (type === "rewarded" && 0 <= handover && handover < index),
  );
}

/** The change that follows its own player's passage needs no name. @param {Change[]} changes @param {Seat | null} [seat] */
const ownFirst = (changes, seat) => changes.sort((a, b) => Number(b.seat === seat) - Number(a.seat === seat));

/** A recap that is short of room keeps these first, in this order. @type {Event["type"][]} */
const NOTABLE = ["placed", "earned_agent", "completed", "took_technology", "took_church_card", "built"];

/**
 * All that I have not done myself and may have missed: what followed my last action, and the rival's turn. The higher
 * a sentence's `data-weight`, the more it matters.
 * @param {Table} table @returns {Child} a passage for each player that it is about, or nothing
 */
export function recapLines(table) {
  const myLast = table.log.findLast((entry) => table.seat && actorOf(entry) === table.seat);
  const events = [...aftermath(myLast ?? []), ...table.news];
  /** @param {Child} words @param {number} weight */
  const weighed = (words, weight) => words && h("span", { "data-weight": weight }, words, sentenceGap());
  /** @param {Event} event */
  const weightOf = ({ type }) => (NOTABLE.includes(type) ? NOTABLE.length - NOTABLE.indexOf(type) : 0);
  const latest = events.slice(-MOST_EVENTS.turn);
  const told = gather(latest, (event) => "seat" in event && weighed(sentence(table, event), weightOf(event)));
  if (!told.length) return null;
  const changes = scoreChanges(table)(events);
  const story = told.map((passage) => {
    const { seat, lines } = passage;
    const change = passage === told.findLast((it) => it.seat === seat) && changes.find((it) => it.seat === seat);
    const net = change ? change.after.total - change.before.total : 0;
    const heading = seat && [signature(seat, table.names[seat]), net !== 0 && h("b.net", " ", signed(net)), t("colon")];
    return h("span.told", {}, heading, lines);
  });
  const losses = changes.filter(losesMajority).map((it) => weighed(changeText(table, it, true), NOTABLE.length + 1));
  const lastTold = told.at(-1)?.seat;
  const others = ownFirst(changes, lastTold)
    .filter((it) => !losesMajority(it))
    .map((it) => weighed(changeText(table, it, it.seat !== lastTold), 1));
  return [losses, story, others];
}

/** Why the game has passed a step for me since my last choice, if it has. @param {Table} table @returns {Child} */
export function skippedNote(table) {
  const events = table.news.length ? table.news : (table.log.at(-1) ?? []);
  const skips = events.filter((event) => event.type === "skipped" && event.seat === table.seat);
  return skips.length > 0 && skips.map((event) => [sentence(table, event), sentenceGap()]);
}

/** @param {Table} table @param {Event[]} told */
function passages(table, told) {
  const all = gather(told, (event) => lineOf(table, event));
  const signatures = { red: signature("red", table.names.red), blue: signature("blue", table.names.blue) };
  /** @param {Seat} seat @param {Event} first */
  const heading = (seat, first) => {
    if (!table.showEntry) return signatures[seat];
    const onclick = () => {
      closeDialog();
      table.showEntry?.(table.log.findIndex((entry) => entry.includes(first)));
    };
    return h("button.to-moment", { onclick, title: t("log.show") }, signatures[seat]);
  };
  const changesIn = scoreChanges(table);
  return all.map(({ seat, events, lines }) => {
    if (!seat) return h("li.milestone", lines);
    const changes = ownFirst(changesIn(events), seat);
    const scored = changes.map((change) =>
      h("p.scored", { class: change.seat }, changeText(table, change, change.seat !== seat)),
    );
    return h("li.passage", { class: seat }, heading(seat, events[0]), lines, scored);
  });
}

/** @param {Table} table */
export function logView(table) {
  let [from, count] = [table.log.length, 0];
  while (table.log[from - 1]?.length && count < MOST_EVENTS.log) count += table.log[--from].length;
  const start = h("li.milestone", h("p", t(from > 0 ? "log.earlier" : "gameBegins")));
  const list = h("ol", start, passages(table, table.log.slice(from).flat()));
  return h("div.scroll.log", { tabindex: 0, role: "group", "aria-label": t("log.title") }, list);
}
