// The one screen on show, with at most one dialog and one toast above it.
import { t } from "../text/language.js";
import { icon } from "./art.js";
import { h, render } from "./dom.js";
import { isUnderPointer, watchControls } from "./double-press.js";
import { drawWith, redraw, Timer } from "./events.js";
import { closeOnBack } from "./router.js";

/** @import { Child } from "./dom.js" */
/** @typedef {() => { title: Child, body: Child, large?: boolean, scroll?: { top: number } }} Dialog `scroll` keeps its place for the next time */

const TOAST_MS = 5000;
const root = /** @type {HTMLElement} */ (document.getElementById("app"));

/** @type {() => Child} */
let view = () => null;
/** @type {Dialog | null} */
let dialog = null;
/** @type {Child} */
let toastText = null;
let dialogsOpened = 0;
/** @type {(() => void)[]} */
let whenClosed = [];
/** @type {Child} */
let lastDrawn = null;
const toastTimer = new Timer();

drawWith(() => {
  lastDrawn = view();
  watchControls(() => render(root, [lastDrawn, dialog && modal(dialog), !dialog && toastView()]));
});

/** @param {() => Child} next */
export function show(next) {
  view = next;
  document.documentElement.classList.remove("opening");
  closeDialog();
  scrollTo(0, 0);
}

/** Until the next screen is shown, the last one stays as it was drawn, and says that something is on its way. */
export function leaveScreen() {
  view = () => lastDrawn;
  document.documentElement.classList.add("opening");
}

/** @param {Child} text */
export function toast(text) {
  toastText = text;
  if (text) toastTimer.start(TOAST_MS, () => toast(null));
  redraw();
}

/** @param {Dialog} next @param {() => void} [onClose] */
export function openDialog(next, onClose = () => {}) {
  closeDialog();
  dialog = next;
  dialogsOpened++;
  whenClosed = [closeOnBack(closeDialog), onClose];
}

export function closeDialog() {
  // Closing, rather than just removing, hands the focus back to whatever opened it.
  root.querySelector("dialog")?.close();
  for (const callback of whenClosed.splice(0)) callback();
  dialog = null;
  redraw();
}

/**
 * Asks before doing something that cannot be taken back.
 * @param {{ title: string, text: Child, yes: string, no?: string }} question @param {() => void} proceed
 */
export function askFirst({ title, text, yes, no = t("cancel") }, proceed) {
  const accept = () => {
    closeDialog();
    proceed();
  };
  const buttons = h(
    "div.buttons",
    h("button.button", { onclick: closeDialog }, no),
    h("button.button.primary", { onclick: accept, "data-confirm": true, "data-final": true }, yes),
  );
  openDialog(() => ({ title, body: [h("p", text), buttons] }));
}

/** @param {HTMLDialogElement} element @param {number} top */
function raise(element, top) {
  element.showModal();
  element.querySelector(".dialog-body")?.scrollTo({ top });
  // Its button must not come up under the press that opened it.
  const final = element.querySelector("[data-final]");
  element.toggleAttribute("data-swapped", final !== null && isUnderPointer(final));
}

const toastView = () => h("div.toasts", { role: "status" }, toastText && h("p.toast", toastText));

/** @param {Dialog} content */
function modal(content) {
  const { title, body, large, scroll = { top: 0 } } = content();
  const onscroll = (/** @type {{ target: Element }} */ { target }) => {
    if (target.clientHeight) scroll.top = target.scrollTop;
  };
  return h(
    "dialog",
    {
      key: dialogsOpened,
      class: { large },
      "aria-labelledby": "dialog-title",
      drawn: (/** @type {HTMLDialogElement} */ element) => element.open || raise(element, scroll.top),
      oncancel: closeDialog,
      onclick: (/** @type {Event} */ event) => {
        if (event.target === event.currentTarget) closeDialog();
      },
    },
    h(
      "div.dialog-head",
      h("h2", { id: "dialog-title" }, title),
      h("button.tool", { onclick: closeDialog, "aria-label": t("close") }, icon("close")),
    ),
    h("div.dialog-body", { tabindex: 0, onscroll }, body),
    toastView(),
  );
}
