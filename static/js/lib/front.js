// The frame of every screen before the table: the harbour print, the title, and a sheet of paper.
import { errorText, t } from "../text/language.js";
import { HOME } from "./address.js";
import { asset, icon } from "./art.js";
import { languageButton, link, textField, tool } from "./controls.js";
import { h } from "./dom.js";
import { codeOf, isRetryable } from "./errors.js";
import { sleep } from "./events.js";
import { show } from "./screen.js";
import { keysAfter, recall, remember } from "./storage.js";

/** @import { Child } from "./dom.js" */

const RETRY_MS = 3000;

/** @param {...Child} content */
export const front = (...content) =>
  h(
    "div.front",
    h(
      "header.print",
      h("img", { src: asset("art/harbour.svg"), alt: "" }),
      h(
        "h1",
        link(
          ".cartouche",
          HOME,
          h("span", { lang: "ja" }, "横濱紳商伝", h("small", "デュエル")),
          h("span", { lang: "en" }, "Yokohama Duel"),
        ),
      ),
    ),
    h(
      "div.sheet",
      h("nav.tools", link(".tool", { screen: "rules" }, icon("book"), t("howToPlay")), languageButton()),
      h("main", {}, content),
      h("footer.fine", t("unofficial")),
    ),
  );

export const retireLessonOffer = () => remember("lessonOffered", true);

/** For a browser that has never had a seat, until it is answered. @param {string} [room] where the lesson is to end */
export function lessonOffer(room) {
  if (recall("lessonOffered", false) || recall("player", "") || keysAfter("seat:").length) return null;
  return h(
    "div.lesson-offer",
    link(".tool", { screen: "learn", id: room }, icon("hint"), t("lesson.offer")),
    tool("close", t("lesson.decline"), { onclick: retireLessonOffer }),
  );
}

/** @param {string} fallback the name of someone who gives none */
export function nameField(fallback) {
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) => remember("name", target.value);
  // Filled once: writing to a field while Japanese is being composed in it would end the composition.
  const drawn = (/** @type {HTMLInputElement} */ field) => {
    field.defaultValue ||= recall("name", "");
  };
  // No `maxlength`, which counts code units: the server counts characters as a person would.
  const props = { name: "name", placeholder: fallback, autocomplete: "nickname" };
  return h("label.labelled", t("yourName"), textField({ ...props, oninput, drawn }));
}

/** @param {string} fallback */
export const chosenName = (fallback) => recall("name", "").trim() || fallback;

/** For an address that cannot be opened, for now or for good. @param {string} title @param {string} code */
export const troubleView = (title, code) =>
  front(
    h("h2", title),
    h("p.lead", errorText(code)),
    isRetryable(code) && h("p.waiting", { role: "status" }, t("retrying")),
    link(".button", HOME, t("toHome")),
  );

/**
 * Loads what a screen needs, saying what is wrong meanwhile, and trying again for as long as that may help.
 * @template T @param {() => Promise<T>} load @param {"cannotOpen" | "cannotOpenLink" | "cannotOpenPage"} title @param {AbortSignal} signal
 * @returns {Promise<T | null>} null if the screen is not to be shown
 */
export async function loadOrExplain(load, title, signal) {
  let code = "";
  while (!signal.aborted) {
    try {
      const loaded = await load();
      return signal.aborted ? null : loaded;
    } catch (error) {
      if (signal.aborted) break;
      if (!code) show(() => troubleView(t(title), code));
      code = codeOf(error);
      if (!isRetryable(code)) break;
      await sleep(RETRY_MS);
    }
  }
  return null;
}
