// The orders and technologies that have not been turned up: what a careful player in this seat could have noted.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { openDialog } from "../lib/screen.js";
import { orderSpread, technologyGallery } from "../pieces/catalogue.js";
import { rivalOf, SEATS, sentences } from "../pieces/names.js";
import { t } from "../text/table.js";

/** @import { Noted } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "./model.js" */
/** @typedef {keyof Noted} Deck */

const DECKS = { orders, technologies };

/** @param {Table} opened @param {Deck} [deck] the one to show first */
export function openDecks(opened, deck = "orders") {
  let shown = deck;
  /** @param {Deck} name @param {string} symbol */
  const tab = (name, symbol) => {
    const onclick = () => {
      shown = name;
    };
    return h("button.button", { "aria-pressed": name === shown, onclick }, icon(symbol), t(`decks.${name}`));
  };
  openDialog(() => {
    const table = opened.latest();
    const tabs = h("div.buttons", tab("orders", "order"), tab("technologies", "invention"));
    const body = h("div.decks", tabs, table.noted && DECKS[shown](table, table.noted));
    return { title: t("decks.title"), body, large: true };
  });
}

/** For the sheet of the area that draws on this deck. @param {Table} table @param {Deck} deck */
export const decksButton = (table, deck) =>
  table.noted && h("button.button", { onclick: () => openDecks(table, deck) }, icon("hide"), t("decks.title"));

/** @param {Table} table @param {Noted} noted @returns {Child} */
function orders({ set, state, seat, names }, noted) {
  const { players, drawn, orders_left } = state;
  const inSight = [...drawn, ...SEATS.flatMap((owner) => [...players[owner].orders, ...players[owner].completed])];
  const hidden = set.orders.filter(({ id }) => !inSight.includes(id));
  const unseen = hidden.filter(({ id }) => !noted.orders.includes(id));
  const putUnder = hidden.filter(({ id }) => noted.orders.includes(id));
  const choosing = (seat ? [rivalOf(seat)] : SEATS)
    .filter((other) => players[other].drawn)
    .map((other) => t("decks.choosing", { name: names[other], count: players[other].drawn }));
  return [
    h("p", sentences(t("decks.ordersLeft", { count: orders_left }), ...choosing)),
    unseen.length > 0 && [h("h3", t("decks.unseen", { count: unseen.length })), orderSpread(unseen)],
    putUnder.length > 0 && [h("h3", t("decks.putUnder", { count: putUnder.length })), orderSpread(putUnder)],
  ];
}

/** @param {Table} table @param {Noted} noted @returns {Child} */
function technologies({ set, state: { round, rules, technologies: row } }, noted) {
  const unseen = set.technologies.filter(({ id }) => !noted.technologies.includes(id));
  const toCome = (rules.rounds - round) * row.length;
  return [
    h("p", toCome ? t("decks.toCome", { count: toCome, row: row.length }) : t("decks.noneToCome")),
    unseen.length > 0 && [h("h3", t("decks.unseen", { count: unseen.length })), technologyGallery(unseen)],
  ];
}
