// The way from this table to the next game that waits for me.
import { byUrgency, rowsOf, standing } from "../games/list.js";
import { fetchCurrent, poll } from "../games/my-games.js";
import { roomAddress } from "../lib/address.js";
import { icon } from "../lib/art.js";
import { link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { shownNotifications } from "../net/push.js";
import { t } from "../text/table.js";

/** @import { Row } from "../games/list.js" */

export class NextGame {
  /** @type {Row[]} */
  #waiting = [];
  #isWanted = false;
  #room;

  /** @param {string} room this one @param {AbortSignal} signal */
  constructor(room, signal) {
    this.#room = room;
    poll(() => this.#refresh(), signal);
  }

  /** The server is asked only while there is nothing to do here. @param {boolean} isIdle */
  update(isIdle) {
    if (isIdle === this.#isWanted) return;
    this.#isWanted = isIdle;
    this.#waiting = [];
    this.#refresh();
  }

  button() {
    const [next] = this.#waiting;
    const count = this.#waiting.length > 1 && h("span.count", this.#waiting.length);
    return next && link(".button.next-game", roomAddress(next.room), t("nextGame"), count, icon("arrow"));
  }

  async #refresh() {
    // The list also takes down the alerts that are out of date.
    if (!this.#isWanted && !(await shownNotifications()).length) return;
    // Without an answer there is no button, and the home page says why.
    const page = await fetchCurrent().catch(() => null);
    // A player who could claim a win may prefer to wait, and is not led back to it at every turn.
    const waits = (/** @type {Row} */ row) => row.room !== this.#room && ["mine", "rematch"].includes(standing(row));
    this.#waiting = this.#isWanted && page ? byUrgency(rowsOf(page.games).filter(waits), page.now) : [];
  }
}
