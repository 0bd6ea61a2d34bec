// Taking a finished game up again from one of its turns, against the computer.
import { h } from "../lib/dom.js";
import { chosenName } from "../lib/front.js";
import { myLevel } from "../new-game/level-picker.js";
import { RoomStarter } from "../new-game/starter.js";
import { t } from "../text/table.js";
import { say, words } from "./words.js";

/** @import { Action, Seat } from "../../protocol" */
/** @import { Model, Table } from "../table/model.js" */

export class Retry {
  #starter = new RoomStarter();
  #room;
  #present;

  /** @param {string} room @param {() => Model} present the game as its viewer has it */
  constructor(room, present) {
    this.#room = room;
    this.#present = present;
  }

  /**
   * Whoever presses it takes the seat of the turn, which it names unless that is their own.
   * @param {Table} table @param {{ seat: Seat, from: number }} turn
   * @param {"retry" | "retry.short" | "playOn"} [label] @param {Action[]} [tried] how the turn is to begin
   */
  button({ occupants, names }, { seat, from }, label = "retry", tried = []) {
    const own = this.#present().seat;
    const props = this.#starter.button(`${from}`, () => ({
      name: own ? names[own] : chosenName(t("defaultName.host")),
      opponent: occupants.red?.computer ?? occupants.blue?.computer ?? myLevel(),
      seat,
      from: { room: this.#room, actions: from, turn: tried },
    }));
    const blanks = { name: h("bdi", names[seat]), seat: t(`seat.${seat}`) };
    return h("button.button.retry", props, h("span", seat === own ? say(label) : words(`${label}.as`, blanks)));
  }
}
