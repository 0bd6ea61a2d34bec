// Tells screen readers what others do. It lives outside the screen, so that no redraw repeats or cuts a line.
import { h, render } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */

const KEPT_LINES = 6;

const region = Object.assign(document.createElement("section"), { className: "spoken", id: "announcer" });
region.setAttribute("role", "log");
document.body.append(region);

/** @type {Child[]} */
let lines = [];
let count = 0;

/** @param {Child} line */
export function announce(line) {
  lines = [...lines, h("p", { key: count++ }, line)].slice(-KEPT_LINES);
  render(region, lines);
}
