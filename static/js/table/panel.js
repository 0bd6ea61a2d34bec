// Which panel the player has opened over a phone's board, if any.
import { closeOnBack } from "../lib/router.js";

/** @typedef {"tray" | "areas" | "tracks" | "technologies" | "church_cards" | "bonuses" | "rival" | "mine"} PanelName */

export class Panel {
  /** @type {PanelName | null} */
  name = null;
  /** The state that it was opened over. */
  seq = 0;
  #leaveHistory = () => {};

  /** @param {PanelName} name @param {number} seq */
  open(name, seq) {
    if (!this.name) this.#leaveHistory = closeOnBack(() => this.close());
    Object.assign(this, { name, seq });
  }

  close() {
    this.name = null;
    this.#leaveHistory();
  }
}
