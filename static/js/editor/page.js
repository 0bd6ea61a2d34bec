// The editor's screen: a tab for each part of the box, and the open table with what stands around it.
import { HOME } from "../lib/address.js";
import { icon } from "../lib/art.js";
import { languageButton, link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { openDialog } from "../lib/screen.js";
import { t } from "../text/language.js";
import { backupNote } from "./backup.js";
import { Grid } from "./grid.js";
import { preview } from "./preview.js";
import { SECTIONS, sectionOf } from "./sections.js";
import { countsOf, settings } from "./settings.js";
import { starts } from "./start.js";
import { toolbar } from "./toolbar.js";
import { tableFoot } from "./unfinished.js";
import { say } from "./words.js";

/** @import { OfferedSet } from "../../protocol" */
/** @import { Placed } from "./checker.js" */
/** @import { Keys } from "./keys.js" */
/** @import { Section } from "./sections.js" */
/** @import { Workbench } from "./workbench.js" */

export class Page {
  /** The server's own sets, to start from or borrow from. @type {OfferedSet[]} */
  offered = [];
  #bench;
  #grid;
  /** The tab that was last brought into view. @type {Element | null} */
  #tabInView = null;

  /** @param {Workbench} bench @param {Keys} keys */
  constructor(bench, keys) {
    this.#bench = bench;
    this.#grid = new Grid(bench, keys);
  }

  view() {
    const bench = this.#bench;
    const hasDraft = bench.draft.state !== null;
    const header = h(
      "header",
      link(".tool", HOME, icon("home"), h("span", t("toHome"))),
      h("h1", say("title")),
      hasDraft && h("button.tool", { onclick: () => this.#startAgain() }, say("start.again")),
      languageButton(),
    );
    if (!hasDraft) return [header, h("main.welcome", h("p.lead", say("lead")), starts(bench, this.offered))];
    const all = [...bench.mistakes, ...bench.warnings];
    const shown = all.filter((mistake) => bench.isShown(mistake));
    return [
      header,
      h(
        "main",
        toolbar(bench, this.offered, shown),
        h(
          "nav.sections",
          { "aria-label": say("sections"), drawn: (/** @type {Element} */ tabs) => this.#revealTab(tabs) },
          SECTIONS.map((section) => this.#tab(section, all, shown)),
        ),
        h(
          "div.desk",
          h("p.about", say(`about.${bench.section.name}`)),
          settings(bench),
          preview(bench),
          h("div.open-table", this.#grid.view(shown), tableFoot(bench, this.offered)),
          bench.draft.isKept && backupNote(bench.state),
        ),
      ),
    ];
  }

  #startAgain() {
    openDialog(() => ({ title: say("start.again"), body: starts(this.#bench, this.offered) }));
  }

  /** On a phone they are one row that scrolls. @param {Element} tabs */
  #revealTab(tabs) {
    const tab = tabs.querySelector('[aria-current="true"]');
    if (!tab || tab === this.#tabInView) return;
    this.#tabInView = tab;
    const { x, width } = tab.getBoundingClientRect();
    tabs.scrollLeft += x + width / 2 - innerWidth / 2;
  }

  /** @param {Section} section @param {Placed[]} all @param {Placed[]} shown */
  #tab(section, all, shown) {
    const bench = this.#bench;
    const isHere = (/** @type {Placed} */ { place }) => sectionOf(place) === section;
    const { typed, borrowed, inBox } = countsOf(bench, section);
    const isAllTyped = !borrowed && typed > 0 && typed === (inBox ?? typed);
    const isDone = bench.checker.hasAnswered && !all.some(isHere) && isAllTyped;
    const here = shown.filter(isHere);
    const wrong = here.filter(({ isWarning }) => !isWarning).length;
    const count = wrong || here.length;
    const badge = {
      class: { mild: !wrong },
      role: "img",
      "aria-label": say(wrong ? "state.mistakes" : "state.warnings", { count }),
    };
    return h(
      "button",
      { "aria-current": section === bench.section, onclick: () => bench.open(section) },
      say(`section.${section.name}`),
      section.list && h("small", typed, borrowed > 0 && `+${borrowed}`, inBox && `/${inBox}`),
      count > 0 && h("b.badge", badge, count),
      isDone && icon("check", say("state.done")),
    );
  }
}
