// Small controls that several screens share.
import { language, switchLanguage, t } from "../text/language.js";
import { writeAddress } from "./address.js";
import { icon } from "./art.js";
import { h } from "./dom.js";
import { Pending } from "./pending.js";
import { navigate } from "./router.js";

/** @import { Address } from "./address.js" */
/** @import { Child, Props } from "./dom.js" */

/** A text field whose form is never submitted by the Enter that confirms Japanese input. @param {Props} props */
export function textField(props) {
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    // Safari ends the composition before it reports the key, which then has only its code to tell it apart.
    if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
  };
  return h("input.field", { type: "text", autocomplete: "off", onkeydown, ...props });
}

/** @param {string} selector @param {(form: HTMLFormElement) => unknown} submit @param {...Child} children */
export function form(selector, submit, ...children) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit(/** @type {HTMLFormElement} */ (event.currentTarget));
  };
  return h(`form${selector}`, { onsubmit }, children);
}

/** A link to another screen. @param {string} selector @param {Address} address @param {...Child} children */
export function link(selector, address, ...children) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(address);
  };
  return h(`a${selector}`, { href: writeAddress(address), onclick }, children);
}

/** A button that is only an icon. @param {string} name @param {string} label @param {Props} props */
export const tool = (name, label, props) =>
  h("button.tool", { "aria-label": label, title: label, ...props }, icon(name));

/** Words for screen readers, where the eye has a picture. @param {...Child} children */
export const spoken = (...children) => h("span.spoken", {}, children);

const pending = new Pending();

export function languageButton(selector = ".tool") {
  const other = language() === "ja" ? "en" : "ja";
  const props = pending.button("language", () => switchLanguage(other));
  return h(`button${selector}`, { lang: other, ...props }, t("otherLanguage"));
}
