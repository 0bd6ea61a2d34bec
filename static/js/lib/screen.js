// The one screen on show, with at most one dialog and one toast above it, redrawn at most once a frame.
import { t } from "../text/language.js";
import { icon } from "./art.js";
import { closeOnBack } from "./back.js";
import { h, render } from "./dom.js";
import { ignoreEcho, isUnderPointer } from "./echo.js";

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
let leaveHistory = () => {};
let toastTimer = 0;
let frame = 0;

// Handlers change state and nothing else: whatever the user does is followed by a redraw.
for (const type of ["click", "input", "change", "submit", "keydown"]) addEventListener(type, redraw);

/** @param {() => Child} next */
export function show(next) {
  view = next;
  document.documentElement.classList.remove("opening");
  leaveHistory();
  dialog = null;
  scrollTo(0, 0);
  redraw();
}

export function redraw() {
  if (frame) return;
  frame = requestAnimationFrame(() => {
    frame = 0;
    render(root, [view(), dialog && modal(dialog), !dialog && toastView()]);
  });
}

/** @param {Child} text */
export function toast(text) {
  toastText = text;
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(() => toast(null), TOAST_MS);
  redraw();
}

/** @param {Dialog} next */
export function openDialog(next) {
  closeDialog();
  ignoreEcho();
  dialog = next;
  dialogsOpened++;
  leaveHistory = closeOnBack(closeDialog);
}

export function closeDialog() {
  // Closing, rather than just removing, hands the focus back to whatever opened it.
  root.querySelector("dialog")?.close();
  leaveHistory();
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
