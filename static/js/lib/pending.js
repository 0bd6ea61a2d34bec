// What a press sets going and has to wait for.
import { explain } from "../text/language.js";
import { codeOf } from "./errors.js";
import { waitFor } from "./events.js";
import { reload, watchForLeaving } from "./router.js";
import { toast } from "./screen.js";

/**
 * Waits for `work`, and says why if it fails. Whatever takes over the page afterwards, such as a move or a dialog,
 * belongs in `finish`, which is skipped if the player has gone elsewhere meanwhile.
 * @template T @param {Promise<T>} work @param {(result: T) => unknown} [finish]
 */
export function attempt(work, finish) {
  const isHere = watchForLeaving();
  /** @param {unknown} error */
  const fail = async (error) => {
    const isReloading = codeOf(error) === "not_loaded" && isHere() && (await reload());
    if (!isReloading) toast(explain(error));
  };
  return waitFor(work.then((result) => isHere() && finish?.(result), fail));
}

/** A button that waits looks so at once, and is not sent again meanwhile. */
export class Pending {
  /** @type {string | null} */
  #running = null;

  /**
   * Attempts `work`, unless other work is under way.
   * @template T @param {string} name @param {() => Promise<T>} work @param {(result: T) => unknown} [finish]
   */
  async run(name, work, finish) {
    if (this.#running) return;
    this.#running = name;
    try {
      await attempt(work(), finish);
    } finally {
      this.#running = null;
    }
  }

  /** For the button that starts the work of this name. @param {string} name */
  props(name) {
    return { "aria-busy": this.#running === name };
  }

  /**
   * The same, with the press that starts it.
   * @template T @param {string} name @param {() => Promise<T>} work @param {(result: T) => unknown} [finish]
   */
  button(name, work, finish) {
    return { onclick: () => this.run(name, work, finish), ...this.props(name) };
  }
}
