// A press that waits for the server looks so at once, and is not sent again meanwhile.
import { redraw } from "./screen.js";

export class Pending {
  /** @type {string | null} */
  #running = null;

  /** Does `work`, unless other work is under way. @param {string} name @param {() => Promise<unknown>} work */
  async run(name, work) {
    if (this.#running) return;
    this.#running = name;
    redraw();
    try {
      await work();
    } finally {
      this.#running = null;
      redraw();
    }
  }

  /** For the button that starts the work of this name. @param {string} name */
  props(name) {
    return { "aria-busy": this.#running === name };
  }
}
