// Handing the player a file. No link may lead to one: an iPhone's Home Screen app shows it in place of the page, with
// no way back. There the system's share sheet saves it.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { sleep, waitFor } from "../lib/events.js";
import { closeDialog, openDialog } from "../lib/screen.js";
import en from "../text/en/file.js";
import ja from "../text/ja/file.js";
import { language } from "../text/language.js";

/** @typedef {{ name: string, text: string, onSaved?: () => void }} TextFile */

/** Both languages come with this module, since a draft must be saved without the network too. */
const words = () => ({ en, ja })[language()];

/** Only Apple's browsers have `standalone`, and a Mac's app can download. */
const isHomeScreenApp = () => Reflect.get(navigator, "standalone") === true && navigator.maxTouchPoints > 0;

/** It may open a dialog, so after a wait it belongs in a `finish`. @param {TextFile} file */
export function saveFile(file) {
  if (!isHomeScreenApp()) return download(file);
  // The sheet opens only just after a press, and the server may have taken longer than that.
  share(file, offerAgain);
}

/** @param {TextFile} file */
const asFile = ({ name, text }) => new File([text], name, { type: "application/octet-stream" });

/** @param {TextFile} file */
function download(file) {
  const href = URL.createObjectURL(asFile(file));
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  // Safari reads it after the click has returned.
  sleep(60_000).then(() => URL.revokeObjectURL(href));
  file.onSaved?.();
}

/** @param {TextFile} file @param {(file: TextFile) => void} otherwise */
function share(file, otherwise) {
  const files = [asFile(file)];
  // Plain HTTP has no share sheet.
  if (!navigator.canShare?.({ files })) return showText(file);
  waitFor(navigator.share({ files })).then(file.onSaved, (error) => error.name === "AbortError" || otherwise(file));
}

/** @param {TextFile} file */
function offerAgain(file) {
  const onclick = () => {
    closeDialog();
    share(file, showText);
  };
  const button = () => h("button.button.primary", { onclick }, icon("download"), words().save);
  openDialog(() => ({ title: words().ready, body: [h("p", file.name), h("div.buttons", button())] }));
}

/** @param {TextFile} file */
function showText({ name, text }) {
  const onfocus = (/** @type {{ target: HTMLTextAreaElement }} */ { target }) => target.select();
  const props = { readonly: true, rows: 8, "aria-label": name, value: text, onfocus };
  openDialog(() => ({ title: words().cannotSave, body: [h("p", words().copyByHand), h("textarea.field", props)] }));
}
