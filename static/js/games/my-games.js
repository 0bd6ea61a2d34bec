// The games that need me, kept current. The last list is stored, so that it stands while the server cannot be reached.
import { codeOf, ignoring } from "../lib/errors.js";
import { listen, Timer } from "../lib/events.js";
import { recall, remember } from "../lib/storage.js";
import { fetchAllGames, fetchSummary } from "../net/api.js";
import { ifPlayer, wasRevoked } from "../net/player.js";
import { adoptStoredSeats, keepSeat } from "../net/seats.js";
import { showNews } from "./news.js";

/** @import { ListedGame } from "../../protocol" */
/** @import { StoredSeat } from "../net/seats.js" */
/**
 * `now` is the server's time. `missing` are unfinished games that the server used to list and no longer knows.
 * @typedef {{ games: ListedGame[], missing: ListedGame[], now: number, hasAny: boolean }} List
 */

const REFRESH_MS = 30_000;
/** @type {List} */
const EMPTY = { games: [], missing: [], now: 0, hasAny: false };

/** Calls `refresh` now, at intervals and whenever the page comes back. @param {() => void} refresh @param {AbortSignal} signal */
export function poll(refresh, signal) {
  const ifVisible = () => document.hidden || refresh();
  new Timer(signal).repeat(REFRESH_MS, ifVisible);
  listen(document, "visibilitychange", ifVisible, signal);
  listen(window, "online", ifVisible, signal);
  refresh();
}

/** All that are going on: the one that has waited longest is on the server's last page. */
export async function fetchCurrent() {
  const page = await ifPlayer((player) => fetchAllGames(player, "current"));
  showNews(page?.games ?? []);
  return page;
}

export class MyGames {
  list = recall("games", EMPTY);
  /** Stored seats, not yet adopted, whose rooms the server does not know. @type {StoredSeat[]} */
  missingSeats = [];
  /** The code of the last refresh's failure. */
  trouble = "";
  #refreshes = 0;
  #hasAdopted = false;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    poll(() => this.refresh(), signal);
  }

  get missingCount() {
    return new Set([...this.list.missing, ...this.missingSeats].map(({ room }) => room)).size;
  }

  async refresh() {
    try {
      await this.#load();
      if (!this.#hasAdopted) {
        const { adopted, missing } = await adoptStoredSeats();
        this.missingSeats = missing;
        if (adopted) await this.#load();
        this.#hasAdopted = true;
      }
      this.trouble = "";
    } catch (error) {
      this.trouble = codeOf(error);
    }
  }

  /** Takes a game that I have cancelled or hidden off the list. @param {string} room */
  drop(room) {
    this.#refreshes++;
    this.#store({ ...this.list, games: this.list.games.filter((game) => game.room !== room) });
  }

  /** Only the mention goes: the games return if the server finds them again. */
  forgetMissing() {
    for (const seat of this.missingSeats.splice(0)) keepSeat({ ...seat, forgotten: true });
    this.#store({ ...this.list, missing: [] });
  }

  async #load() {
    const refresh = ++this.#refreshes;
    const page = await fetchCurrent();
    if (!page) return;
    const { games, now, next, has_games } = page;
    const rooms = new Set(games.map(({ room }) => room));
    const isGone = (/** @type {ListedGame} */ { room }) => !rooms.has(room);
    const missing = this.list.missing.filter(isGone);
    // Most games that leave the list have simply ended.
    for (const game of next || wasRevoked() ? [] : this.list.games.filter((game) => !game.result && isGone(game))) {
      if (!(await fetchSummary(game.room).catch(ignoring("room_not_found", "room_damaged")))) missing.push(game);
    }
    if (refresh === this.#refreshes) this.#store({ games, missing, now, hasAny: has_games });
  }

  /** @param {List} list */
  #store(list) {
    this.list = list;
    remember("games", list);
  }
}
