// The players' messages to each other.
import { form, textField, tool } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { redraw } from "../lib/screen.js";
import { signature } from "../pieces/tokens.js";
import { language, t } from "../text/language.js";

/** @import { Session } from "./session.js" */

const LONGEST_MESSAGE = 500;

/** @param {Session} session */
export const hasChat = ({ seat, info }) =>
  seat !== null && !info?.players.red?.computer && !info?.players.blue?.computer;

/** @param {Session} session */
export function chatView(session) {
  const clock = new Intl.DateTimeFormat(language(), { timeStyle: "short" });
  const lines = session.chat.map(({ seat, text, at }) =>
    h("li.message", signature(seat, session.nameOf(seat)), h("time", clock.format(at)), h("p", { dir: "auto" }, text)),
  );
  /** @param {HTMLFormElement} element */
  const send = (element) => {
    const text = String(new FormData(element).get("text")).trim();
    if (text && session.send({ type: "chat", text })) element.reset();
  };
  const markRead = () => {
    if (session.unread) redraw();
    session.unread = 0;
  };
  const field = {
    name: "text",
    maxlength: LONGEST_MESSAGE,
    "aria-label": t("chat.message"),
    placeholder: t("chat.message"),
  };
  return [
    h(
      "div.scroll.chat",
      { tabindex: 0, role: "group", "aria-label": t("chat.title"), drawn: markRead },
      lines.length ? h("ol", lines) : h("p.fine", t("chat.empty")),
    ),
    form(".compose", send, textField({ ...field, enterkeyhint: "send" }), tool("arrow", t("chat.send"), {})),
  ];
}
