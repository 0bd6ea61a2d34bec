// What the host of a room sees while its second seat is free.
import { openDevices } from "../devices/devices.js";
import { askToCancel, cancelInvitation } from "../games/list.js";
import { HOME, roomAddress } from "../lib/address.js";
import { icon } from "../lib/art.js";
import { form, textField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { front } from "../lib/front.js";
import { Pending } from "../lib/pending.js";
import { navigate, reopen } from "../lib/router.js";
import { openDialog } from "../lib/screen.js";
import { recall, remember } from "../lib/storage.js";
import { takeSeat } from "../net/seats.js";
import { linkPanel } from "../share/link-panel.js";
import { t } from "../text/table.js";
import { terms } from "./join.js";

/** @import { RoomInfo } from "../../protocol" */
/** @import { AlertSwitch } from "../devices/alert-switch.js" */
/** @import { Session } from "./session.js" */

export class Invitation {
  /** The socket hears that the room is gone before my own request does. */
  isCancelling = false;
  #pending = new Pending();
  #session;
  #alerts;

  /** @param {Session} session @param {AlertSwitch} alerts */
  constructor(session, alerts) {
    this.#session = session;
    this.#alerts = alerts;
  }

  /** Whether the guest may be this browser: by a request of another tab, or one whose answer is late or lost. */
  get hasAskedForBoth() {
    return recall("one-screen", "") === this.#session.room;
  }

  /** @param {RoomInfo} info */
  view(info) {
    const { room, connection, keptDays } = this.#session;
    const isWaiting = connection.status === "online" || this.isCancelling;
    const cancel = () =>
      this.#pending.run(
        "cancel",
        () => this.#cancel(),
        () => navigate(HOME),
      );
    return front(
      h("h2", t("invite.title")),
      h("p.lead", t("invite.lead")),
      terms(info, this.#session.set, this.#session.setId),
      linkPanel(roomAddress(room), t("invite.link")),
      h("p.waiting", { role: "status" }, t(isWaiting ? waitingFor(info) : "reconnecting")),
      this.#alerts.offer(".button", t("alerts.offerJoin")),
      h(
        "div.quiet-tools",
        h("button.tool", { onclick: () => this.#offerOneScreen() }, icon("trade"), t("shared.title")),
        h("button.tool", { onclick: () => openDevices({ room, keptDays }) }, icon("device"), t("home.devices")),
        h(
          "button.tool",
          { onclick: () => askToCancel(cancel), ...this.#pending.props("cancel") },
          icon("close"),
          t("invite.cancel"),
        ),
      ),
    );
  }

  #offerOneScreen() {
    /** @param {HTMLFormElement} element */
    const takeBoth = (element) => {
      const name = String(new FormData(element).get("second")).trim() || t("defaultName.guest");
      return this.#pending.run("both", () => this.#takeBoth(name), reopen);
    };
    openDialog(() => ({
      title: t("shared.title"),
      body: [
        h("p", t("shared.text")),
        form(
          ".start",
          takeBoth,
          h("label.labelled", t("shared.name"), textField({ name: "second", placeholder: t("defaultName.guest") })),
          h("button.button.primary.large", this.#pending.props("both"), t("shared.begin")),
        ),
      ],
    }));
  }

  /** @param {string} name */
  #takeBoth(name) {
    remember("one-screen", this.#session.room);
    return takeSeat(this.#session.room, { name, both: true });
  }

  async #cancel() {
    this.isCancelling = true;
    try {
      await cancelInvitation(this.#session.room);
    } catch (error) {
      this.isCancelling = false;
      throw error;
    }
  }
}

/** A guest's form watches the room. @param {RoomInfo} info */
const waitingFor = ({ learning, spectators }) =>
  learning ? "invite.learning" : spectators ? "invite.opened" : "invite.waiting";
