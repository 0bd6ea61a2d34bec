// The card set editor.
import { loadSprite, loadStyles } from "../lib/art.js";
import { h, render } from "../lib/dom.js";
import { listen } from "../lib/events.js";
import { replaceAddress } from "../lib/router.js";
import { show } from "../lib/screen.js";
import { fetchOffer } from "../sets/api.js";
import { isAtRisk } from "./backup.js";
import { Keys } from "./keys.js";
import { Page } from "./page.js";
import { isWithin, pathOf } from "./paths.js";
import { copySet } from "./start.js";
import { tableOf } from "./tables.js";
import { dictionary } from "./words.js";
import { Workbench } from "./workbench.js";

/** @import { Address } from "../lib/address.js" */

/** @param {AbortSignal} signal @param {Address} address */
export async function openScreen(signal, { from }) {
  // Without the server's sets there is still a blank one, and the draft.
  const offer = fetchOffer().catch(() => ({ sets: [] }));
  await Promise.all([loadStyles("css/editor/all.css"), loadSprite("art/scenes.svg"), dictionary.load()]);
  if (signal.aborted) return;

  const bench = new Workbench({ draw, focus }, signal);
  const keys = new Keys(bench);
  const page = new Page(bench, keys);

  /** At once, not at the next frame: a quick typist's next key goes to a field that this one has made. */
  function draw() {
    const root = document.querySelector(".editor");
    if (root) render(root, page.view());
  }

  /** @param {string} path @param {number} row */
  function focus(path, row) {
    draw();
    queueMicrotask(() => focusField(path, row));
  }

  /** @param {{ target: Element }} event */
  function followFocus({ target }) {
    const row = target.closest?.("[data-row]");
    if (row) bench.row = Number(row.getAttribute("data-row"));
  }

  const followOtherTab = (/** @type {StorageEvent} */ { key }) =>
    /:draft(Box|Notes|Steps)?$/.test(key ?? "") && bench.reload();
  listen(window, "focusin", followFocus, signal);
  listen(window, "storage", followOtherTab, signal);
  listen(window, "beforeunload", (event) => isAtRisk(bench.draft) && event.preventDefault(), signal);
  listen(window, "keydown", (event) => document.querySelector("dialog") ?? keys.shortcut(event), signal);
  show(() => h("div.editor", page.view()));

  if (from) {
    // Or a reload would copy it again, over the changes.
    replaceAddress({ screen: "editor" });
    await copySet(bench, from);
  }
  page.offered = (await offer).sets;
}

/** The field that is at a path, around it or within it; failing that, its row's first. @param {string} text @param {number} row or -1, outside the table */
function focusField(text, row) {
  const path = pathOf(text);
  if (path.length === 0) return;
  const fields = /** @type {HTMLElement[]} */ ([
    ...document.querySelectorAll(`${row < 0 ? ":is(.set-name, .box-count)" : `[data-row="${row}"]`} [data-path]`),
  ]);
  const placeOf = (/** @type {HTMLElement} */ field) => pathOf(field.dataset.path ?? "");
  const field =
    fields.find((field) => isWithin(placeOf(field), path)) ??
    fields.findLast((field) => isWithin(path, placeOf(field))) ??
    (row < 0 ? undefined : fields[0]);
  field?.focus();
  if (field instanceof HTMLInputElement) field.select();
  // The words that say what is wrong stand below.
  const isWholeTable = tableOf(path)?.path.length === path.length;
  const words = isWholeTable
    ? document.querySelector(".table-foot")
    : field?.closest(".row")?.querySelector(".mistakes");
  words?.scrollIntoView({ block: "nearest" });
}
