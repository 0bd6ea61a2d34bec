// The way into a room: find this browser's seats, then sit down, join or watch. The form for joining is shown
// before the table's code is fetched.
import { HOME } from "../lib/address.js";
import { loadSprite, loadStyles } from "../lib/art.js";
import { link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { Failure, ignoring, load } from "../lib/errors.js";
import { front, loadOrExplain } from "../lib/front.js";
import { Pending } from "../lib/pending.js";
import { dropSecrets, reopen } from "../lib/router.js";
import { show, toast } from "../lib/screen.js";
import { checkSeat, fetchSet, fetchSummary } from "../net/api.js";
import { adoptSeat, findSeats, hadSeat, noteSeat } from "../net/seats.js";
import { playerName, rivalOf } from "../pieces/names.js";
import { errorText, phrase, t } from "../text/language.js";
import { JoinForm } from "./join.js";

/** @import { RoomInfo, Ticket } from "../../protocol" */
/** @import { Address } from "../lib/address.js" */
/** @import { Child } from "../lib/dom.js" */

/** All that a join has shown, for the screen that opens next. @type {{ room: string, found: Awaited<ReturnType<typeof lookUp>> } | null} */
let joined = null;

/** @param {AbortSignal} signal @param {Address} address */
export async function openScreen(signal, { id: room = "", token }) {
  const known = joined?.room === room ? joined.found : null;
  joined = null;
  const found = known ?? (await loadOrExplain(() => lookUp(room, token), "cannotOpen", signal));
  if (!found) return;
  const { tickets, summary, set, otherSeat } = found;
  if (otherSeat) return askAboutSeat(otherSeat, summary.room);
  if (token) dropSecrets();
  if (tickets.length) noteSeat(tickets[0]);
  else if (summary.round === null && hadSeat(room)) return show(shutOut);

  const sitDown = (/** @type {Ticket} */ ticket) => {
    joined = { room, found: { ...found, tickets: [ticket] } };
    reopen();
  };
  const join = tickets.length || summary.round !== null ? null : new JoinForm({ room, summary, set, signal }, sitDown);
  /** @type {() => Child} */
  let view = () => join?.view();
  if (join) show(() => view());
  const texts = load(import("../text/table.js")).then(({ tableTexts }) => tableTexts.load());
  const styles = loadStyles("css/table/all.css");
  const [{ Room }] = await Promise.all([load(import("./room.js")), loadSprite("art/scenes.svg"), styles, texts]);
  if (signal.aborted) return;
  const screen = new Room({ room, tickets, set, setId: summary.set, join, signal });
  view = () => screen.view();
  if (!join) show(view);
}

/** @param {string} room @param {string | undefined} token */
async function lookUp(room, token) {
  if (!/^[0-9a-f]{32}$/.test(room)) throw new Failure("cut_short");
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
  noteSeat(tickets[0]);
  return { tickets, otherSeat: linked };
}

/** In place of the form, by which I would join my own invitation. */
const shutOut = () =>
  front(h("h2", t("devices.shutOut")), h("p.lead", t("devices.lost")), link(".button", HOME, t("toHome")));

/** @param {Ticket} ticket @param {RoomInfo} info */
function askAboutSeat(ticket, { players }) {
  const [name, me] = [ticket.seat, rivalOf(ticket.seat)].map((seat) => h("bdi", playerName(players[seat])));
  const pending = new Pending();
  const takeBoth = () => pending.button("both", () => adoptSeat(ticket), reopen);
  show(() =>
    front(
      h("h2", phrase("otherSeat.title", { name })),
      h("p.lead", phrase("otherSeat.text", { me })),
      h("button.button.primary.large", { onclick: reopen }, t("otherSeat.stay")),
      h("button.button", { "data-confirm": true, ...takeBoth() }, t("otherSeat.both")),
    ),
  );
}
