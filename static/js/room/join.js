// What an invited guest sees: who invites, on what terms, and the way to take the free seat.
import { icon, loadSprite } from "../lib/art.js";
import { form } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { codeOf, load } from "../lib/errors.js";
import { Timer } from "../lib/events.js";
import { chosenName, front, lessonOffer, nameField } from "../lib/front.js";
import { attempt, Pending } from "../lib/pending.js";
import { reopen, watchForLeaving } from "../lib/router.js";
import { openDialog, toast } from "../lib/screen.js";
import { prepareSocket } from "../net/api.js";
import { takeSeat } from "../net/seats.js";
import { aboutBuiltIn, clockTerms, playerName, rivalOf, setName, signature } from "../pieces/names.js";
import { explain, phrase, t } from "../text/language.js";

/** @import { CardSet, RoomInfo, Summary, Ticket } from "../../protocol" */

const TICKET_WAIT_MS = 1000;

/** What both players should know before the game begins. @param {RoomInfo} info @param {CardSet} set @param {string} setId */
export const terms = ({ clock }, set, setId) => [
  setNote(set, aboutBuiltIn(setId)),
  clock && h("p.clock-terms", icon("clock"), h("span", h("b", clockTerms(clock)), h("small", t("clock.claimOnly")))),
];

/** @param {CardSet} set @param {string} [about] */
function setNote(set, about) {
  const loadCards = () => Promise.all([load(import("../pieces/catalogue.js")), loadSprite("art/scenes.svg")]);
  const onclick = () =>
    attempt(loadCards(), ([{ wholeSet }]) =>
      openDialog(() => ({ title: t("sets.label"), body: wholeSet(set), large: true })),
    );
  return h(
    "p.set-note",
    h("span", phrase("sets.inPlay", { name: h("bdi", setName(set.name)) })),
    h("button.tool", { type: "button", onclick, "aria-haspopup": "dialog" }, t("sets.see")),
    about && h("small", about),
  );
}

export class JoinForm {
  #pending = new Pending();
  #isJoining = false;
  #hasBegun = false;
  #patience;
  #room;
  #summary;
  #set;
  #sitDown;

  /** @param {{ room: string, summary: Summary, set: CardSet, signal: AbortSignal }} place @param {(ticket: Ticket) => void} sitDown */
  constructor({ room, summary, set, signal }, sitDown) {
    this.#patience = new Timer(signal);
    this.#room = room;
    this.#summary = summary;
    this.#set = set;
    this.#sitDown = sitDown;
  }

  view() {
    const { players } = this.#summary.room;
    const host = players.red ? "red" : "blue";
    return front(
      h("h2", phrase("join.title", { name: signature(host, playerName(players[host])) })),
      h("p.lead", t("home.lead")),
      lessonOffer(this.#room),
      terms(this.#summary.room, this.#set, this.#summary.set),
      form(
        ".start",
        () =>
          this.#pending.run(
            "join",
            () => this.#join(),
            (next) => next?.(),
          ),
        nameField(t("defaultName.guest")),
        h("button.button.primary.large", this.#pending.props("join"), icon(rivalOf(host)), t("join.button")),
      ),
    );
  }

  /** Call when the socket says so. If that is my own doing, my ticket is close behind, and saves looking for my seat. */
  gameHasBegun() {
    if (this.#hasBegun) return;
    this.#hasBegun = true;
    if (this.#isJoining) this.#patience.start(TICKET_WAIT_MS, reopen);
    else reopen();
  }

  /** Returns what is to be done next, if the seat is taken now, by me or by another. */
  async #join() {
    const isHere = watchForLeaving();
    this.#isJoining = true;
    prepareSocket(this.#room);
    try {
      const ticket = await takeSeat(this.#room, { name: chosenName(t("defaultName.guest")) });
      return () => this.#sitDown(ticket);
    } catch (error) {
      const isFull = codeOf(error) === "room_full";
      // If the socket has told of the join, only its answer was lost.
      if (isFull || (isHere() && !this.#hasBegun)) toast(explain(error));
      return isFull || this.#hasBegun ? reopen : null;
    } finally {
      this.#isJoining = false;
    }
  }
}
