// Taking a finished game up again from one of its turns, against the computer.
import { myLevel } from "../home/level-picker.js";
import { startRoom } from "../home/new-game.js";
import { h } from "../lib/dom.js";
import { navigate } from "../lib/navigation.js";
import { Pending } from "../lib/pending.js";
import { toast } from "../lib/screen.js";
import { recall } from "../lib/storage.js";
import { explain, randomId } from "../net/api.js";
import { t } from "../text/language.js";
import { say } from "./words.js";

/** @import { Seat } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "../table/model.js" */

export class Retry {
  /** Pressing again after a lost answer makes no second room. */
  #request = randomId();
  #pending = new Pending();
  #room;
  #signal;

  /** @param {string} room @param {AbortSignal} signal */
  constructor(room, signal) {
    this.#room = room;
    this.#signal = signal;
  }

  /**
   * A player keeps their seat; a spectator takes that of the turn.
   * @param {Table} table @param {{ seat: Seat, from: number }} turn @param {Child} label
   */
  button(table, { seat, from }, label = say("retry")) {
    const onclick = () => this.#pending.run(`${from}`, () => this.#start(table, table.seat ?? seat, from));
    return h("button.button.retry", { onclick, title: say("retry"), ...this.#pending.props(`${from}`) }, label);
  }

  /** @param {Table} table @param {Seat} seat @param {number} actions */
  async #start({ occupants, names, seat: mine }, seat, actions) {
    try {
      const { room } = await startRoom({
        name: mine ? names[mine] : recall("name", "") || t("defaultName.host"),
        opponent: occupants.red?.computer ?? occupants.blue?.computer ?? myLevel(),
        seat,
        from: { room: this.#room, actions },
        request: `${this.#request}-${actions}`,
      });
      if (!this.#signal.aborted) navigate(`r/${room}`);
    } catch (error) {
      toast(explain(error));
    }
  }
}
