// The editor's screen: the set's name and what to do with it, a tab for each part of the box, and the open table.
import { HOME } from "../lib/address.js";
import { icon } from "../lib/art.js";
import { languageButton, link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { attempt, Pending } from "../lib/pending.js";
import { openDialog } from "../lib/screen.js";
import { setName } from "../pieces/names.js";
import { fetchSetById } from "../sets/api.js";
import { t } from "../text/language.js";
import { Fields } from "./fields.js";
import { download, play, refuse, share, showFirstMistake, upload } from "./finish.js";
import { Grid, notes } from "./grid.js";
import { advice, isUnfinished } from "./mistakes.js";
import { readNumber } from "./notation.js";
import { pathText, valueAt, withValue } from "./paths.js";
import { preview } from "./preview.js";
import { SECTIONS } from "./sections.js";
import { draftOf } from "./shape.js";
import { starts } from "./start.js";
import { say, sentence } from "./words.js";
import { sectionOf } from "./workbench.js";

/** @import { OfferedSet } from "../../protocol" */
/** @import { Placed } from "./checker.js" */
/** @import { Keys } from "./keys.js" */
/** @import { Section } from "./sections.js" */
/** @import { Workbench } from "./workbench.js" */

export class Page {
  /** The server's own sets, to start from. @type {OfferedSet[]} */
  offered = [];
  #bench;
  #grid;
  #pending = new Pending();

  /** @param {Workbench} bench @param {Keys} keys */
  constructor(bench, keys) {
    this.#bench = bench;
    this.#grid = new Grid(bench, keys);
  }

  view() {
    const bench = this.#bench;
    const hasDraft = bench.draft.set !== null;
    const header = h(
      "header",
      link(".tool", HOME, icon("home"), h("span", t("toHome"))),
      h("h1", say("title")),
      hasDraft && h("button.tool", { onclick: () => this.#startAgain() }, say("start.again")),
      languageButton(),
    );
    if (!hasDraft) return [header, h("main.welcome", h("p.lead", say("lead")), starts(bench, this.offered))];
    const all = bench.mistakes;
    const shown = all.filter((mistake) => bench.isShown(mistake));
    return [
      header,
      h(
        "main",
        this.#toolbar(all, shown),
        h(
          "nav.sections",
          { "aria-label": say("sections") },
          SECTIONS.map((section) => this.#tab(section, all, shown)),
        ),
        h("div.desk", this.#intro(all), preview(bench), this.#grid.view(shown)),
      ),
    ];
  }

  #startAgain() {
    openDialog(() => ({ title: say("start.again"), body: starts(this.#bench, this.offered) }));
  }

  /** @param {Placed[]} all @param {Placed[]} shown */
  #toolbar(all, shown) {
    const bench = this.#bench;
    const loose = shown.filter(({ place }) => !sectionOf(place));
    const pending = this.#pending;
    /** @param {string} name @param {(uploaded: OfferedSet) => void} use */
    const publish = (name, use) =>
      pending.button(
        name,
        () => upload(bench),
        (uploaded) => (uploaded ? use(uploaded) : refuse(bench)),
      );
    return h(
      "div.toolbar",
      h("div.set-name", new Fields(bench, loose, "set-mistakes").name(["name"], say("field.setName"))),
      h("div.state", { role: "status" }, this.#state(all, shown)),
      h(
        "div.buttons",
        h(
          "button.button",
          pending.button("download", () => download(bench)),
          icon("download"),
          say("download"),
        ),
        h("button.button", publish("share", share), icon("share"), say("share")),
        h("button.button.primary", { ...publish("play", play), "data-play": true }, say("play")),
      ),
      notes("set-mistakes", loose),
    );
  }

  /** @param {Placed[]} all @param {Placed[]} shown */
  #state(all, shown) {
    const { checker, set } = this.#bench;
    if (checker.trouble) return h("span.fine", say("state.unchecked", { why: checker.trouble }));
    if (all.length === 0) {
      return checker.hasChecked(set)
        ? h("span.ready", icon("check"), say("state.ready"))
        : h("span.fine", say("state.checking"));
    }
    const text = shown.length ? say("state.mistakes", { count: shown.length }) : say("state.unfinished");
    return h(
      "button.tool",
      { class: { wrong: shown.length > 0 }, onclick: () => showFirstMistake(this.#bench) },
      text,
      icon("next"),
    );
  }

  /** @param {Section} section @param {Placed[]} all @param {Placed[]} shown */
  #tab(section, all, shown) {
    const bench = this.#bench;
    const isHere = (/** @type {Placed} */ { place }) => sectionOf(place) === section;
    const [count, inBox] = [section.list && valueAt(bench.set, section.path).length, bench.box[section.name]];
    const isDone = bench.checker.hasAnswered && !all.some(isHere) && count !== 0 && (!inBox || count === inBox);
    const wrong = shown.filter(isHere).length;
    return h(
      "button",
      { "aria-current": section === bench.section, onclick: () => bench.open(section) },
      say(`section.${section.name}`),
      section.list && h("small", inBox ? `${count}/${inBox}` : count),
      wrong > 0 && h("b.badge", { role: "img", "aria-label": say("state.mistakes", { count: wrong }) }, wrong),
      isDone && icon("check", say("state.done")),
    );
  }

  /** @param {Placed[]} all */
  #intro(all) {
    const bench = this.#bench;
    const { section, shown } = bench;
    const size = all.find(({ path }) => path === pathText(section.path));
    /** @param {keyof typeof shown} column */
    const toggle = (column) => {
      const onchange = () => Object.assign(shown, { [column]: !shown[column] });
      return h(
        "label.check",
        h("input", { type: "checkbox", checked: shown[column], onchange }),
        say(`show.${column}`),
      );
    };
    const isNamed = section.name === "technologies" || (section.hasWording && shown.wording);
    return h(
      "div.intro",
      h("p", say(`about.${section.name}`)),
      h(
        "div.settings",
        section.list && this.#count(),
        size && h("span.size", { class: { wrong: bench.isStrict || !isUnfinished(size) } }, advice(size)),
        section.hasWording && toggle("wording"),
        isNamed && toggle("languages"),
        section.list && this.#wholeDeck(),
      ),
    );
  }

  /** The cards typed, against those that the user has counted in the box. */
  #count() {
    const bench = this.#bench;
    const { name, path } = bench.section;
    const count = valueAt(bench.set, path).length;
    if (name === "rates") return null;
    /** @param {{ target: HTMLInputElement }} event */
    const oninput = ({ target }) => bench.countBox(name, Number(readNumber(target.value)) || undefined);
    const drawn = (/** @type {HTMLInputElement} */ input) => {
      if (input !== document.activeElement) input.value = String(bench.box[name] ?? "");
    };
    const props = { key: name, type: "text", inputmode: "numeric", maxlength: 3, placeholder: "?", oninput, drawn };
    const box = h("input.entry.number", { ...props, "aria-label": say("count.label") });
    const left = (bench.box[name] ?? count) - count;
    const verdict = left !== 0 && h("b", say(left > 0 ? "count.left" : "count.over", { count: Math.abs(left) }));
    return h("span.count", sentence("count", { typed: h("b", count), box }), verdict);
  }

  /** A deck can be emptied at once, and an empty one borrowed, to play before the whole box is typed. */
  #wholeDeck() {
    const bench = this.#bench;
    const { path } = bench.section;
    const lender = this.offered[0];
    const clear = () => bench.replace(path, [], [...path, 0]);
    const borrow = () =>
      attempt(fetchSetById(lender.set), (set) =>
        bench.replace([], draftOf(withValue(bench.set, path, valueAt(set, path)))),
      );
    if (valueAt(bench.set, path).length) return h("button.tool.more", { onclick: clear }, say("deck.clear"));
    return lender && h("button.tool.more", { onclick: borrow }, say("deck.borrow", { name: setName(lender.name) }));
  }
}
