// The players' messages to each other: what has been said, what I have not read, and what I am writing.
import { form, textField, tool } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { sleep } from "../lib/events.js";
import { toast } from "../lib/screen.js";
import { recall, remember } from "../lib/storage.js";
import { signature } from "../pieces/names.js";
import { errorText } from "../text/language.js";
import { t } from "../text/table.js";
import { day, timeOfDayFormat } from "../text/time.js";
import { Outbox } from "./outbox.js";

/** @import { ChatLine, ClientMessage, Seat } from "../../protocol" */
/** @import { Unsent } from "./outbox.js" */
/**
 * @typedef {object} Link
 * @property {(message: ClientMessage) => unknown} send
 * @property {(at: number) => void} read tells the server of the last line that I have read
 * @property {() => boolean} isOnline
 * @property {() => boolean} isLooking
 * @property {(seat: Seat) => string} nameOf
 */

const LONGEST = { characters: 500, bytes: 4000 };
/** A message that has only just come is still being read. */
const READING_MS = 20_000;

/** Counts as a person would: a flag or a family is one character. Firefox before 125 counts their parts. @param {string} text */
const isTooLong = (text) =>
  new TextEncoder().encode(text).length > LONGEST.bytes ||
  (text.length > LONGEST.characters &&
    [...(Intl.Segmenter ? new Intl.Segmenter().segment(text) : text)].length > LONGEST.characters);

/** @param {string} room @param {Seat} seat */
const draftKey = (room, seat) => `draft:${room}:${seat}`;

export class Chat {
  unread = 0;
  /** @type {ChatLine[]} */
  #lines = [];
  /** The time of the first line that came while I was away. It stays marked after reading, until I answer. */
  #newFrom = Infinity;
  /** @type {HTMLElement | null} */
  #element = null;
  /** @type {HTMLInputElement | null} */
  #field = null;
  #heardAt = -Infinity;
  #draftKey;
  #seat;
  #link;

  /** @param {string} room @param {Seat} seat @param {Link} link */
  constructor(room, seat, link) {
    this.#seat = seat;
    this.#link = link;
    this.#draftKey = draftKey(room, seat);
    this.outbox = new Outbox(`${room}:${seat}`, link.send);
  }

  get isOnShow() {
    return Boolean(this.#element?.offsetParent);
  }

  /** Whether leaving now would cut a conversation short. */
  get isBusy() {
    const isReading = this.unread > 0 || performance.now() - this.#heardAt < READING_MS;
    const isSending = this.outbox.messages.some(({ refusal }) => !refusal);
    return isReading || isSending || recall(this.#draftKey, "") !== "";
  }

  /** @param {string} room in which I go on writing, unless I have begun a message there */
  moveDraft(room) {
    const key = draftKey(room, this.#seat);
    if (recall(key, "")) return;
    remember(key, recall(this.#draftKey, null));
    remember(this.#draftKey, null);
  }

  /** @param {ChatLine[]} lines @param {number} unread */
  startOver(lines, unread) {
    const theirs = lines.filter(({ seat }) => seat !== this.#seat);
    this.#lines = lines;
    this.unread = Math.min(unread, theirs.length);
    if (this.unread) this.#newFrom = theirs[theirs.length - this.unread].at;
    for (const { seat, id } of lines) if (seat === this.#seat) this.outbox.remove(id);
    this.outbox.resend();
  }

  /** Returns whether it is news from the rival. @param {ChatLine} line */
  receive(line) {
    const isMine = line.seat === this.#seat;
    // An older node, still running during a deploy, echoes no id.
    if (isMine) this.outbox.remove(line.id ?? this.outbox.messages.find(({ text }) => text === line.text)?.id);
    if (line.id && this.#lines.some(({ seat, id }) => seat === line.seat && id === line.id)) return false;
    this.#lines = [...this.#lines, line];
    this.#heardAt = isMine ? -Infinity : performance.now();
    if (isMine) return false;
    if (!this.unread && !(this.isOnShow && this.#link.isLooking())) this.#newFrom = line.at;
    this.unread++;
    return true;
  }

  view() {
    const items = [this.#said(), this.outbox.messages.map((message) => this.#unsent(message))];
    const isEmpty = !this.#lines.length && !this.outbox.messages.length;
    // A sheet is raised only after what is in it has been drawn.
    const drawn = (/** @type {HTMLElement} */ element) => queueMicrotask(() => this.#markRead(element));
    return [
      h(
        "div.scroll.chat",
        { tabindex: 0, role: "group", "aria-label": t("chat.title"), drawn },
        isEmpty ? h("p.fine", t("chat.empty")) : h("ol", items),
      ),
      this.#compose(),
    ];
  }

  #said() {
    const clock = timeOfDayFormat();
    const firstNew = this.#lines.find(({ seat, at }) => seat !== this.#seat && at >= this.#newFrom);
    const today = new Date().toDateString();
    let lastDay = today;
    return this.#lines.map((line) => {
      const { seat, text, at } = line;
      const date = new Date(at).toDateString();
      const isNewDay = date !== lastDay;
      lastDay = date;
      return [
        isNewDay && h("li.milestone", date === today ? t("chat.today") : day(at, { weekday: "short" })),
        line === firstNew && h("li.milestone.new", t("chat.new")),
        h(
          "li.message",
          signature(seat, this.#link.nameOf(seat)),
          h("time", clock.format(at)),
          h("p", { dir: "auto" }, text),
        ),
      ];
    });
  }

  /** @param {Unsent} message */
  #unsent(message) {
    const { id, text, refusal } = message;
    const status = refusal ? "chat.notSent" : this.#link.isOnline() ? "chat.sending" : "chat.waiting";
    return h(
      "li.unsent",
      { key: id, class: { refused: refusal } },
      signature(this.#seat, this.#link.nameOf(this.#seat)),
      h("small", t(status)),
      h("p", { dir: "auto" }, text),
      refusal &&
        h(
          "div.buttons",
          h("button.tool.underlined", { onclick: () => this.outbox.post(message) }, t("chat.resend")),
          h("button.tool.underlined", { onclick: () => this.outbox.remove(id) }, t("chat.discard")),
        ),
    );
  }

  #compose() {
    const field = textField({
      key: this.#seat,
      name: "text",
      "aria-label": t("chat.message"),
      placeholder: t("chat.message"),
      enterkeyhint: "send",
      oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) =>
        remember(this.#draftKey, target.value || null),
      // Filled once: writing to a field while Japanese is being composed in it would end the composition.
      drawn: (/** @type {HTMLInputElement} */ field) => {
        if (field !== this.#field) field.value = recall(this.#draftKey, "");
        this.#field = field;
      },
    });
    return form(".compose", (element) => this.#submit(element), field, tool("arrow", t("chat.send"), {}));
  }

  /** @param {HTMLFormElement} element */
  #submit(element) {
    const text = String(new FormData(element).get("text")).trim();
    if (!text) return;
    if (isTooLong(text)) return toast(errorText("bad_chat"));
    this.outbox.add(text);
    this.#newFrom = Infinity;
    remember(this.#draftKey, null);
    element.reset();
  }

  /** @param {HTMLElement} element */
  #markRead(element) {
    this.#element = element;
    if (!this.unread || !this.isOnShow || !this.#link.isLooking()) return;
    // Not while drawing, which would leave the count on show.
    sleep(0).then(() => {
      this.unread = 0;
      this.#link.read(this.#lines[this.#lines.length - 1].at);
    });
  }
}
