// Making a room with a seat for this browser, and going there.
import { roomAddress } from "../lib/address.js";
import { Pending } from "../lib/pending.js";
import { navigate } from "../lib/router.js";
import { recall, remember } from "../lib/storage.js";
import { createRoom, randomId } from "../net/api.js";
import { withPassphrase } from "../net/passphrase.js";
import { asPlayer } from "../net/player.js";
import { keepSeat } from "../net/seats.js";

/** @import { NewRoom } from "../net/api.js" */
/** @typedef {() => NewRoom | Promise<NewRoom>} Describe */
/** @typedef {{ newRoom: NewRoom, request: string, at: number }} Start */

/** After this the room may have been played on another device, and a press means a new one. */
const REPEAT_WITHIN_MS = 3_600_000;

/** Requests that have had no answer, latest last. Sent again under the same id, even after a reload, they make no second room. */
export const unansweredStarts = () =>
  recall("starts", /** @type {Start[]} */ ([])).filter(({ at }) => Date.now() - at < REPEAT_WITHIN_MS);

export class RoomStarter {
  #pending = new Pending();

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
    const isSame = (/** @type {Start} */ start) => JSON.stringify(start.newRoom) === JSON.stringify(newRoom);
    const others = () => unansweredStarts().filter((start) => !isSame(start));
    const request = unansweredStarts().find(isSame)?.request ?? randomId();
    remember("starts", [...others(), { newRoom, request, at: Date.now() }]);
    const ticket = await withPassphrase((passphrase) =>
      asPlayer((player) => createRoom({ ...newRoom, request, player, passphrase })),
    );
    keepSeat(ticket);
    remember("starts", others());
    return ticket.room;
  }
}
