// Stepping through a game, finished or not, on the table it was played on, by action or by turn. The address says where.
import { roomAddress } from "../lib/address.js";
import { tool } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { listen, Timer } from "../lib/events.js";
import { scrolling } from "../lib/fit.js";
import { attempt } from "../lib/pending.js";
import { currentAddress, navigate, replaceAddress, returnTo } from "../lib/router.js";
import { toast } from "../lib/screen.js";
import { crest } from "../pieces/names.js";
import { when } from "../review/findings.js";
import { Timeline } from "../review/timeline.js";
import { say } from "../review/words.js";
import { narrate } from "../table/log.js";
import { promptBox } from "../table/prompt.js";
import { explain } from "../text/language.js";
import { t } from "../text/table.js";

/** @import { Event } from "../../protocol" */
/** @import { Address } from "../lib/address.js" */
/** @import { Past } from "../play/past.js" */
/** @import { Analysis } from "../review/analysis.js" */
/** @import { Model, Table } from "../table/model.js" */
/**
 * @typedef {object} Source
 * @property {string} room
 * @property {() => Model} present the game as it stands
 * @property {() => Past} past
 * @property {(model: Model, events: Event[]) => void} play shows an action as it happens
 */

const WATCH_MS = { first: 700, action: 1100 };

export class Replay {
  /** @type {Timeline | null} */
  #timeline = null;
  /** Where a step by one action has led, which marks only that action on the table. Otherwise its turn is marked. */
  #steppedTo = -1;
  /** What the timeline was made from. @type {Past["states"] | null} */
  #states = null;
  #watching;
  #source;
  #analysis;

  /** @param {Source} source @param {Analysis} analysis @param {AbortSignal} signal */
  constructor(source, analysis, signal) {
    this.#source = source;
    this.#analysis = analysis;
    this.#watching = new Timer(signal);
    listen(window, "keydown", (event) => this.#onKey(event), signal);
  }

  /** Null until it is loaded. One that the game has left behind stays only while it is on show. */
  get timeline() {
    return this.isOpen || this.#states === this.#source.past().states ? this.#timeline : null;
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
    if (!currentAddress().line || !this.timeline) return undefined;
    return this.#analysis.turnsOf(this.timeline).find(({ to }) => to === this.at)?.alternative;
  }

  /** Of what is on show. */
  get address() {
    return this.#addressOf(this.at, currentAddress().line);
  }

  /** Brings the timeline up to the present, and says whether it could. */
  async load() {
    const past = this.#source.past();
    try {
      if (!past.isWhole) await past.load(this.#source.room);
    } catch (error) {
      toast(explain(error));
    }
    if (past.isWhole && past.states !== this.#states) {
      [this.#states, this.#timeline] = [past.states, new Timeline(past.states, past.log)];
      // An undo may have taken this moment away, and the next action must not bring it back.
      if (this.isOpen && this.at !== currentAddress().at) this.goTo(this.at);
    }
    return past.isWhole;
  }

  /** @param {number} [at] @param {Address["line"]} [line] */
  open = (at = 0, line = undefined) => this.#open(() => at, line);

  /** Opens at the end of the turn that this entry of the log is part of. @param {number} entry */
  openTurn = (entry) => this.#open((timeline) => timeline.turnAt(entry + 1)?.to ?? entry + 1);

  /** Plays the actions between two moments, until a control is used. @param {number} from @param {number} to */
  async watch(from, to) {
    await this.open(from);
    if (!this.isOpen) return;
    this.#watching.start(WATCH_MS.first, () => this.#playOn(to));
  }

  /** @param {number} at @param {Address["line"]} [line] */
  goTo(at, line = undefined) {
    this.#watching.stop();
    this.#steppedTo = -1;
    if (this.timeline) replaceAddress(this.#addressOf(this.#clamp(at), line));
  }

  close() {
    this.#watching.stop();
    returnTo(this.#addressOf(undefined));
  }

  /** It needs no connection, so it takes no notice of a broken one. @param {Timeline} timeline @returns {Model} */
  model(timeline) {
    const { set, seat, occupants, extras, state: present } = this.#source.present();
    const { state, log } = this.alternative ? timeline.after(this.alternative) : timeline.moments[this.at];
    const since = (this.at === this.#steppedTo ? undefined : timeline.turnAt(this.at)?.from) ?? this.at - 1;
    const { menu, chat, clock, notice } = extras ?? {};
    const { states } = this.#source.past();
    // A clock that is running has to stay in view, and so has the offer of a rematch.
    const kept = { menu, chat, ...(present.result ? { notice } : { clock }) };
    const news = log.slice(since).flat();
    return { set, seat, occupants, state, log, states, news, showEntry: this.openTurn, extras: kept };
  }

  /**
   * @param {Table} table @param {Timeline} timeline
   * @param {{ label: string, calls?: boolean }} back what closing leads to, and whether a move is waiting there
   */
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
      h("button.button", { class: { primary: back.calls }, onclick: () => this.close() }, back.label),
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

  /** A small screen has no log in view, so there what is marked on the table is told. @param {Table} table */
  story(table) {
    if (!table.isNarrow) return null;
    const remarks = { key: this.at, tabindex: 0, ...scrolling };
    const text = this.at > 0 && h("p.step", narrate(table, table.news));
    return h("section.coach", { "aria-label": t("log.title") }, h("div.remarks", remarks, text));
  }

  /** @param {number | undefined} at @param {Address["line"]} [line] @returns {Address} */
  #addressOf(at, line) {
    return { ...roomAddress(this.#source.room), review: currentAddress().review, at, line };
  }

  /** @param {number} at */
  #clamp(at) {
    return Math.max(0, Math.min(at, this.timeline?.last ?? 0));
  }

  /** @param {(timeline: Timeline) => number} find the moment @param {Address["line"]} [line] */
  #open(find, line) {
    return attempt(this.load(), (isLoaded) => {
      if (!isLoaded || !this.timeline) return;
      this.#watching.stop();
      this.#steppedTo = -1;
      const move = this.isOpen ? replaceAddress : navigate;
      move(this.#addressOf(find(this.timeline), line));
      scrollTo(0, 0);
    });
  }

  /** @param {number} to */
  #playOn(to) {
    const { timeline, at } = this;
    if (!this.isOpen || !timeline || at >= Math.min(to, timeline.last)) return;
    // It comes to rest with the whole turn marked.
    if (at + 1 === to) this.goTo(to);
    else this.#step(at + 1);
    this.#source.play(this.model(timeline), timeline.events(at, at + 1));
    this.#watching.start(WATCH_MS.action, () => this.#playOn(to));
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
    if (event.key === "Escape") this.close();
    const direction = /** @type {1 | -1 | undefined} */ ({ ArrowLeft: -1, ArrowRight: 1 }[event.key]);
    const end = { Home: 0, End: Infinity }[event.key];
    if (direction && event.shiftKey) this.#stepTurn(direction);
    else if (direction) this.#step(this.at + direction);
    else if (end !== undefined) this.#step(end);
    else return;
    event.preventDefault();
  }
}
