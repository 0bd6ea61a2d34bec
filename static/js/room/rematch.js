// Offering, accepting, declining and withdrawing a rematch, from the result.
import { roomAddress } from "../lib/address.js";
import { icon } from "../lib/art.js";
import { link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { rivalOf } from "../pieces/names.js";
import { t } from "../text/language.js";

/** @import { Seat } from "../../protocol" */
/** @import { Seating } from "./seating.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session @param {Seat} seat */
export function rematchNote(session, seat) {
  const { offers = [], room, cancelled_by, same_deal } = session.info?.rematch ?? {};
  const name = session.nameOf(rivalOf(seat));
  if (room) return null;
  if (!offers.length) return cancelled_by === rivalOf(seat) && t("rematch.cancelled", { name });
  if (same_deal) return t(offers.includes(seat) ? "sameDeal.waiting" : "sameDeal.offered", { name });
  const begins = session.rematchFirst === seat ? t("rematch.iBegin") : t("rematch.theyBegin", { name });
  return t(offers.includes(seat) ? "rematch.waiting" : "rematch.offered", { name, begins });
}

/** @param {Seating} seating */
export function rematchButtons({ current: session, sessions, isFollowing }) {
  const { seat } = session;
  const { offers = [], room, same_deal } = session.info?.rematch ?? {};
  if (room) return [link(".button.primary", roomAddress(room), t("rematch.open"))];
  if (!seat) return [];
  if (isFollowing) {
    // Two at one screen have agreed already.
    const onclick = () => sessions.map((each) => each.ask("rematch"));
    return [h("button.button.primary", { ...session.asking("rematch"), onclick }, t("rematch.offer"))];
  }
  const cancel = session.asking("cancel_rematch");
  if (offers.includes(seat)) return [h("button.button", cancel, t("rematch.withdraw"))];
  const isOffered = offers.length > 0;
  const agree = h(
    "button.button.primary",
    session.asking(same_deal ? "same_deal" : "rematch"),
    t(isOffered ? "rematch.accept" : "rematch.offer"),
  );
  return isOffered ? [h("button.button", cancel, t("rematch.decline")), agree] : [agree];
}

/** @param {Seating} seating */
export function sameDealButton({ current: session, sessions, isFollowing }) {
  const { room, same_deal } = session.info?.rematch ?? {};
  if (!session.seat || room || same_deal) return null;
  const onclick = () => (isFollowing ? sessions : [session]).map((each) => each.ask("same_deal"));
  return h("button.button", { ...session.asking("same_deal"), onclick }, icon("undo"), t("sameDeal.offer"));
}
