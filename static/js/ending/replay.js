// Stepping through a finished game on the table it was played on, by action or by turn.
import { closeOnBack } from "../lib/back.js";
import { tool } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { redraw, toast } from "../lib/screen.js";
import { explain, fetchReplay } from "../net/api.js";
import { crest } from "../pieces/tokens.js";
import { when } from "../review/findings.js";
import { follow, Timeline } from "../review/timeline.js";
import { say } from "../review/words.js";
import { narrate } from "../table/log.js";
import { promptBox } from "../table/prompt.js";
import { t } from "../text/language.js";

/** @import { Alternative } from "../../protocol" */
/** @import { Model, Table } from "../table/model.js" */
/** @import { Moment } from "../review/timeline.js" */
/** @typedef {"action" | "turn"} Stride */

export class Replay {
  /** @type {Timeline | null} */
  timeline = null;
  isOpen = false;
  /** How many actions have been played. */
  at = 0;
  /** Where another way to play the turn would have led, if that is on show. @type {Moment | null} */
  branch = null;
  /** How much of what led here is marked on the table. @type {Stride} */
  #stride = "action";
  /** @type {Promise<void> | null} */
  #loading = null;
  #leaveHistory = () => {};
  #room;
  #finished;

  /** @param {string} room @param {() => Model} finished the game as it ended @param {AbortSignal} signal */
  constructor(room, finished, signal) {
    this.#room = room;
    this.#finished = finished;
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
  }

  load() {
    this.#loading ??= fetchReplay(this.#room)
      .then((replay) => {
        this.timeline = new Timeline(replay);
      })
      .catch((error) => {
        this.#loading = null;
        toast(explain(error));
      })
      .then(redraw);
    return this.#loading;
  }

  /** @param {number} [at] @param {Stride} [stride] @param {Alternative} [other] */
  async open(at = 0, stride = "action", other = undefined) {
    if (!this.timeline) await this.load();
    if (!this.timeline) return;
    if (!this.isOpen) this.#leaveHistory = closeOnBack(() => this.#close());
    this.isOpen = true;
    this.goTo(at, stride, other);
    scrollTo(0, 0);
    redraw();
  }

  /** Opens at the end of the turn that this entry of the log is part of. @param {number} entry */
  openTurn = async (entry) => {
    await this.load();
    await this.open(this.timeline?.turnAt(entry + 1)?.to ?? entry + 1, "turn");
  };

  /** @param {number} at @param {Stride} [stride] @param {Alternative} [other] to show in place of what was played */
  goTo(at, stride = "action", other = undefined) {
    if (!this.timeline) return;
    this.at = Math.max(0, Math.min(at, this.timeline.last));
    this.#stride = stride;
    // Ending the round's last turn would take the power cards off the board.
    const steps = other?.steps.filter(({ events }) => events[0]?.type !== "ended_turn") ?? [];
    this.branch = (other && follow(this.timeline.moments[other.from], steps).at(-1)) ?? null;
  }

  /** It needs no connection, so it takes no notice of a broken one. @param {Timeline} timeline @returns {Model} */
  model(timeline) {
    const { set, seat, occupants, extras } = this.#finished();
    const { state, log } = this.branch ?? timeline.moments[this.at];
    const since = (this.#stride === "turn" ? timeline.turnAt(this.at)?.from : undefined) ?? this.at - 1;
    const { menu, chat } = extras ?? {};
    const news = log.slice(since).flat();
    return { set, seat, occupants, state, log, news, showEntry: this.openTurn, extras: { menu, chat } };
  }

  /** @param {Table} table @param {Timeline} timeline @param {string} back what closing leads to */
  prompt(table, timeline, back) {
    const { at } = this;
    const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => this.goTo(target.valueAsNumber);
    const slider = { type: "range", min: 0, max: timeline.last, value: at, "aria-label": t("end.replay"), oninput };
    const controls = [
      tool("back_turn", say("previousTurn"), { onclick: () => this.#stepTurn(-1) }),
      tool("back", t("replay.back"), { onclick: () => this.goTo(this.at - 1) }),
      h("input.slider", slider),
      tool("next", t("replay.next"), { onclick: () => this.goTo(this.at + 1) }),
      tool("next_turn", say("nextTurn"), { onclick: () => this.#stepTurn(1) }),
      h("button.button", { onclick: () => this.#close() }, back),
    ];
    const turn = timeline.turnAt(at);
    const line = [
      turn ? [crest(turn.seat), when(turn)] : at ? t("gameOver") : say("when.deal"),
      h("small.count", this.branch ? say("line.unplayed") : t("replay.step", { step: at, steps: timeline.last })),
    ];
    const help = t(table.isNarrow ? "replay.buttons" : "replay.keys");
    const note = at ? !table.isNarrow && h("span.step", narrate(table, table.news)) : h("span.step", help);
    return promptBox(table, line, note, h("div.stepper", controls));
  }

  #close() {
    this.isOpen = false;
    this.#leaveHistory();
    redraw();
  }

  /** To the end of the next turn, or of the last. @param {1 | -1} direction */
  #stepTurn(direction) {
    const ends = this.timeline?.turns.map(({ to }) => to) ?? [];
    const end = direction > 0 ? ends.find((to) => to > this.at) : ends.findLast((to) => to < this.at);
    this.goTo(end ?? direction * Infinity, "turn");
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
    if (!this.isOpen || isTyping || event.altKey || document.querySelector("dialog")) return;
    if (event.key === "Escape") this.#close();
    const direction = /** @type {1 | -1 | undefined} */ ({ ArrowLeft: -1, ArrowRight: 1 }[event.key]);
    const end = { Home: 0, End: Infinity }[event.key];
    if (direction && event.shiftKey) this.#stepTurn(direction);
    else if (direction) this.goTo(this.at + direction);
    else if (end !== undefined) this.goTo(end);
    else return;
    event.preventDefault();
  }
}
