// What a room fetches only when its game is over or is looked back at: the ending, and the ways to another game.
import { NextLevel } from "./next-level.js";
import { offerNotice, otherRematchButtons, rematchButtons, rematchNote } from "./rematch.js";

export { prepareEnding } from "../ending/ending.js";

/** @import { Seating } from "./seating.js" */

export class PlayAgain {
  #nextLevel = new NextLevel();
  #seating;

  /** @param {Seating} seating */
  constructor(seating) {
    this.#seating = seating;
  }

  note() {
    const session = this.#seating.current;
    return session.seat && rematchNote(session, session.seat);
  }

  buttons() {
    return [...rematchButtons(this.#seating), this.#nextLevel.button(this.#seating.current)];
  }

  otherButtons() {
    return otherRematchButtons(this.#seating);
  }

  notice() {
    return offerNotice(this.#seating);
  }
}
