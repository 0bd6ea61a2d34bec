// A room's address leads to the invitation, the table or the final score, as the game stands.
import { front } from "../home/front.js";
import { loadSprite } from "../lib/art.js";
import { link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { navigate } from "../lib/navigation.js";
import { redraw, show, toast } from "../lib/screen.js";
import { codeOf, fetchSet } from "../net/api.js";
import { findSeat, keepSeat } from "../net/seats.js";
import { TableView } from "../table/table.js";
import { errorText, t } from "../text/language.js";
import { turnAlerts } from "./alerts.js";
import { extrasOf } from "./extras.js";
import { invitation, joinForm } from "./lobby.js";
import { Session } from "./session.js";

/** @import { Child } from "../lib/dom.js" */

const RETRY_MS = 3000;

/** @param {string} room @param {string | null} linkToken @param {AbortSignal} signal */
export async function openRoom(room, linkToken, signal) {
  const art = loadSprite("art/scenes.svg");
  const lookUp = Promise.all([findSeat(room, linkToken), fetchSet(room)]);
  const [found] = await Promise.all([lookUp.catch(codeOf), art]);
  if (signal.aborted) return;
  if (typeof found !== "string") {
    const [ticket, set] = found;
    if (linkToken && ticket?.token !== linkToken) toast(errorText("bad_token"));
    return sitDown({ room, ticket, set, signal });
  }
  show(() => deadEnd(found));
  if (["offline", "rate_limited", "storage_unavailable", "server_full", "server_outdated"].includes(found)) {
    setTimeout(() => signal.aborted || openRoom(room, linkToken, signal), RETRY_MS);
  }
}

/** @param {ConstructorParameters<typeof Session>[0]} place */
function sitDown(place) {
  const alert = turnAlerts(place.signal);
  /** @type {(() => Child) | null} */
  let ending = null;
  let awaitedRematch = false;
  const table = new TableView(place.signal);
  const live = () => session.game.model(extrasOf(session));

  const session = new Session(place, {
    changed() {
      alert(session);
      if (session.state?.result && !ending) openEnding();
      followRematch();
      redraw();
    },
    happened: (events) => table.play(session.game.model(), events),
    heard({ seat, text }) {
      if (seat === session.seat) return;
      const line = [session.nameOf(seat), t("colon"), text];
      if (document.querySelector(".chat")) table.announce(line);
      else toast(line);
    },
  });

  function openEnding() {
    ending = () => table.draw(live);
    import("../ending/ending.js")
      .then(({ prepareEnding }) => {
        ending = prepareEnding({ room: place.room, view: table, source: live, signal: place.signal });
      })
      .then(redraw, () => location.reload());
  }

  /** Only a rematch agreed before our eyes is followed: an old game stays open to look at. */
  function followRematch() {
    const next = session.info?.rematch.room;
    if (next && place.ticket) keepSeat({ ...place.ticket, room: next });
    if (next && awaitedRematch) navigate(`r/${next}`);
    awaitedRematch = Boolean(session.info) && !next;
  }

  show(() => {
    if (!session.state && session.connection.status === "refused") return deadEnd(session.lastError);
    if (!session.info) return h("main.loading", h("h1", t("connecting")));
    if (!session.state) return session.seat ? invitation(session) : joinForm(session);
    return ending ? ending() : table.draw(live);
  });
}

/** @param {string} code */
const deadEnd = (code) =>
  front(h("h2", t("cannotOpen")), h("p.lead", errorText(code)), link(".button", "./", t("toHome")));
