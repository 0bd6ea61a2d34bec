// What this device shows of my games outside the page: the badge on its icon, and its notifications.
import { setBadge, shownNotifications } from "../net/push.js";
import { isAgainstComputer, rowsOf, waitsForMe } from "./list.js";

/** @import { ListedGame } from "../../protocol" */
/** @import { Row } from "./list.js" */

/** Sets the badge, and takes down what has been dealt with on another device. @param {ListedGame[]} games all the current ones */
export async function showNews(games) {
  const rows = rowsOf(games);
  // It is always my turn against the computer, which does not mind waiting.
  setBadge(rows.filter((row) => waitsForMe(row) && !isAgainstComputer(row)).length);
  // One that came while nobody was here has yet to be read.
  if (document.hidden || !document.hasFocus()) return;
  for (const shown of await shownNotifications()) {
    const [room, chat] = shown.tag.split(" ");
    const row = rows.find((row) => row.room === room);
    if (!row || !(chat ? row.unread : isStillNews(row, shown.data?.kind))) shown.close();
  }
}

/** A finished game is current until I have seen it. @param {Row} row @param {string} [kind] of the alert */
const isStillNews = (row, kind) => waitsForMe(row) || (row.result && (kind === "resigned" || kind === "ended"));
