// Which panel the player has opened over a phone's board, if any.
import { closeOnBack } from "../lib/back.js";
import { redraw } from "../lib/screen.js";

/** @typedef {"tray" | "areas" | "tracks" | "technologies" | "church_cards" | "bonuses" | "rival" | "mine"} PanelName */

export class Panel {
  /** @type {PanelName | null} */
  name = null;
  #leaveHistory = () => {};

  /** @param {PanelName} name */
  open(name) {
    if (!this.name) this.#leaveHistory = closeOnBack(() => this.close());
    this.name = name;
  }

  close() {
    this.name = null;
    this.#leaveHistory();
    redraw();
  }
}
