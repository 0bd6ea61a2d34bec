// The table of the section that is open.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { language } from "../text/language.js";
import { Fields } from "./fields.js";
import { mistakeText } from "./mistakes.js";
import { isWithin, valueAt } from "./paths.js";
import { say } from "./words.js";
import { sectionOf } from "./workbench.js";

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
    [...new Set(mistakes.map(mistakeText))].map((text) => h("li", icon("info"), text)),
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
    return h(
      "div.grid",
      { key: section.name, "data-section": section.name, onkeydown: this.#keys.inTable.bind(this.#keys) },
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
    const { set, row, shown } = this.#bench;
    const card = valueAt(set, path);
    const rest = JSON.stringify([path, index === row, shown, language(), set.open_areas, mistakes]);
    const last = this.#drawn[index];
    if (!last || last.card !== card || last.rest !== rest) {
      this.#drawn[index] = { card, rest, view: this.#row(path, index, mistakes) };
    }
    return this.#drawn[index].view;
  }

  /** @param {Path} path @param {number} index @param {Placed[]} mistakes */
  #row(path, index, mistakes) {
    const bench = this.#bench;
    const { section, shown } = bench;
    const [id, title] = [`mistakes-${index}`, section.title(index)];
    const fields = new Fields(bench, mistakes, id);
    const isNew = Boolean(section.list) && !fields.value(path);
    return h(
      "div.row",
      {
        role: "group",
        "aria-label": title,
        "data-row": index,
        class: { current: index === bench.row, new: isNew },
      },
      h("span.row-name", { "aria-hidden": true }, section.name === "areas" ? title : isNew ? "+" : index + 1),
      section.cells(fields, path),
      section.hasWording && shown.wording && h("div.wording", fields.name([...path, "text"], say("field.text"))),
      notes(id, mistakes),
    );
  }
}
