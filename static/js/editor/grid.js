// The table of the section that is open.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { language } from "../text/language.js";
import { isBorrowed } from "./borrow.js";
import { paste } from "./clipboard.js";
import { Fields } from "./fields.js";
import { mistakeText } from "./mistakes.js";
import { isWithin, valueAt } from "./paths.js";
import { sectionOf } from "./sections.js";
import { say } from "./words.js";

/** @import { View } from "../lib/dom.js" */
/** @import { Placed } from "./checker.js" */
/** @import { Keys } from "./keys.js" */
/** @import { Path } from "./paths.js" */
/** @import { Workbench } from "./workbench.js" */

/** @param {string} id @param {Placed[]} mistakes */
export const notes = (id, mistakes) =>
  mistakes.length > 0 &&
  h(
    "ul.mistakes",
    { id },
    [...new Map(mistakes.map((mistake) => [mistakeText(mistake), mistake.isWarning]))].map(([text, doubtful]) =>
      h("li", { class: { doubtful } }, icon("info"), text),
    ),
  );

export class Grid {
  #bench;
  #keys;
  /** Each row as last drawn: a keystroke redraws one card, not a hundred. @type {{ card: unknown, rest: string, view: View }[]} */
  #drawn = [];

  /** @param {Workbench} bench @param {Keys} keys */
  constructor(bench, keys) {
    this.#bench = bench;
    this.#keys = keys;
  }

  /** @param {Placed[]} mistakes those to show */
  view(mistakes) {
    const { section, rows } = this.#bench;
    const here = mistakes.filter(({ place }) => sectionOf(place) === section);
    const headings = section.headings().map((heading) => h("span", heading));
    const onpaste = (/** @type {ClipboardEvent} */ event) => paste(this.#bench, event);
    return h(
      "div.grid",
      { key: section.name, "data-section": section.name, onkeydown: this.#keys.inTable.bind(this.#keys), onpaste },
      h("div.row.headings", { "aria-hidden": true }, h("span"), headings),
      rows.map((path, index) =>
        this.#rememberedRow(
          path,
          index,
          here.filter(({ place }) => isWithin(place, path)),
        ),
      ),
    );
  }

  /** @param {Path} path @param {number} index @param {Placed[]} mistakes */
  #rememberedRow(path, index, mistakes) {
    const { state, section, set, row, shown, unfolded } = this.#bench;
    const borrowed = isBorrowed(state, section, path);
    const card = valueAt(set, path);
    const rest = JSON.stringify([path, index === row, shown, unfolded, borrowed, language(), set.open_areas, mistakes]);
    const last = this.#drawn[index];
    if (!last || last.card !== card || last.rest !== rest) {
      this.#drawn[index] = { card, rest, view: this.#row(path, index, mistakes, borrowed) };
    }
    return this.#drawn[index].view;
  }

  /** @param {Path} path @param {number} index @param {Placed[]} mistakes @param {boolean} borrowed */
  #row(path, index, mistakes, borrowed) {
    const bench = this.#bench;
    const { section, shown } = bench;
    const [id, title] = [`mistakes-${index}`, section.title(index)];
    const fields = new Fields(bench, mistakes, id);
    const isNew = Boolean(section.list) && !fields.value(path);
    return h(
      "div.row",
      {
        role: "group",
        "aria-label": borrowed ? say("borrow.title", { title }) : title,
        "data-row": index,
        class: { current: index === bench.row, new: isNew, borrowed },
      },
      borrowed && h("span.loan", { "aria-hidden": true }, say("borrow.mark")),
      h("span.row-name", { "aria-hidden": true }, section.name === "areas" ? title : isNew ? "+" : index + 1),
      section.cells(fields, path),
      section.hasWording && shown.wording && h("div.wording", fields.name([...path, "text"], say("field.text"))),
      notes(id, mistakes),
    );
  }
}
