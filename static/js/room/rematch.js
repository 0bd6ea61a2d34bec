// Offering, accepting, declining and withdrawing a rematch, from the result.
import { roomAddress } from "../lib/address.js";
import { icon } from "../lib/art.js";
import { link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { load } from "../lib/errors.js";
import { Pending } from "../lib/pending.js";
import { rivalOf } from "../pieces/names.js";
import { laterVersion } from "../sets/own.js";
import { t } from "../text/table.js";

/** @import { Seat } from "../../protocol" */
/** @import { Seating } from "./seating.js" */
/** @import { Session } from "./session.js" */

const pending = new Pending();

/**
 * Props for a button that opens one of the dialogs about other cards.
 * @param {string} key @param {(module: typeof import("./other-cards.js")) => Promise<() => void>} prepare
 */
const opening = (key, prepare) => ({
  key,
  "aria-haspopup": "dialog",
  ...pending.button(
    key,
    () => load(import("./other-cards.js")).then(prepare),
    (open) => open(),
  ),
});

/** Two at one screen have agreed already. @param {Seating} seating */
const askers = ({ current, sessions, isFollowing }) => (isFollowing ? sessions : [current]);

/** @param {Session} session */
const isCorrected = ({ setId, set }) => Boolean(laterVersion({ set: setId, name: set.name }));

/** @param {Session} session @param {Seat} seat */
export function rematchNote(session, seat) {
  const { offers = [], room, cancelled_by, same_deal, set } = session.info?.rematch ?? {};
  const name = session.nameOf(rivalOf(seat));
  if (room) return t("rematch.agreed");
  if (cancelled_by === rivalOf(seat)) return t("rematch.cancelled", { name });
  if (!offers.length) return isCorrected(session) && t("otherCards.corrected");
  if (same_deal) return t(offers.includes(seat) ? "sameDeal.waiting" : "sameDeal.offered", { name });
  if (set) return t(offers.includes(seat) ? "otherCards.waiting" : "otherCards.offered", { name });
  const begins = session.rematchFirst === seat ? t("rematch.iBegin") : t("rematch.theyBegin", { name });
  return t(offers.includes(seat) ? "rematch.waiting" : "rematch.offered", { name, begins });
}

/** @param {Seating} seating */
export function rematchButtons(seating) {
  const { current: session, isFollowing } = seating;
  const { seat } = session;
  const { offers = [], room, same_deal, set } = session.info?.rematch ?? {};
  if (room) return [link(".button.primary", roomAddress(room), t("rematch.open"))];
  if (!seat) return [];
  if (isFollowing || !offers.length) {
    // Whoever has corrected the cards is asked which to play.
    const props = isCorrected(session)
      ? opening("corrected", ({ prepareOffer }) => prepareOffer(askers(seating)))
      : { ...session.asking("rematch"), onclick: () => askers(seating).map((each) => each.ask("rematch")) };
    return [h("button.button.primary", props, t("rematch.offer"))];
  }
  const cancel = session.asking("cancel_rematch");
  if (offers.includes(seat)) return [h("button.button", cancel, t("rematch.withdraw"))];
  // Other cards are accepted only where they are shown.
  const agree = set
    ? h(
        "button.button.primary",
        opening("read", ({ prepareAnswer }) => prepareAnswer(session, set)),
        t("sets.see"),
      )
    : h("button.button.primary", session.asking(same_deal ? "same_deal" : "rematch"), t("rematch.accept"));
  return [h("button.button", cancel, t("rematch.decline")), agree];
}

/** The rival's offer, for whoever is reading the review or the replay. It is answered at the result. @param {Seating} seating */
export function offerNotice(seating) {
  const { current: session, isFollowing } = seating;
  const { seat } = session;
  const { offers = [], room } = session.info?.rematch ?? {};
  if (!seat || room || isFollowing || !offers.includes(rivalOf(seat))) return undefined;
  const text = t("rematch.offeredShort", { name: session.nameOf(rivalOf(seat)) });
  return { text, buttons: link(".tool.strong", roomAddress(session.room), t("rematch.answer")) };
}

/** The same deal again, and other cards. @param {Seating} seating */
export function otherRematchButtons(seating) {
  const session = seating.current;
  const { offers = [], room, same_deal } = session.info?.rematch ?? {};
  if (!session.seat || room) return null;
  const onclick = () => askers(seating).map((each) => each.ask("same_deal"));
  const choose = opening("choose", ({ prepareOffer }) => prepareOffer(askers(seating)));
  return [
    !same_deal && h("button.button", { ...session.asking("same_deal"), onclick }, icon("undo"), t("sameDeal.offer")),
    !offers.includes(session.seat) && h("button.button", choose, icon("order"), t("otherCards.open")),
  ];
}
