// A room with one seat free: the host passes the link on, and the guest takes the seat.
import { chosenName, front, nameField } from "../home/front.js";
import { icon } from "../lib/art.js";
import { form } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { reopen, roomLink } from "../lib/navigation.js";
import { toast } from "../lib/screen.js";
import { explain, joinRoom } from "../net/api.js";
import { keepSeat } from "../net/seats.js";
import { playerName, rivalOf } from "../pieces/names.js";
import { signature } from "../pieces/tokens.js";
import { phrase, t } from "../text/language.js";
import { linkPanel, openSeatLink } from "./links.js";

/** @import { Session } from "./session.js" */

let joining = false;

/** @param {Session} session */
export function invitation(session) {
  const isOnline = session.connection.status === "online";
  return front(
    h("h2", t("invite.title")),
    h("p.lead", t("invite.lead")),
    linkPanel(roomLink(session.room), t("invite.link")),
    h("p.waiting", { role: "status" }, t(isOnline ? "invite.waiting" : "reconnecting")),
    h("button.tool", { onclick: () => openSeatLink(session) }, icon("device"), t("seatLink.title")),
  );
}

/** @param {Session} session */
export function joinForm({ room, info }) {
  const host = info?.players.red ? "red" : "blue";
  const name = signature(host, playerName(info?.players[host] ?? null));
  return front(
    h("h2", phrase("join.title", { name })),
    h("p.lead", t("home.lead")),
    form(
      ".start",
      () => join(room),
      nameField(t("defaultName.guest")),
      h("button.button.primary.large", icon(rivalOf(host)), t("join.button")),
    ),
  );
}

/** @param {string} room */
async function join(room) {
  if (joining) return;
  joining = true;
  try {
    keepSeat(await joinRoom(room, chosenName(t("defaultName.guest"))));
    reopen();
  } catch (error) {
    toast(explain(error));
  }
  joining = false;
}
