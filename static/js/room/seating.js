// Which seat is on show, in a browser that may hold both. Two people at one screen can have it follow the move.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { front } from "../lib/front.js";
import { recall, remember } from "../lib/storage.js";
import { rivalOf, signature } from "../pieces/names.js";
import { menuItem, menuSwitch } from "../table/menu.js";
import { phrase, t } from "../text/table.js";

/** @import { Seat } from "../../protocol" */
/** @import { Session } from "./session.js" */

export class Seating {
  /** The seat on show has secret orders, and its player may not be at the screen yet. */
  isCurtained = false;
  /** The seat chosen from the menu, or null to follow the move. @type {Seat | null} */
  #fixed;
  #hadDrawn = false;
  /** The curtain fell because the move changed hands, rather than for a draw within a turn. */
  #isHandOver = true;
  #key;

  /** @param {Session[]} sessions one for each seat held, or a spectator's */
  constructor(sessions) {
    this.sessions = sessions;
    this.#key = `fixed-seat:${sessions[0].room}`;
    this.#fixed = recall(this.#key, /** @type {Seat | null} */ (null));
    this.current = sessions.find(({ ticket }) => ticket?.seat === this.#fixed) ?? sessions[0];
  }

  get isFollowing() {
    return this.sessions.length > 1 && !this.#fixed;
  }

  /** Call whenever a session has changed. */
  update() {
    const { state, game } = this.current;
    if (!this.isFollowing || !state) return;
    const mover = this.sessions.find((session) => session.isMyMove && session.game.seq >= game.seq);
    if (mover && mover !== this.current) this.#turnTo(mover);
    const hasDrawn = Boolean(this.current.state?.drawn.length);
    if (hasDrawn && !this.#hadDrawn) this.isCurtained = true;
    if (mover && !hasDrawn) this.#isHandOver = false;
    this.#hadDrawn = hasDrawn;
  }

  /** @param {Session} session */
  #turnTo(session) {
    this.current = session;
    this.#isHandOver = true;
    this.isCurtained = Boolean(session.state?.drawn.length);
  }

  menu() {
    const other = this.sessions.find((session) => session !== this.current);
    const { seat } = this.current;
    if (!other || !seat) return null;
    /** @param {Seat | null} fixed */
    const fix = (fixed) => {
      this.#fixed = fixed;
      remember(this.#key, fixed);
      if (fixed && fixed !== seat) this.#turnTo(other);
      this.update();
    };
    return [
      menuSwitch("trade", t("shared.follow"), this.isFollowing, () => fix(this.isFollowing ? seat : null)),
      !this.isFollowing &&
        menuItem(rivalOf(seat), t("shared.sitAs", { name: other.nameOf(rivalOf(seat)) }), () => fix(rivalOf(seat))),
    ];
  }

  curtain() {
    const seat = /** @type {Seat} */ (this.current.seat);
    const [name, rival] = [seat, rivalOf(seat)].map((side) => signature(side, this.current.nameOf(side)));
    const onclick = () => {
      this.isCurtained = false;
    };
    return front(
      h("h2.curtain", this.#isHandOver ? phrase("shared.pass", { name }) : phrase("shared.lookAway", { rival })),
      h("p.lead", this.#isHandOver ? t("shared.secret") : phrase("shared.drawn", { name })),
      h("button.button.primary.large", { onclick }, icon(seat), t("shared.ready")),
    );
  }
}
