// A card opened to be read, with the button that takes or uses it when that is possible.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { closeDialog, openDialog } from "../lib/screen.js";
import { printed } from "../pieces/cards.js";
import { terms } from "../pieces/effects.js";
import { sentences } from "../pieces/names.js";
import { whyNot } from "../pieces/tokens.js";
import { t } from "../text/table.js";
import { finalOf, hintOf, isOpen, keyOf, takeAsked, waysOf } from "./choices.js";
import { extrasText, whyNotCard } from "./forecast.js";

/** @import { Action } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Terms } from "../pieces/effects.js" */
/** @import { Table } from "./model.js" */
/**
 * @typedef {object} Reading
 * @property {{ id: string }} card
 * @property {Child} face
 * @property {string} title
 * @property {string} text
 * @property {string} [footnote] what is true of every card of its kind
 * @property {Child} [cost]
 * @property {Extract<Action, { card: string }>} action what choosing it would be
 * @property {Terms[]} [options] to choose between, for an exchange that has several
 * @property {() => void} [proceed] in place of the action, where there is more to choose
 */

/** @param {Table} opened @param {Reading} reading */
export function openCard(opened, reading) {
  const { card, face, title, text, footnote, cost, action } = reading;
  openDialog(() => {
    const table = opened.latest();
    const why = whyNotCard(table, card.id);
    // The price and the lines on its face were those of the moment when it was opened.
    const canChoose = table.seq === opened.seq && isOpen(table, action);
    const final = canChoose && finalOf(table, action);
    const body = [
      h("div.reading", face, h("div", printed(card), h("p", sentences(text, extrasText(table, card.id))))),
      footnote && h("p.fine", footnote),
      why && h("p.callout", whyNot(why)),
      canChoose && cost && h("p.callout", t("read.cost"), cost),
      final && h("p.note", icon("lock"), t(`final.${final}`)),
      canChoose && h("div.buttons", h("button.button", { onclick: closeDialog }, t("cancel")), buttons(table, reading)),
    ];
    return { title, body };
  });
}

/** @param {Table} table @param {Reading} reading */
function buttons(table, { action, options, proceed }) {
  const hint = hintOf(table);
  /** @param {Action | undefined} way @param {Child} label */
  const button = (way, label) => {
    const onclick = () => {
      closeDialog();
      if (proceed) proceed();
      else if (way) takeAsked(table, way);
    };
    const isHinted = hint && way && keyOf(hint) === keyOf(way) && optionOf(hint) === optionOf(way);
    const marks = {
      "data-confirm": Boolean(way),
      "data-final": Boolean(finalOf(table, action)),
      "data-hinted": isHinted,
    };
    return h("button.button", { class: { primary: !options }, onclick, disabled: !way, ...marks }, label);
  };
  if (!options) return button(action, t(`yes.${action.type}`));
  const ways = waysOf(table, action);
  return options.map((option, index) =>
    button(
      ways.find((way) => optionOf(way) === index),
      terms(option),
    ),
  );
}

/** @param {Action} action */
export const optionOf = (action) => ("option" in action ? action.option : undefined);
