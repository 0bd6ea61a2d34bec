// Making a room with a seat for this browser, and going there.
import { roomAddress } from "../lib/address.js";
import { Pending } from "../lib/pending.js";
import { navigate } from "../lib/router.js";
import { createRoom, randomId } from "../net/api.js";
import { withPassphrase } from "../net/passphrase.js";
import { asPlayer } from "../net/player.js";
import { keepSeat } from "../net/seats.js";

/** @import { NewRoom } from "../net/api.js" */
/** @typedef {() => NewRoom | Promise<NewRoom>} Describe */

export class RoomStarter {
  #pending = new Pending();
  /** The id of each request made here, so that pressing again after a lost answer makes no second room. @type {Record<string, string>} */
  #requests = {};

  /** @param {string} name of the button @param {Describe} describe */
  start(name, describe) {
    const enter = (/** @type {string} */ room) => navigate(roomAddress(room));
    return this.#pending.run(name, async () => this.#create(await describe()), enter);
  }

  /** For the button of this name. @param {string} name */
  props(name) {
    return this.#pending.props(name);
  }

  /** The same, with the press that starts the room. @param {string} name @param {Describe} describe */
  button(name, describe) {
    return { onclick: () => this.start(name, describe), ...this.props(name) };
  }

  /** @param {NewRoom} newRoom */
  async #create(newRoom) {
    const body = JSON.stringify(newRoom);
    this.#requests[body] ??= randomId();
    const request = this.#requests[body];
    const ticket = await withPassphrase((passphrase) =>
      asPlayer((player) => createRoom({ ...newRoom, request, player, passphrase })),
    );
    keepSeat(ticket);
    return ticket.room;
  }
}
