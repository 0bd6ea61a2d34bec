// Cells pasted into the open table, and the table copied out.
import { h } from "../lib/dom.js";
import { waitFor } from "../lib/events.js";
import { closeDialog, openDialog, toast } from "../lib/screen.js";
import { areaName, sentences } from "../pieces/names.js";
import { language, listOf, t } from "../text/language.js";
import { copiedAreas, pastedAreas } from "./area-sheet.js";
import { bundlesOf, findTallies, withTalliesJoined } from "./by-good.js";
import { readCells, writeCells } from "./cells.js";
import { isWithin, pathOf, valueAt } from "./paths.js";
import { columnLabel, measureLabel } from "./sections.js";
import { copiedCards, pastedCards, sheetColumns } from "./sheet.js";
import { excerpt, say } from "./words.js";

/** @import { Area } from "../../protocol" */
/** @import { Tally } from "./by-good.js" */
/** @import { Path } from "./paths.js" */
/** @import { Pasted } from "./sheet.js" */
/** @import { Column } from "./tables.js" */
/** @import { Workbench } from "./workbench.js" */

/** Each is well over what a full deck needs. */
const MOST = { characters: 200_000, rows: 200, inCell: 1000 };

/** @param {Workbench} bench */
const layoutOf = (bench) => ({ ...bench.shown, language: language() });

/** @param {Workbench} bench @param {ClipboardEvent} event in a field of the table */
export function paste(bench, event) {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const cells = text.length > MOST.characters ? null : readCells(text);
  // Plain text goes in at the caret, as anywhere.
  if (cells && (cells.length === 0 || (cells.flat().length === 1 && cells[0][0] === text.trim()))) return;
  event.preventDefault();
  if (!cells || cells.flat().some((cell) => cell.length > MOST.inCell)) return toast(say("paste.tooLong"));
  if (cells.length > MOST.rows) return toast(say("paste.tooMany", { most: MOST.rows }));

  const field = /** @type {HTMLElement} */ (event.target).closest("[data-path]");
  const [row, path] = [bench.rows[bench.row], pathOf(field?.getAttribute("data-path") ?? "")];
  if (field?.closest(".blanks")) return toast(say("paste.inBlank"));
  const cursor = isWithin(path, row) ? path : row;
  const byGood = findTallies(cells, bench.section);
  if (!byGood) return place(bench, cursor, cells);
  askWhereGoodsGo(byGood.tallies, bundlesOf(bench.section), () =>
    place(bench, cursor, withTalliesJoined(cells, byGood, columnLabel), cells.slice(0, byGood.top + 1).flat()),
  );
}

/** Which goods are paid and which gained would be a guess. @param {Tally[]} tallies @param {Column[]} fields @param {() => void} proceed */
function askWhereGoodsGo(tallies, fields, proceed) {
  if (fields.length === 1) return proceed();
  /** @param {Tally} tally */
  const question = (tally) => {
    const radios = fields.map((field) => {
      const onchange = () => Object.assign(tally, { field });
      const props = { type: "radio", name: `column-${tally.at}`, checked: tally.field === field, onchange };
      return h("label", h("input", props), columnLabel(field));
    });
    return h("fieldset.options.pasted-column", h("legend", excerpt(tally.heading)), h("div", radios));
  };
  const onclick = () => {
    closeDialog();
    proceed();
  };
  openDialog(() => ({
    title: say("byGood.title"),
    body: [
      h("p", say("byGood.text")),
      h("div", tallies.map(question)),
      h("div.buttons", h("button.button.primary", { onclick, "data-confirm": true }, say("byGood.paste"))),
    ],
  }));
}

/** @param {Workbench} bench @param {Path} cursor @param {string[][]} cells @param {string[]} [heading] as the user has it */
function place(bench, cursor, cells, heading) {
  const { section, set } = bench;
  const pasted =
    section.name === "areas"
      ? pastedAreas(set, cursor, cells)
      : pastedCards(set, section, cursor, cells, layoutOf(bench));
  const cards = section.name === "areas" ? [] : valueAt(pasted.set, section.path);
  if (cards.length > MOST.rows) return toast(say("paste.tooMany", { most: MOST.rows }));
  bench.showColumnsOf(cards.slice(bench.row, bench.row + pasted.rows));
  bench.commit(cursor, { ...bench.state, set: pasted.set });
  bench.goTo(cursor);
  toast(report({ ...pasted, heading: heading ?? pasted.heading }));
}

/** @param {Pasted} pasted */
function report({ rows, heading, leftOut, hasProse }) {
  return sentences(
    say("paste.done", { count: rows }),
    leftOut.length > 0 && say("paste.leftOut", { count: leftOut.length, text: excerpt(leftOut[0]) }),
    hasProse && say("paste.prose"),
    heading && say("paste.heading", { text: excerpt(listOf(heading.filter(Boolean))) }),
  );
}

/** With a heading row. @param {Workbench} bench */
function cellsOf(bench) {
  const { section, set } = bench;
  if (section.name === "areas") {
    const label = (/** @type {Path} */ line) =>
      areaName(/** @type {Area} */ (line[1])) + t("colon") + measureLabel(line);
    const rows = copiedAreas(set, label);
    const powers = Array.from({ length: Math.max(...rows.map((row) => row.length)) - 1 }, (_, at) => String(at + 1));
    return [[say("areas.heading"), ...powers], ...rows];
  }
  // So that nothing is missing from the copy, and it pastes back into the same columns.
  bench.showColumnsOf(valueAt(set, section.path));
  const layout = layoutOf(bench);
  const headings = sheetColumns(section, layout).map((column) =>
    column.lang ? say(`field.in.${column.lang}`, { field: columnLabel(column) }) : columnLabel(column),
  );
  return [headings, ...copiedCards(set, section, layout)];
}

/** @param {Workbench} bench */
export async function copyTable(bench) {
  const text = writeCells(cellsOf(bench));
  try {
    await waitFor(navigator.clipboard.writeText(text));
    toast(say("copy.done"));
  } catch {
    // Plain HTTP has no clipboard API.
    const onfocus = (/** @type {{ target: HTMLTextAreaElement }} */ { target }) => target.select();
    const props = { readonly: true, autofocus: true, rows: 8, "aria-label": say("copy.table"), value: text, onfocus };
    openDialog(() => ({
      title: say("copy.table"),
      body: [h("p", say("copy.byHand")), h("textarea.field.cells", props)],
    }));
  }
}
