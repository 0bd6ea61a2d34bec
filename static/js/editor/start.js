// Where a draft comes from: nothing, a set on the server, or a file.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { attempt } from "../lib/pending.js";
import { askFirst, closeDialog, openDialog, toast } from "../lib/screen.js";
import { setName } from "../pieces/names.js";
import { convertSet, fetchSetById, LARGEST_SET } from "../sets/api.js";
import { language } from "../text/language.js";
import { placedMistakeText } from "./mistakes.js";
import { pathOf, valueAt } from "./paths.js";
import { blankSet, draftOf } from "./shape.js";
import { isKey, say } from "./words.js";

/** @import { Mistake, OfferedSet } from "../../protocol" */
/** @import { Child, Props } from "../lib/dom.js" */
/** @import { Loose } from "./shape.js" */
/** @import { Workbench } from "./workbench.js" */

const MOST_LISTED = 30;
/** What a file's first bytes can tell. */
const OTHER_KINDS = ["spreadsheet", "rows", "document", "picture", "archive"];
const FIRST_BYTES = 1 << 16;
/** Of a copy's name, so that it is still short enough. */
const LONGEST_STEM = 50;

/** @param {Workbench} bench @param {OfferedSet[]} offered */
export function starts(bench, offered) {
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = async ({ target }) => {
    const file = target.files?.[0];
    if (file) await openFile(bench, file);
    // So that the same file can be chosen again once it is mended.
    target.value = "";
  };
  return h(
    "div.starts",
    start("button", { onclick: () => begin(bench, blankSet()) }, "order", say("start.blank"), say("start.blankNote")),
    offered.map(({ set, name }) => {
      const title = say("start.copy", { name: setName(name) });
      return start("button", { onclick: () => copySet(bench, set) }, "invention", title, say("start.copyNote"));
    }),
    start("label", {}, "log", say("start.file"), say("start.fileNote"), h("input.spoken", { type: "file", onchange })),
  );
}

/** @param {string} tag @param {Props} props @param {string} symbol @param {string} title @param {string} note @param {Child} [more] */
const start = (tag, props, symbol, title, note, more) =>
  h(`${tag}.way`, props, icon(symbol), h("span", h("b", title), h("small", note)), more);

/** @param {Workbench} bench @param {Loose} set */
function begin(bench, set) {
  const replace = () => {
    closeDialog();
    bench.begin(set);
    // On a phone that would scroll the tabs away, and raise the keyboard.
    if (matchMedia("(pointer: fine)").matches) bench.goTo(bench.rows[0]);
  };
  if (!bench.draft.canUndo) return replace();
  askFirst({ title: say("replace.title"), text: say("replace.text"), yes: say("replace.yes") }, replace);
}

/** @param {Workbench} bench @param {string} id */
export const copySet = (bench, id) =>
  attempt(fetchSetById(id), (set) => {
    // In one language, and unlike the original's: a friend must be able to tell the two apart.
    const name = say("start.copyName", { name: [...setName(set.name)].slice(0, LONGEST_STEM).join("") });
    begin(bench, draftOf({ ...set, name: { [language()]: name } }));
  });

/** @param {Mistake & { cause?: string }} [mistake] */
const causeOf = (mistake) => mistake?.cause ?? "";

/** @param {Workbench} bench @param {File} file */
function openFile(bench, file) {
  if (file.size > LARGEST_SET) {
    // A photo or a workbook is the wrong kind of file before it is too large.
    return attempt(convertSet(file.slice(0, FIRST_BYTES)), ({ mistakes }) =>
      OTHER_KINDS.includes(causeOf(mistakes[0]))
        ? showMistakes(bench, file.name, null, mistakes)
        : toast(say("file.tooLarge")),
    );
  }
  return attempt(convertSet(file), ({ content, mistakes }) =>
    mistakes.length ? showMistakes(bench, file.name, content, mistakes) : begin(bench, draftOf(content)),
  );
}

/** @param {Workbench} bench @param {string} name @param {any} content @param {Mistake[]} mistakes */
function showMistakes(bench, name, content, mistakes) {
  const isNewer = mistakes.some(({ code }) => code === "newer_format");
  const canOpen = !isNewer && ["orders", "technologies", "areas"].some((key) => content?.[key]);
  const openAnyway = () => begin(bench, draftOf(content));
  openDialog(() => ({
    title: say(canOpen ? "file.flawed" : "file.unreadable"),
    body: [
      h("p.printed", h("bdi", name)),
      canOpen && [h("p", say("file.openNote")), h("button.button.primary", { onclick: openAnyway }, say("file.open"))],
      h(
        "ul.mistakes",
        mistakes.slice(0, MOST_LISTED).map((mistake) => {
          // A server of another version may have only its own words for it.
          const isUnworded = mistake.code === "syntax" && !isKey(`cause.${causeOf(mistake)}`);
          const value = valueAt(content, pathOf(mistake.path));
          const detail = isUnworded && h("small", { lang: "en" }, mistake.message);
          return h("li", icon("info"), h("span", placedMistakeText({ ...mistake, value }), detail));
        }),
      ),
      mistakes.length > MOST_LISTED && h("p.fine", say("file.more", { count: mistakes.length - MOST_LISTED })),
    ],
  }));
}
