// The first screen: go back to a game, or start one.
import { AlertSwitch } from "../devices/alert-switch.js";
import { openDevices, pasteForm, watchPasting } from "../devices/devices.js";
import { byUrgency, GameList, isAgainstComputer, isPressing, rowsOf } from "../games/list.js";
import { MyGames } from "../games/my-games.js";
import { icon } from "../lib/art.js";
import { link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { listen } from "../lib/events.js";
import { front, lessonOffer } from "../lib/front.js";
import { show } from "../lib/screen.js";
import { forgetRevocation, wasRevoked } from "../net/player.js";
import { renewSubscription } from "../net/push.js";
import { unsettledSeats } from "../net/seats.js";
import { NewGame } from "../new-game/form.js";
import { unsentDraft } from "../sets/own.js";
import { errorText, t } from "../text/language.js";

/** Past these, and all that wait for me, the list is folded. */
const FIRST_ROWS = 5;

/** @param {AbortSignal} signal */
export function openScreen(signal) {
  const home = new Home(signal);
  watchPasting(signal);
  renewSubscription(signal);
  // Only for the redraw: the editor may be open in another window.
  listen(window, "storage", () => {}, signal);
  show(() => home.view());
}

class Home {
  #games;
  #newGame = new NewGame();
  #list = new GameList((room) => this.#games.drop(room));
  #alerts = new AlertSwitch();
  #isUnfolded = false;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#games = new MyGames(signal);
  }

  view() {
    const { games, hasAny } = this.#games.list;
    // An installed app begins with storage of its own.
    const isNewApp = !hasAny && matchMedia("(display-mode: standalone)").matches;
    return front(
      this.#notices(),
      games.length
        ? [this.#gamesView(), h("h2.minor", t("home.newGame"))]
        : [h("h2", t("home.headline")), h("p.lead", t("home.lead")), lessonOffer()],
      this.#newGame.view(),
      (isNewApp || wasRevoked()) && pasteForm(),
      h(
        "div.quiet-tools",
        link(".tool.own-cards", { screen: "editor" }, icon("order"), t(unsentDraft() ? "sets.draft" : "sets.editor")),
        hasAny && !games.length && link(".tool", { screen: "games" }, icon("log"), t("games.all")),
        h("button.tool", { onclick: () => openDevices() }, icon("device"), t("home.devices")),
      ),
    );
  }

  #gamesView() {
    const { games, now } = this.#games.list;
    const rows = byUrgency(rowsOf(games), now);
    const waiting = rows.filter(isPressing).length;
    const shown = this.#isUnfolded ? rows : rows.slice(0, Math.max(FIRST_ROWS, waiting));
    const unfold = () => {
      this.#isUnfolded = true;
    };
    const needsAlerts = rows.some((row) => !row.result && !row.isShared && !isAgainstComputer(row));
    return h(
      "section.games",
      h("div.heading", h("h2", t("games.title")), link(".tool.underlined", { screen: "games" }, t("games.all"))),
      this.#list.view(shown, now),
      h(
        "div.quiet-tools",
        shown.length < rows.length &&
          h("button.tool", { onclick: unfold }, t("games.more", { count: rows.length - shown.length })),
        needsAlerts && this.#alerts.offer(".tool", t("alerts.offerTurn")),
      ),
    );
  }

  #notices() {
    const { trouble, missingCount, list } = this.#games;
    const hasGames = list.hasAny || unsettledSeats().length > 0;
    return [
      trouble &&
        notice([errorText(trouble), hasGames && [" ", t("games.stale")]], t("tryAgain"), () => this.#games.refresh()),
      missingCount > 0 &&
        notice(t("games.missing", { count: missingCount }), t("gotIt"), () => this.#games.forgetMissing()),
      wasRevoked() && notice(t("devices.lost"), t("gotIt"), forgetRevocation),
    ];
  }
}

/** @param {import("../lib/dom.js").Child} text @param {string} label @param {() => unknown} onclick */
const notice = (text, label, onclick) =>
  h("div.notice", { role: "status" }, h("p", {}, text), h("button.tool.underlined", { onclick }, label));
