// Stepping through a finished game on the table it was played on, by action or by turn. The address says where.
import { roomAddress } from "../lib/address.js";
import { tool } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { listen } from "../lib/events.js";
import { attempt } from "../lib/pending.js";
import { currentAddress, navigate, replaceAddress, returnTo } from "../lib/router.js";
import { toast } from "../lib/screen.js";
import { fetchReplay } from "../net/api.js";
import { crest } from "../pieces/tokens.js";
import { when } from "../review/findings.js";
import { follow, Timeline } from "../review/timeline.js";
import { say } from "../review/words.js";
import { narrate } from "../table/log.js";
import { promptBox } from "../table/prompt.js";
import { explain } from "../text/language.js";
import { t } from "../text/table.js";

/** @import { Address } from "../lib/address.js" */
/** @import { Analysis } from "../review/analysis.js" */
/** @import { Model, Table } from "../table/model.js" */

export class Replay {
  /** @type {Timeline | null} */
  timeline = null;
  /** Where a step by one action has led, which marks only that action on the table. Otherwise its turn is marked. */
  #steppedTo = -1;
  /** @type {Promise<void> | null} */
  #loading = null;
  #room;
  #finished;
  #analysis;

  /**
   * @param {string} room @param {() => Model} finished the game as it ended @param {Analysis} analysis
   * @param {AbortSignal} signal
   */
  constructor(room, finished, analysis, signal) {
    this.#room = room;
    this.#finished = finished;
    this.#analysis = analysis;
    listen(window, "keydown", (event) => this.#onKey(event), signal);
  }

  get isOpen() {
    return currentAddress().at !== undefined;
  }

  /** How many actions have been played. */
  get at() {
    return this.#clamp(currentAddress().at ?? 0);
  }

  /** The other way to play the turn that ends here, if that is on show. */
  get alternative() {
    const index = this.timeline?.turns.findIndex(({ to }) => to === this.at) ?? -1;
    return currentAddress().line && this.#analysis.review?.turns[index]?.alternative;
  }

  /** Of what is on show. */
  get address() {
    return this.#addressOf(this.at, currentAddress().line);
  }

  load() {
    this.#loading ??= fetchReplay(this.#room).then(
      (replay) => {
        this.timeline = new Timeline(replay);
      },
      (error) => {
        this.#loading = null;
        toast(explain(error));
      },
    );
    return this.#loading;
  }

  /** @param {number} [at] @param {Address["line"]} [line] */
  open = (at = 0, line = undefined) => this.#open(() => at, line);

  /** Opens at the end of the turn that this entry of the log is part of. @param {number} entry */
  openTurn = (entry) => this.#open((timeline) => timeline.turnAt(entry + 1)?.to ?? entry + 1);

  /** @param {number} at @param {Address["line"]} [line] */
  goTo(at, line = undefined) {
    this.#steppedTo = -1;
    if (this.timeline) replaceAddress(this.#addressOf(this.#clamp(at), line));
  }

  /** It needs no connection, so it takes no notice of a broken one. @param {Timeline} timeline @returns {Model} */
  model(timeline) {
    const { set, seat, occupants, extras } = this.#finished();
    const { state, log } = this.#moment(timeline);
    const since = (this.at === this.#steppedTo ? undefined : timeline.turnAt(this.at)?.from) ?? this.at - 1;
    const { menu, chat } = extras ?? {};
    const news = log.slice(since).flat();
    return { set, seat, occupants, state, log, news, showEntry: this.openTurn, extras: { menu, chat } };
  }

  /** @param {Table} table @param {Timeline} timeline @param {string} back what closing leads to */
  prompt(table, timeline, back) {
    const { at } = this;
    const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => this.#step(target.valueAsNumber);
    const slider = { type: "range", min: 0, max: timeline.last, value: at, "aria-label": t("end.replay"), oninput };
    const controls = [
      tool("back_turn", say("previousTurn"), { onclick: () => this.#stepTurn(-1) }),
      tool("back", t("replay.back"), { onclick: () => this.#step(this.at - 1) }),
      h("input.slider", slider),
      tool("next", t("replay.next"), { onclick: () => this.#step(this.at + 1) }),
      tool("next_turn", say("nextTurn"), { onclick: () => this.#stepTurn(1) }),
      h("button.button", { onclick: () => this.#close() }, back),
    ];
    const turn = timeline.turnAt(at);
    const line = [
      turn ? [crest(turn.seat), when(turn)] : at ? t("gameOver") : say("when.deal"),
      h("small.count", this.alternative ? say("line.unplayed") : t("replay.step", { step: at, steps: timeline.last })),
    ];
    const help = t(table.isNarrow ? "replay.buttons" : "replay.keys");
    const note = at ? !table.isNarrow && h("span.step", narrate(table, table.news)) : h("span.step", help);
    return promptBox(table, line, note, h("div.stepper", controls));
  }

  /** @param {Timeline} timeline */
  #moment({ moments }) {
    const { alternative } = this;
    if (!alternative) return moments[this.at];
    // Ending the round's last turn would take the power cards off the board.
    const steps = alternative.steps.filter(({ events }) => events[0]?.type !== "ended_turn");
    return follow(moments[alternative.from], steps)[steps.length];
  }

  /** @param {number | undefined} at @param {Address["line"]} [line] @returns {Address} */
  #addressOf(at, line) {
    return { ...roomAddress(this.#room), review: currentAddress().review, at, line };
  }

  /** @param {number} at */
  #clamp(at) {
    return Math.max(0, Math.min(at, this.timeline?.last ?? 0));
  }

  /** @param {(timeline: Timeline) => number} find the moment @param {Address["line"]} [line] */
  #open(find, line) {
    return attempt(this.load(), () => {
      if (!this.timeline) return;
      this.#steppedTo = -1;
      const move = this.isOpen ? replaceAddress : navigate;
      move(this.#addressOf(find(this.timeline), line));
      scrollTo(0, 0);
    });
  }

  #close() {
    returnTo(this.#addressOf(undefined));
  }

  /** @param {number} at */
  #step(at) {
    this.goTo(at);
    this.#steppedTo = this.at;
  }

  /** To the end of the next turn, or of the last. @param {1 | -1} direction */
  #stepTurn(direction) {
    const ends = this.timeline?.turns.map(({ to }) => to) ?? [];
    const end = direction > 0 ? ends.find((to) => to > this.at) : ends.findLast((to) => to < this.at);
    this.goTo(end ?? direction * Infinity);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
    if (!this.isOpen || isTyping || event.altKey || document.querySelector("dialog")) return;
    if (event.key === "Escape") this.#close();
    const direction = /** @type {1 | -1 | undefined} */ ({ ArrowLeft: -1, ArrowRight: 1 }[event.key]);
    const end = { Home: 0, End: Infinity }[event.key];
    if (direction && event.shiftKey) this.#stepTurn(direction);
    else if (direction) this.#step(this.at + direction);
    else if (end !== undefined) this.#step(end);
    else return;
    event.preventDefault();
  }
}
