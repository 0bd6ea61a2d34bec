// Every game of mine, a page at a time, with my progress and my tally against each rival.
import { HOME } from "../lib/address.js";
import { icon } from "../lib/art.js";
import { link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { front } from "../lib/front.js";
import { Pending } from "../lib/pending.js";
import { show } from "../lib/screen.js";
import { fetchGames, fetchRivals } from "../net/api.js";
import { ifPlayer } from "../net/player.js";
import { levelName } from "../pieces/levels.js";
import { explain, t } from "../text/language.js";
import { GameList, rowsOf } from "./list.js";
import { dictionary, levelOfGame, progress } from "./progress.js";

/** @import { ListedGame, Rivals, Tally } from "../../protocol" */

const FIRST_RIVALS = 5;

/** @param {AbortSignal} signal */
export async function openScreen(signal) {
  const tallies = new Tallies();
  const shown = new Shelf(undefined, () => hidden.reset());
  const hidden = new Shelf("hidden", () => shown.reset());
  await dictionary.load();
  if (signal.aborted) return;
  show(() =>
    front(
      h("h2", t("games.all")),
      tallies.view(),
      h("section.games", shown.view()),
      !hidden.isEmpty && h("details.games", h("summary", t("games.hidden")), hidden.view()),
      link(".button", HOME, icon("home"), t("toHome")),
    ),
  );
}

class Shelf {
  /** @type {ListedGame[]} */
  #games = [];
  /** Where the next page begins: undefined before the first, and null after the last. @type {string | null | undefined} */
  #next;
  #now = 0;
  #trouble = "";
  #pending = new Pending();
  #shelf;
  #list;

  /** @param {"hidden" | undefined} shelf @param {() => void} moved called when a game has left this shelf */
  constructor(shelf, moved) {
    this.#shelf = shelf;
    this.#list = new GameList((room) => {
      this.#games = this.#games.filter((game) => game.room !== room);
      moved();
    }, levelOfGame);
    this.#loadMore();
  }

  get isEmpty() {
    return !this.#games.length && !this.#trouble;
  }

  reset() {
    this.#next = undefined;
    this.#loadMore();
  }

  view() {
    const more = { onclick: () => this.#loadMore(), ...this.#pending.props("more") };
    const label = this.#trouble ? "tryAgain" : this.#next ? "games.older" : "connecting";
    return [
      this.#list.view(rowsOf(this.#games), this.#now, this.#shelf === "hidden"),
      this.#trouble && h("p.notice", { role: "alert" }, this.#trouble),
      this.#next === null ? this.isEmpty && h("p.lead", t("games.none")) : h("button.button", more, t(label)),
    ];
  }

  #loadMore() {
    const after = this.#next ?? undefined;
    return this.#pending.run("more", async () => {
      try {
        const page = await ifPlayer((player) => fetchGames(player, { shelf: this.#shelf, after }));
        // A game that moved while the list was open may come twice.
        const isNew = (/** @type {ListedGame} */ game) =>
          !this.#games.some(({ room, seat }) => room === game.room && seat === game.seat);
        if (!after) this.#games = [];
        this.#games = [...this.#games, ...(page?.games.filter(isNew) ?? [])];
        this.#next = page?.next ?? null;
        this.#now = page?.now ?? 0;
        this.#trouble = "";
      } catch (error) {
        this.#trouble = explain(error);
      }
    });
  }
}

class Tallies {
  /** @type {Rivals} */
  #record = { rivals: [] };
  #trouble = "";
  #isUnfolded = false;
  #pending = new Pending();

  constructor() {
    this.#load();
  }

  #load() {
    return this.#pending.run("load", async () => {
      try {
        this.#record = (await ifPlayer(fetchRivals)) ?? this.#record;
        this.#trouble = "";
      } catch (error) {
        this.#trouble = explain(error);
      }
    });
  }

  view() {
    if (this.#trouble) {
      const retry = { onclick: () => this.#load(), ...this.#pending.props("load") };
      return h("div.notice", h("p", t("tally.failed")), h("button.tool.underlined", retry, t("tryAgain")));
    }
    const all = this.#record.rivals;
    const rivals = this.#isUnfolded ? all : all.slice(0, FIRST_RIVALS);
    const folded = all.length - rivals.length;
    const unfold = () => {
      this.#isUnfolded = true;
    };
    const heads = [t("tally.rival"), t("games.won"), t("games.lost"), t("games.drawn")];
    return [
      progress(this.#record),
      rivals.length > 0 &&
        h(
          "table.tallies",
          h(
            "thead",
            h(
              "tr",
              heads.map((head) => h("th", { scope: "col" }, head)),
            ),
          ),
          h("tbody", rivals.map(tallyRow)),
        ),
      folded > 0 && h("button.tool", { onclick: unfold }, t("games.more", { count: folded })),
    ];
  }
}

/** @param {Tally} rival */
function tallyRow({ name, computer, won, lost, drawn }) {
  const who = computer ? `${t("computer")} · ${levelName(computer)}` : h("bdi", name);
  return h(
    "tr",
    h("th", { scope: "row" }, who),
    [won, lost, drawn].map((count) => h("td", count)),
  );
}
