// What belongs to the open table as a whole: its count, its optional columns, and copying or emptying it.
import { h } from "../lib/dom.js";
import { isBorrowed } from "./borrow.js";
import { copyTable } from "./clipboard.js";
import { Fields } from "./fields.js";
import { notes } from "./grid.js";
import { pathText, valueAt } from "./paths.js";
import { rowsOf } from "./tables.js";
import { say, sentence } from "./words.js";
import { BOX } from "./workbench.js";

/** @import { Section } from "./sections.js" */
/** @import { Workbench } from "./workbench.js" */

const MOST_COUNTED = 999;

/** A table's rows: those typed, those borrowed, and how many the box has if the user has said. @param {Workbench} bench @param {Section} section */
export function countsOf({ state }, section) {
  const cards = rowsOf(section, state.set).filter((row) => !section.list || valueAt(state.set, row));
  const borrowed = cards.filter((row) => isBorrowed(state, section, row)).length;
  const inBox = state.box[section.name];
  return {
    typed: cards.length - borrowed,
    borrowed,
    inBox: typeof inBox === "number" && inBox > 0 ? inBox : undefined,
  };
}

/** @param {Workbench} bench */
export function settings(bench) {
  const { section, shown } = bench;
  /** @param {keyof typeof shown} column */
  const toggle = (column) => {
    const onchange = () => Object.assign(bench, { shown: { ...shown, [column]: !shown[column] }, unfolded: [] });
    return h("label.check", h("input", { type: "checkbox", checked: shown[column], onchange }), say(`show.${column}`));
  };
  const isNamed = section.name === "technologies" || (section.hasWording && shown.wording);
  const isEmpty = valueAt(bench.set, section.path).length === 0;
  const clear = () => bench.replace(section.path, [], [...section.path, 0]);
  return h(
    "div.settings",
    section.list && section.name !== "rates" && count(bench),
    section.hasWording && toggle("wording"),
    isNamed && toggle("languages"),
    h("button.tool.more", { onclick: () => copyTable(bench) }, say("copy.table")),
    section.list && !isEmpty && h("button.tool.more", { onclick: clear }, say("deck.clear")),
  );
}

/** The cards typed, against those that the user has counted in the box. @param {Workbench} bench */
function count(bench) {
  const place = [BOX, bench.section.name];
  const { typed, inBox = typed } = countsOf(bench, bench.section);
  const value = bench.value(place);
  const slip = { code: "bad_number", least: 0, most: MOST_COUNTED, path: pathText(place), place, message: "" };
  const slips = typeof value === "string" ? [slip] : [];
  const props = { maxlength: String(MOST_COUNTED).length, placeholder: "?" };
  const box = new Fields(bench, slips, "count-mistakes").number(place, say("count.label"), props);
  const verdict =
    inBox !== typed && say(inBox > typed ? "count.left" : "count.over", { count: Math.abs(inBox - typed) });
  return h(
    "div.box-count",
    sentence("count", { typed: h("b", typed), box }),
    verdict && h("b", verdict),
    notes("count-mistakes", slips),
  );
}
