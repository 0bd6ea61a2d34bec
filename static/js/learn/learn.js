// The lesson's screen: a welcome, the table, and some advice on the way to a real game.
import { HOME, roomAddress } from "../lib/address.js";
import { icon, loadSprite, loadStyles } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { front, loadOrExplain, retireLessonOffer } from "../lib/front.js";
import { navigate } from "../lib/router.js";
import { closeDialog, show } from "../lib/screen.js";
import { remember } from "../lib/storage.js";
import { playerName } from "../pieces/names.js";
import { fetchSetById } from "../sets/api.js";
import { menuItem } from "../table/menu.js";
import { TableView } from "../table/table.js";
import { tableTexts } from "../text/table.js";
import { figures, lessonParts } from "./guide.js";
import { Lesson, resume } from "./lesson.js";
import { Pointer } from "./pointer.js";
import { WaitingGame } from "./waiting-game.js";
import { dictionary, say, words } from "./words.js";

/** @import { CardSet } from "../../protocol" */
/** @import { Address } from "../lib/address.js" */

const ADVICE = /** @type {const} */ ([
  ["orders", "order"],
  ["opening", "invention"],
  ["church", "church_card"],
]);

/** @param {AbortSignal} signal @param {Address} address */
export async function openScreen(signal, { id: room }) {
  const [found] = await Promise.all([
    loadOrExplain(() => Promise.all([fetchSetById("meiji"), resume()]), "cannotOpenPage", signal),
    dictionary.load(),
    tableTexts.load(),
    loadStyles("css/table/all.css"),
    loadSprite("art/scenes.svg"),
  ]);
  if (!found || signal.aborted) return;
  const screen = new Learning(...found, room, signal);
  show(() => screen.view());
}

class Learning {
  #room;
  #game;
  #table;
  #pointer;
  #lesson;

  /**
   * @param {CardSet} set @param {Awaited<ReturnType<typeof resume>>} start
   * @param {string | undefined} room where the lesson ends @param {AbortSignal} signal
   */
  constructor(set, start, room, signal) {
    this.#room = room;
    this.#game = room ? new WaitingGame(room, signal) : null;
    this.#table = new TableView(signal);
    this.#pointer = new Pointer(signal);
    this.#lesson = new Lesson(set, start, (events) => this.#table.play(this.#model(), events));
  }

  view() {
    const lesson = this.#lesson;
    if (!lesson.hasBegun) return this.#welcome();
    if (lesson.isWon) return this.#farewell();
    return this.#table.draw(this.#model, (table) => lessonParts(table, lesson, this.#pointer, this.#warning()));
  }

  /** @returns {import("../table/model.js").Model} */
  #model = () => {
    const restart = () => {
      closeDialog();
      this.#lesson.restart();
    };
    const links = [menuItem("close", say("leave"), this.#leave), menuItem("undo", say("restart"), restart)];
    return this.#lesson.model({ menu: { links } });
  };

  #leave = () => {
    retireLessonOffer();
    if (this.#lesson.isWon) remember("lesson", null);
    navigate(this.#room ? roomAddress(this.#room) : HOME);
  };

  #warning() {
    const back = h("button.tool.underlined", { onclick: this.#leave }, say("back"));
    return this.#game?.isClockRunning && h("div.notice", { role: "alert" }, h("p", say("clock")), back);
  }

  #welcome() {
    const lesson = this.#lesson;
    return front(
      this.#warning(),
      h("h2", say("welcome.title")),
      h("p.setting", { "data-lesson": "text" }, words("welcome.text", figures(lesson.step.state))),
      h("button.button.primary.large", { "data-lesson": "press", onclick: () => lesson.begin() }, say("welcome.begin")),
      h("div.quiet-tools", h("button.tool", { onclick: this.#leave }, say("skip"))),
    );
  }

  #farewell() {
    const host = this.#game?.host;
    const label = host
      ? words("done.join", { name: h("bdi", playerName(host)) })
      : say(this.#room ? "back" : "done.play");
    const advice = ADVICE.map(([name, symbol]) =>
      h("li", icon(symbol), h("span", h("b", say(`advice.${name}`)), " ", h("small", say(`advice.${name}.why`)))),
    );
    const title = words("done.title", figures(this.#lesson.step.state));
    return front(
      this.#warning(),
      h(
        "section.farewell",
        { "data-lesson": "done" },
        h("h2", { tabindex: -1, drawn: takeLostFocus }, title),
        h("div", { "data-lesson": "text" }, h("p.lead", say("done.text"), " "), h("ul.ledger", advice)),
        h("button.button.primary.large", { onclick: this.#leave }, h("span", label)),
      ),
      h("div.quiet-tools", h("button.tool", { onclick: () => this.#lesson.restart() }, say("restart"))),
    );
  }
}

/** The table has gone from under it. @param {HTMLElement} heading */
const takeLostFocus = (heading) => document.activeElement === document.body && heading.focus();
