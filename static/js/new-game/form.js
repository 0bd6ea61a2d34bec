// The form that starts a game: every option of a new room is gathered here.
import { icon } from "../lib/art.js";
import { form } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { chosenName, nameField } from "../lib/front.js";
import { clockName, rivalOf, SEATS } from "../pieces/names.js";
import { SetChooser } from "../sets/chooser.js";
import { t } from "../text/language.js";
import { levelPicker, myLevel } from "./level-picker.js";
import { RoomStarter, unansweredStarts } from "./starter.js";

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

/** The defaults, or after a reload, what was being asked for. */
function firstOptions() {
  const { seat = "red", first, clock } = unansweredStarts().findLast(({ newRoom }) => !newRoom.from)?.newRoom ?? {};
  return {
    seat,
    first: /** @type {typeof BEGINNERS[number]} */ (first ? (first === seat ? "me" : "rival") : "lot"),
    clock: CLOCKS.find((preset) => preset?.seconds === clock?.seconds) ?? null,
  };
}

export class NewGame {
  options = firstOptions();
  #sets = new SetChooser();
  #starter = new RoomStarter();

  view() {
    const computer = { type: "button", ...this.#starter.button("computer", () => this.#newRoom("computer")) };
    return form(
      ".start",
      () => this.#starter.start("friend", () => this.#newRoom("friend")),
      nameField(t("defaultName.host")),
      this.#sets.reminder(),
      h("button.button.primary.large", this.#starter.props("friend"), icon("share"), t("home.friend")),
      h("div.versus", h("button.button.indigo.large", computer, icon("industry"), t("home.computer")), levelPicker()),
      h("details", h("summary", t("home.options")), this.#moreOptions()),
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

  /** The body of the request. @param {"friend" | "computer"} rival @returns {Promise<NewRoom>} */
  async #newRoom(rival) {
    const { seat, first, clock } = this.options;
    return {
      name: chosenName(t("defaultName.host")),
      opponent: rival === "friend" ? "human" : myLevel(),
      seat,
      first: { lot: undefined, me: seat, rival: rivalOf(seat) }[first],
      clock: (rival === "friend" && clock) || undefined,
      set: await this.#sets.chosen(),
    };
  }
}
