// Beside the table: the card being typed, the things that can go on it, and what can be done to it.
import { icon } from "../lib/art.js";
import { tool } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { language, t } from "../text/language.js";
import { THINGS, WORDS, writeBundle } from "./notation.js";
import { pathOf, valueAt } from "./paths.js";
import { say, sentence } from "./words.js";

/** @import { Thing } from "./notation.js" */
/** @import { Workbench } from "./workbench.js" */

/** @param {Workbench} bench */
export function preview(bench) {
  const { section, set, rows, row, draft } = bench;
  const { face, words } = section.preview(set, rows[row]);
  return h(
    "aside.preview",
    { "aria-label": section.title(row), tabindex: -1 },
    h("h2", section.title(row)),
    h(
      "div.card-tools",
      section.list && [
        tool("copy", say("card.copy"), { disabled: !bench.hasCard, onclick: () => bench.copyCard() }),
        tool("bin", say("card.remove"), { disabled: !bench.hasCard, onclick: () => bench.removeCard() }),
      ],
      tool("undo", say("undo"), { disabled: !draft.canUndo, onclick: () => bench.travel("undo") }),
      tool("redo", say("redo"), { disabled: !draft.canRedo, onclick: () => bench.travel("redo") }),
    ),
    h("div.face", {}, face),
    h("div.words", {}, words),
    section.list && palette(bench),
    keyGuide(bench),
  );
}

/** A legend for the keyboard, and buttons for a finger. @param {Workbench} bench */
function palette(bench) {
  const buttons = THINGS.map((thing) =>
    h(
      "button",
      {
        tabindex: -1,
        title: t(`thing.${thing}`),
        // The field keeps the cursor.
        onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
        onclick: () => addOne(bench, thing),
      },
      icon(thing, t(`thing.${thing}`)),
      h("kbd", WORDS[thing][0]),
    ),
  );
  return h("div.palette", h("div", buttons), h("p.fine", sentence("guide.amounts", { keys: h("kbd", "3t f") })));
}

/** To the amounts that have the cursor, or else to the row's first. @param {Workbench} bench @param {Thing} thing */
function addOne(bench, thing) {
  const field = document.querySelector("[data-bundle]:focus") ?? document.querySelector(".row.current [data-bundle]");
  if (!(field instanceof HTMLInputElement)) return;
  const path = pathOf(field.dataset.path ?? "");
  const value = valueAt(bench.set, path);
  // Text that could not be read is still the user's to mend.
  if (typeof value === "string") return bench.replace(path, `${value} ${writeBundle({ [thing]: 1 }, language())}`);
  bench.replace(path, { ...value, [thing]: (value?.[thing] ?? 0) + 1 });
}

/** @param {Workbench} bench */
function keyGuide({ section }) {
  const control = /Mac|iP/.test(navigator.userAgent) ? "⌘" : "Ctrl+";
  const keys = [
    ["Tab", say("guide.tab")],
    ["Enter", say("guide.enter")],
    ...(section.name === "technologies"
      ? [
          ["1–0", say("guide.digits")],
          ["a–z", say("guide.letters")],
        ]
      : []),
    ...(section.list ? [[`${control}D`, say("card.copy")]] : []),
    [`${control}V`, say("guide.paste")],
    [`${control}Z`, say("undo")],
    ["Esc", say("guide.escape")],
  ];
  return h(
    "dl.key-guide",
    keys.map(([key, meaning]) => [h("dt", h("kbd", key)), h("dd", meaning)]),
  );
}
