// Announces a new round. It lies clear of the areas and of my stock, and presses go through it.
import { h } from "../lib/dom.js";
import { listen, Timer } from "../lib/events.js";
import { crest, sentenceGap } from "../pieces/names.js";
import { powerCard } from "../pieces/tokens.js";
import { phrase, t } from "../text/table.js";

/** @import { Event } from "../../protocol" */
/** @import { Table } from "./model.js" */

/** banner.css fades it out just before this. */
const SHOWN_MS = 5000;

export class RoundBanner {
  #timer;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#timer = new Timer(signal);
    // Whoever plays on has no need of it.
    for (const type of ["pointerdown", "keydown"]) listen(window, type, () => this.#timer.stop(), signal);
  }

  get isShown() {
    return this.#timer.isRunning;
  }

  /** @param {Event[]} events */
  hear(events) {
    if (events.some(({ type }) => type === "round_began")) this.#timer.start(SHOWN_MS, () => {});
  }

  /** Screen readers are told by the announcer. @param {Table} table */
  view(table) {
    const { state, seat, names, extras, isNarrow } = table;
    if (!this.isShown || state.result) return null;
    const { round, first, rules } = state;
    const title = round === rules.rounds ? t("banner.lastRound") : t("round", { round });
    const isMine = first === seat && !extras.turnLabel;
    const begins = isMine ? t("banner.youBegin") : phrase("banner.begins", { name: h("bdi", names[first]) });
    return h(
      "div.round-banner",
      { key: round, class: isNarrow ? "over-bar" : "over-mat", "aria-hidden": true },
      h("p.headline", h("b", title), h("span", crest(first), begins)),
      h("p", round === 1 ? t("banner.first", { count: rules.turns / 2 }) : changes(table)),
    );
  }
}

/** @param {Table} table */
function changes({ log, names, isNarrow }) {
  // A small screen has the upgrades in its recap, and no room for them here.
  if (isNarrow) return t("banner.changesShort");
  const events = log.flat();
  const began = events.findLastIndex(({ type }) => type === "round_began");
  const ended = events.slice(0, began).findLastIndex(({ type }) => type === "ended_turn");
  const upgrades = events.slice(ended, began).map((event) => {
    if (event.type !== "upgraded") return null;
    const card = powerCard(event.seat, event.power, { upgraded: true });
    return [sentenceGap(), phrase("banner.upgraded", { name: h("bdi", names[event.seat]), card })];
  });
  return [t("banner.changes"), upgrades];
}
