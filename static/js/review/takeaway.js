// What the review opens with: what decided the game for one player, and what to try next time.
import { h } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */

/** @param {Child} seats the switch between the players */
export function takeaway(seats) {
  return h("section.panel.takeaway", seats);
}
