// Taking a finished game up again from one of its turns, against the computer.
import { h } from "../lib/dom.js";
import { chosenName } from "../lib/front.js";
import { myLevel } from "../new-game/level-picker.js";
import { RoomStarter } from "../new-game/starter.js";
import { t } from "../text/table.js";
import { say } from "./words.js";

/** @import { Seat } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "../table/model.js" */

export class Retry {
  #starter = new RoomStarter();
  #room;

  /** @param {string} room */
  constructor(room) {
    this.#room = room;
  }

  /**
   * A player keeps their seat; a spectator takes that of the turn.
   * @param {Table} table @param {{ seat: Seat, from: number }} turn @param {Child} label
   */
  button({ occupants, names, seat }, turn, label = say("retry")) {
    const props = this.#starter.button(`${turn.from}`, () => ({
      name: seat ? names[seat] : chosenName(t("defaultName.host")),
      opponent: occupants.red?.computer ?? occupants.blue?.computer ?? myLevel(),
      seat: seat ?? turn.seat,
      from: { room: this.#room, actions: turn.from },
    }));
    return h("button.button.retry", { title: say("retry"), ...props }, label);
  }
}
