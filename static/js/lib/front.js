// The frame of every screen before the table: the harbour print, the title, and a sheet of paper.
import { t } from "../text/language.js";
import { HOME } from "./address.js";
import { asset, icon } from "./art.js";
import { languageButton, link, textField, tool } from "./controls.js";
import { h } from "./dom.js";
import { keysAfter, recall, remember } from "./storage.js";

/** @import { Child } from "./dom.js" */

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
