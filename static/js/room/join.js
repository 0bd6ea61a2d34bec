// What an invited guest sees: who invites, on what terms, and the way to take the free seat.
import { icon, loadSprite } from "../lib/art.js";
import { form } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { codeOf, load } from "../lib/errors.js";
import { chosenName, front, lessonOffer, nameField } from "../lib/front.js";
import { attempt, Pending } from "../lib/pending.js";
import { reopen, watchForLeaving } from "../lib/router.js";
import { openDialog, toast } from "../lib/screen.js";
import { takeSeat } from "../net/seats.js";
import { aboutBuiltIn, playerName, rivalOf, setName } from "../pieces/names.js";
import { signature } from "../pieces/tokens.js";
import { explain, phrase, t } from "../text/language.js";
import { clockTerms } from "../text/time.js";

/** @import { CardSet, RoomInfo, Summary } from "../../protocol" */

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
  #room;
  #summary;
  #set;

  /** @param {string} room @param {Summary} summary @param {CardSet} set */
  constructor(room, summary, set) {
    this.#room = room;
    this.#summary = summary;
    this.#set = set;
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
            (hasBegun) => hasBegun && reopen(),
          ),
        nameField(t("defaultName.guest")),
        h("button.button.primary.large", this.#pending.props("join"), icon(rivalOf(host)), t("join.button")),
      ),
    );
  }

  /** Returns whether the seat is taken now, by me or by another. */
  async #join() {
    const isHere = watchForLeaving();
    try {
      await takeSeat(this.#room, { name: chosenName(t("defaultName.guest")) });
    } catch (error) {
      const isFull = codeOf(error) === "room_full";
      // The socket may have told of the join already, and then only its answer was lost.
      if (isFull || isHere()) toast(explain(error));
      return isFull;
    }
    return true;
  }
}
