// The way into a room: find this browser's seats, then sit down, join or watch. The form for joining is shown
// before the table's code is fetched.
import { front } from "../home/front.js";
import { loadOrExplain } from "../home/trouble.js";
import { dropSecrets } from "../lib/address.js";
import { loadSprite } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { reopen } from "../lib/navigation.js";
import { Pending } from "../lib/pending.js";
import { redraw, show, toast } from "../lib/screen.js";
import { checkSeat, explain, fetchSet, fetchSummary, ignoring } from "../net/api.js";
import { adoptSeat, findSeats } from "../net/seats.js";
import { playerName, rivalOf } from "../pieces/names.js";
import { errorText, phrase, t } from "../text/language.js";
import { JoinForm } from "./join.js";

/** @import { RoomInfo, Ticket } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */

/** @param {string} room @param {string | undefined} token from a seat's link @param {AbortSignal} signal */
export async function openRoom(room, token, signal) {
  const found = await loadOrExplain(() => lookUp(room, token), "cannotOpen", signal);
  if (!found) return;
  const { tickets, summary, set, otherSeat } = found;
  if (otherSeat) return askAboutSeat(otherSeat, summary.room);
  if (token) dropSecrets();

  const join = tickets.length || summary.round !== null ? null : new JoinForm(room, summary.room, set, signal);
  /** @type {() => Child} */
  let view = () => join?.view();
  if (join) show(() => view());
  const [{ Room }] = await Promise.all([import("./room.js"), loadSprite("art/scenes.svg")]);
  if (signal.aborted) return;
  const screen = new Room({ room, tickets, set, join, signal });
  view = () => screen.view();
  if (join) redraw();
  else show(view);
}

/** @param {string} room @param {string | undefined} token */
async function lookUp(room, token) {
  const [seats, summary, set] = await Promise.all([findSeats(room), fetchSummary(room), fetchSet(room)]);
  // My own join may have been on its way, and have come between the two answers.
  const tickets = seats.length || token || summary.round === null ? seats : await findSeats(room);
  return { summary, set, ...(await withLink(room, tickets, token)) };
}

/**
 * A link's seat is adopted at once, unless I sit opposite it.
 * @param {string} room @param {Ticket[]} tickets @param {string | undefined} token
 * @returns {Promise<{ tickets: Ticket[], otherSeat?: Ticket }>}
 */
async function withLink(room, tickets, token) {
  if (!token) return { tickets };
  const linked = await checkSeat(room, token).catch(ignoring("bad_token"));
  if (!linked) toast(errorText("bad_token"));
  if (!linked || tickets.some(({ seat }) => seat === linked.seat)) return { tickets };
  if (!tickets.length) return { tickets: (await adoptSeat(linked)) ?? [] };
  // Checking the link put it in the room's cookie.
  await checkSeat(room, tickets[0].token);
  return { tickets, otherSeat: linked };
}

/** @param {Ticket} ticket @param {RoomInfo} info */
function askAboutSeat(ticket, { players }) {
  const [name, me] = [ticket.seat, rivalOf(ticket.seat)].map((seat) => h("bdi", playerName(players[seat])));
  const pending = new Pending();
  const moveOn = () => {
    dropSecrets();
    reopen();
  };
  const takeBoth = () => pending.run("both", () => adoptSeat(ticket).then(moveOn, (error) => toast(explain(error))));
  show(() =>
    front(
      h("h2", phrase("otherSeat.title", { name })),
      h("p.lead", phrase("otherSeat.text", { me })),
      h("button.button.primary.large", { onclick: moveOn }, t("otherSeat.stay")),
      h("button.button", { onclick: takeBoth, "data-confirm": true, ...pending.props("both") }, t("otherSeat.both")),
    ),
  );
}
