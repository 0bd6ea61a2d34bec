// Counting the final score up line by line, the first time that this browser shows it.
import { expectNews } from "../lib/double-press.js";
import { listen, Timer } from "../lib/events.js";
import { recall, remember } from "../lib/storage.js";
import { SCORE_LINES, SEATS } from "../pieces/names.js";
import { isStill } from "../table/motion.js";
import { playSound } from "../table/sound.js";

/** @import { State } from "../../protocol" */

const PAUSE_MS = { first: 700, line: 550, empty: 120 };
const REMEMBERED_GAMES = 200;

export class Count {
  /** How many lines have been counted. */
  lines = SCORE_LINES.length;
  #hasBegun = false;
  #room;
  #timer;

  /** @param {string} room @param {AbortSignal} signal */
  constructor(room, signal) {
    this.#room = room;
    this.#timer = new Timer(signal);
    listen(window, "keydown", ({ key }) => key === "Escape" && this.finish(), signal);
  }

  get isRunning() {
    return this.#timer.isRunning;
  }

  /** Call as the result is drawn, which it is not in a hidden tab. @param {State} state */
  begin(state) {
    if (this.#hasBegun) return;
    this.#hasBegun = true;
    const shown = recall("resultsShown", /** @type {string[]} */ ([]));
    if (shown.includes(this.#room)) return;
    remember("resultsShown", [...shown, this.#room].slice(-REMEMBERED_GAMES));
    if (isStill()) return;
    // A resignation or a clock was not decided by the score.
    if (state.result?.reason !== "score") return void playSound("end");
    this.lines = 0;
    this.#timer.start(PAUSE_MS.first, () => this.#next(state));
  }

  finish = () => {
    if (this.isRunning) this.#reveal();
  };

  /** @param {State} state */
  #next(state) {
    if (this.lines === SCORE_LINES.length) {
      // A press may be on its way to the button that skips.
      expectNews();
      return this.#reveal();
    }
    const [line] = SCORE_LINES[this.lines++];
    const isEmpty = SEATS.every((seat) => !state.players[seat].score[line]);
    this.#timer.start(isEmpty ? PAUSE_MS.empty : PAUSE_MS.line, () => this.#next(state));
  }

  #reveal() {
    this.#timer.stop();
    this.lines = SCORE_LINES.length;
    playSound("end");
  }
}
