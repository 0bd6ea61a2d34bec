// Stepping through a finished game on the table it was played on.
import { closeOnBack } from "../lib/back.js";
import { tool } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { redraw, toast } from "../lib/screen.js";
import { explain, fetchReplay } from "../net/api.js";
import { patched } from "../net/patch.js";
import { narrate } from "../table/log.js";
import { promptBox } from "../table/prompt.js";
import { t } from "../text/language.js";

/** @import { Event, State } from "../../protocol" */
/** @import { Model, Table } from "../table/model.js" */
/** @import { TableView } from "../table/table.js" */
/** @typedef {{ state: State, log: Event[][] }} Moment */

export class Replay {
  /** The deal, and the game after each action. @type {Moment[]} */
  moments = [];
  isOpen = false;
  #at = 0;
  #leaveHistory = () => {};
  #room;
  #finished;

  /** @param {string} room @param {() => Model} finished the game as it ended @param {AbortSignal} signal */
  constructor(room, finished, signal) {
    this.#room = room;
    this.#finished = finished;
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
  }

  async load() {
    try {
      const { state, steps } = await fetchReplay(this.#room);
      this.moments = [{ state, log: [] }];
      for (const [index, { ops, events }] of steps.entries()) {
        const before = this.moments[index];
        this.moments.push({ state: patched(before.state, ops), log: [...before.log, events] });
      }
    } catch (error) {
      toast(explain(error));
    }
  }

  async open() {
    if (!this.moments.length) await this.load();
    if (this.isOpen || !this.moments.length) return;
    this.isOpen = true;
    this.#leaveHistory = closeOnBack(() => this.#close());
    this.#at = 0;
    scrollTo(0, 0);
    redraw();
  }

  /** @param {TableView} view */
  draw(view) {
    return view.draw(
      () => this.#model(),
      (table) => ({ prompt: this.#prompt(table) }),
    );
  }

  /** It needs no connection, so it takes no notice of a broken one. @returns {Model} */
  #model() {
    const { set, seat, occupants, extras } = this.#finished();
    const { state, log } = this.moments[this.#at];
    const { menu, chat } = extras ?? {};
    return { set, seat, occupants, state, log, news: log.at(-1) ?? [], extras: { menu, chat } };
  }

  /** @param {Table} table */
  #prompt(table) {
    const last = this.moments.length - 1;
    const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => this.#goTo(target.valueAsNumber);
    const controls = [
      tool("back", t("replay.back"), { onclick: () => this.#goTo(this.#at - 1) }),
      h("input.slider", { type: "range", min: 0, max: last, value: this.#at, "aria-label": t("end.replay"), oninput }),
      tool("next", t("replay.next"), { onclick: () => this.#goTo(this.#at + 1) }),
      h("button.button", { onclick: () => this.#close() }, t("replay.close")),
    ];
    const note = h(
      "span.step",
      this.#at ? narrate(table, table.news) : t(table.isNarrow ? "replay.buttons" : "replay.keys"),
    );
    return promptBox(table, t("replay.step", { step: this.#at, steps: last }), note, h("div.stepper", controls));
  }

  #close() {
    this.isOpen = false;
    this.#leaveHistory();
    redraw();
  }

  /** @param {number} step */
  #goTo(step) {
    this.#at = Math.max(0, Math.min(step, this.moments.length - 1));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
    if (!this.isOpen || isTyping || event.altKey || document.querySelector("dialog")) return;
    if (event.key === "Escape") this.#close();
    const step = { ArrowLeft: this.#at - 1, ArrowRight: this.#at + 1, Home: 0, End: Infinity }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    this.#goTo(step);
  }
}
