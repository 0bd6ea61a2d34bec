// The first screen: start a game, or go back to one.
import { icon } from "../lib/art.js";
import { form } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { navigate } from "../lib/navigation.js";
import { redraw, show, toast } from "../lib/screen.js";
import { recall, remember } from "../lib/storage.js";
import { createRoom, explain } from "../net/api.js";
import { keepSeat } from "../net/seats.js";
import { rivalOf, SEATS } from "../pieces/names.js";
import { t } from "../text/language.js";
import { chosenName, front, nameField } from "./front.js";
import { watchGames } from "./games.js";

/** @import { Level, Seat } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */

/** @type {Level[]} */
const LEVELS = ["easy", "normal", "hard"];
const BEGINNERS = /** @type {const} */ (["lot", "me", "rival"]);

const wishes = {
  level: recall("level", /** @type {Level} */ ("easy")),
  seat: /** @type {Seat} */ ("red"),
  first: /** @type {typeof BEGINNERS[number]} */ ("lot"),
};
let creating = false;

/** @param {AbortSignal} signal */
export async function openHome(signal) {
  if (signal.aborted) return;
  const games = watchGames(signal);
  show(() => front(h("h2", t("home.headline")), h("p.lead", t("home.lead")), startForm(), games()));
}

function startForm() {
  const playComputer = { type: "button", onclick: () => create(wishes.level) };
  return form(
    ".start",
    () => create("human"),
    nameField(t("defaultName.host")),
    h("button.button.primary.large", icon("share"), t("home.friend")),
    h(
      "div.versus",
      h("button.button.indigo.large", playComputer, icon("industry"), t("home.computer")),
      options("level", LEVELS, (level) => t(`level.${level}`)),
    ),
    h(
      "details",
      h("summary", t("home.options")),
      options("seat", SEATS, (seat) => [icon(seat), t(`seat.${seat}`)]),
      options("first", BEGINNERS, (first) => t(`first.${first}`)),
    ),
  );
}

/**
 * @template {keyof typeof wishes} Wish
 * @param {Wish} name @param {readonly (typeof wishes)[Wish][]} values
 * @param {(value: (typeof wishes)[Wish]) => Child} label
 */
function options(name, values, label) {
  const radios = values.map((value) => {
    const onchange = () => Object.assign(wishes, { [name]: value });
    return h("label", h("input", { type: "radio", name, checked: wishes[name] === value, onchange }), label(value));
  });
  return h("fieldset.options", h("legend", t(`home.${/** @type {keyof typeof wishes} */ (name)}`)), h("div", radios));
}

/** @param {Level | "human"} opponent */
async function create(opponent) {
  if (creating) return;
  creating = true;
  const { seat, level } = wishes;
  const first = { lot: undefined, me: seat, rival: rivalOf(seat) }[wishes.first];
  remember("level", level);
  try {
    const ticket = await createRoom({ name: chosenName(t("defaultName.host")), opponent, seat, first });
    keepSeat(ticket);
    navigate(`r/${ticket.room}`);
  } catch (error) {
    toast(explain(error));
  }
  creating = false;
  redraw();
}
