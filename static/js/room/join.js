// What an invited guest sees: who invites, on what terms, and the way to take the free seat.
import { chosenName, front, nameField } from "../home/front.js";
import { icon } from "../lib/art.js";
import { form } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { reopen } from "../lib/navigation.js";
import { Pending } from "../lib/pending.js";
import { toast } from "../lib/screen.js";
import { codeOf, explain } from "../net/api.js";
import { takeSeat } from "../net/seats.js";
import { playerName, rivalOf } from "../pieces/names.js";
import { signature } from "../pieces/tokens.js";
import { setNote } from "../sets/note.js";
import { phrase, t } from "../text/language.js";
import { clockTerms } from "../text/time.js";

/** @import { CardSet, RoomInfo } from "../../protocol" */

/** What both players should know before the game begins. @param {RoomInfo} info @param {CardSet} set */
export const terms = ({ clock }, set) => [
  setNote(set),
  clock && h("p.clock-terms", icon("clock"), h("span", h("b", clockTerms(clock)), h("small", t("clock.claimOnly")))),
];

export class JoinForm {
  #pending = new Pending();
  #room;
  #info;
  #set;
  #signal;

  /** @param {string} room @param {RoomInfo} info @param {CardSet} set @param {AbortSignal} signal */
  constructor(room, info, set, signal) {
    this.#room = room;
    this.#info = info;
    this.#set = set;
    this.#signal = signal;
  }

  view() {
    const { players } = this.#info;
    const host = players.red ? "red" : "blue";
    return front(
      h("h2", phrase("join.title", { name: signature(host, playerName(players[host])) })),
      h("p.lead", t("home.lead")),
      terms(this.#info, this.#set),
      form(
        ".start",
        () => this.#pending.run("join", () => this.#join()),
        nameField(t("defaultName.guest")),
        h("button.button.primary.large", this.#pending.props("join"), icon(rivalOf(host)), t("join.button")),
      ),
    );
  }

  async #join() {
    try {
      await takeSeat(this.#room, { name: chosenName(t("defaultName.guest")) });
    } catch (error) {
      const isFull = codeOf(error) === "room_full";
      // The socket may have told of the join already, and then only its answer was lost.
      if (isFull || !this.#signal.aborted) toast(explain(error));
      if (!isFull) return;
    }
    if (!this.#signal.aborted) reopen();
  }
}
