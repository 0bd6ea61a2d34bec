// Small controls that several screens share.
import { language, switchLanguage, t } from "../text/language.js";
import { h } from "./dom.js";
import { redraw } from "./screen.js";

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

export function languageButton() {
  const other = language() === "ja" ? "en" : "ja";
  // If the dictionary is gone, so is this version of the page.
  const onclick = () => switchLanguage(other).then(redraw, () => location.reload());
  return h("button.tool", { lang: other, onclick }, t("otherLanguage"));
}
