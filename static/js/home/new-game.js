// The form that starts a game: every option of a new room is gathered here, and sent from here.
import { icon } from "../lib/art.js";
import { form, link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { navigate } from "../lib/navigation.js";
import { Pending } from "../lib/pending.js";
import { toast } from "../lib/screen.js";
import { createRoom, explain, randomId } from "../net/api.js";
import { asPlayer } from "../net/player.js";
import { keepSeat } from "../net/seats.js";
import { rivalOf, SEATS } from "../pieces/names.js";
import { SetChooser } from "../sets/chooser.js";
import { t } from "../text/language.js";
import { clockName } from "../text/time.js";
import { chosenName, nameField } from "./front.js";
import { levelPicker, myLevel } from "./level-picker.js";
import { withPassphrase } from "./passphrase.js";

/** @import { Seat } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { NewRoom, TimeControl } from "../net/api.js" */

const BEGINNERS = /** @type {const} */ (["lot", "me", "rival"]);
/** @type {(TimeControl | null)[]} */
const CLOCKS = [
  null,
  { seconds: 5 * 60, increment: 20 },
  { seconds: 15 * 60, increment: 30 },
  ...[1, 3, 7].map((days) => ({ seconds: days * 86_400, increment: days * 86_400 })),
];

export class NewGame {
  options = {
    seat: /** @type {Seat} */ ("red"),
    first: /** @type {typeof BEGINNERS[number]} */ ("lot"),
    clock: CLOCKS[0],
  };
  /** The id of each request made here, so that pressing again after a lost answer makes no second room. @type {Record<string, string>} */
  #requests = {};
  #sets = new SetChooser();
  #pending = new Pending();
  #signal;

  /** @param {AbortSignal} signal ends with the screen */
  constructor(signal) {
    this.#signal = signal;
  }

  view() {
    const computer = { type: "button", onclick: () => this.#start("computer"), ...this.#pending.props("computer") };
    return form(
      ".start",
      () => this.#start("friend"),
      nameField(t("defaultName.host")),
      this.#sets.reminder(),
      h("button.button.primary.large", this.#pending.props("friend"), icon("share"), t("home.friend")),
      h("div.versus", h("button.button.indigo.large", computer, icon("industry"), t("home.computer")), levelPicker()),
      h("details", h("summary", t("home.options")), this.#moreOptions()),
      link(".tool.own-cards", "editor", icon("order"), t("sets.editor")),
    );
  }

  #moreOptions() {
    return [
      this.#sets.view(),
      this.#radios("seat", SEATS, (seat) => [icon(seat), t(`seat.${seat}`)]),
      this.#radios("first", BEGINNERS, (first) => t(`first.${first}`)),
      this.#radios("clock", CLOCKS, (clock) => (clock ? clockName(clock) : t("clock.none"))),
    ];
  }

  /**
   * @template {keyof NewGame["options"]} Name
   * @param {Name} name @param {readonly NewGame["options"][Name][]} values
   * @param {(value: NewGame["options"][Name]) => Child} label
   */
  #radios(name, values, label) {
    const radios = values.map((value) => {
      const onchange = () => Object.assign(this.options, { [name]: value });
      const checked = this.options[name] === value;
      return h("label", h("input", { type: "radio", name, checked, onchange }), label(value));
    });
    const legend = t(`home.${/** @type {keyof NewGame["options"]} */ (name)}`);
    return h("fieldset.options", { class: `${name}-options` }, h("legend", legend), h("div", radios));
  }

  /** The body of the request. @param {"friend" | "computer"} rival @returns {NewRoom} */
  #newRoom(rival) {
    const { seat, first, clock } = this.options;
    return {
      name: chosenName(t("defaultName.host")),
      opponent: rival === "friend" ? "human" : myLevel(),
      seat,
      first: { lot: undefined, me: seat, rival: rivalOf(seat) }[first],
      clock: (rival === "friend" && clock) || undefined,
    };
  }

  /** @param {"friend" | "computer"} rival */
  #start(rival) {
    return this.#pending.run(rival, async () => {
      const newRoom = { ...this.#newRoom(rival), set: await this.#sets.chosen() };
      const body = JSON.stringify(newRoom);
      this.#requests[body] ??= randomId();
      try {
        const { room } = await startRoom({ ...newRoom, request: this.#requests[body] });
        if (!this.#signal.aborted) navigate(`r/${room}`);
      } catch (error) {
        toast(explain(error));
      }
    });
  }
}

/** Makes a room with a seat for this browser. @param {NewRoom} newRoom */
export async function startRoom(newRoom) {
  const ticket = await withPassphrase((passphrase) =>
    asPlayer((player) => createRoom({ ...newRoom, player, passphrase })),
  );
  keepSeat(ticket);
  return ticket;
}
