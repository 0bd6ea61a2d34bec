// Tells screen readers what others do. It lives outside the screen, so that no redraw repeats or cuts a line.
import { h, render } from "../lib/dom.js";
import { listen } from "../lib/events.js";

/** @import { Child } from "../lib/dom.js" */

const KEPT_LINES = 6;

export class Announcer {
  #region = Object.assign(document.createElement("section"), { className: "spoken", id: "announcer" });
  /** @type {Child[]} */
  #lines = [];
  #count = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#region.setAttribute("role", "log");
    document.body.append(this.#region);
    listen(signal, "abort", () => this.#region.remove());
  }

  /** @param {Child} line */
  say(line) {
    this.#lines = [...this.#lines, h("p", { key: this.#count++ }, line)].slice(-KEPT_LINES);
    render(this.#region, this.#lines);
  }
}
