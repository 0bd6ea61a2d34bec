// Which panel the player has opened over a phone's or a tablet's board, if any.
import { closeOnBack } from "../lib/router.js";

/** @import { Seat } from "../../protocol" */
/** @typedef {"tray" | "areas" | "tracks" | "market" | "rival" | "mine"} PanelName */

/** @param {{ near: Seat }} table @param {Seat} seat @returns {PanelName} */
export const matPanel = ({ near }, seat) => (seat === near ? "mine" : "rival");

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
