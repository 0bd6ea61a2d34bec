// Offering and accepting a rematch, from the result.
import { link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { rivalOf } from "../pieces/names.js";
import { t } from "../text/language.js";

/** @import { Seat } from "../../protocol" */
/** @import { Session } from "./session.js" */

/** @param {Session} session @param {Seat} seat */
export function rematchNote(session, seat) {
  const [offerer] = session.info?.rematch.offers ?? [];
  if (!offerer || session.info?.rematch.room) return null;
  return t(offerer === seat ? "rematch.waiting" : "rematch.offered", { name: session.nameOf(rivalOf(seat)) });
}

/** @param {Session} session */
export function rematchButton(session) {
  const { seat } = session;
  const { offers = [], room } = session.info?.rematch ?? {};
  if (room) return link(".button.primary", `r/${room}`, t("rematch.open"));
  const props = { disabled: seat && offers.includes(seat), onclick: () => session.send({ type: "rematch" }) };
  return (
    seat && h("button.button.primary", props, t(offers.includes(rivalOf(seat)) ? "rematch.accept" : "rematch.offer"))
  );
}
