// The private link that takes my games to another device: showing it, replacing it, and pasting one in.
import { HOME, readAddress, roomAddress } from "../lib/address.js";
import { icon } from "../lib/art.js";
import { form, textField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { load } from "../lib/errors.js";
import { listen } from "../lib/events.js";
import { Pending } from "../lib/pending.js";
import { navigate } from "../lib/router.js";
import { askFirst, openDialog, toast } from "../lib/screen.js";
import { fetchGames } from "../net/api.js";
import { asPlayer, replaceKey } from "../net/player.js";
import { renewSubscription } from "../net/push.js";
import { adoptStoredSeats } from "../net/seats.js";
import { linkPanel } from "../share/link-panel.js";
import { explain, t } from "../text/language.js";

/** @typedef {{ room?: string, keptDays?: number }} Place the game that the link opens on, and the host's retention */

/** @param {Place} [place] @param {() => Promise<unknown>} [prepare] what must be done before the link is shown */
export function openDevices(place = {}, prepare = adoptStoredSeats) {
  const pending = new Pending();
  let player = "";
  let trouble = "";
  const fetchLink = () =>
    pending.run("link", async () => {
      try {
        trouble = "";
        await prepare();
        // Only the server knows whether the link still works.
        player = await asPlayer((key) => fetchGames(key).then(() => key));
      } catch (error) {
        trouble = explain(error);
      }
    });
  const notYet = () =>
    trouble
      ? [h("p.notice", { role: "alert" }, trouble), h("button.button", { onclick: fetchLink }, t("tryAgain"))]
      : h("p.waiting", { role: "status" }, t("connecting"));
  const prepareToForget = async () => (await load(import("./forget.js"))).prepareQuestion(player);
  const forget = () => pending.button("forget", prepareToForget, (ask) => ask());
  const myLink = () => [
    linkPanel({ ...(place.room ? roomAddress(place.room) : HOME), player }, t("seatLink.label")),
    h("p.note", icon("hide"), t("devices.secret")),
    place.keptDays && h("p.fine", t("devices.kept", { count: place.keptDays })),
    h(
      "div.link-tools",
      h("button.tool.underlined", { onclick: () => askToRevoke(place) }, t("devices.revoke")),
      !place.room && h("button.tool.underlined", forget(), t("forget.open")),
    ),
  ];
  openDialog(() => ({
    title: t("seatLink.title"),
    body: [h("p", t("devices.text")), player ? myLink() : notYet(), !place.room && pasteForm()],
  }));
  fetchLink();
}

/** @param {Place} place */
function askToRevoke(place) {
  const revoke = async () => {
    await replaceKey();
    renewSubscription();
    toast(t("devices.revoked"));
  };
  const question = { title: t("devices.revokeTitle"), text: t("devices.revokeText"), yes: t("devices.revokeYes") };
  askFirst(question, () => openDevices(place, revoke));
}

export const pasteForm = () =>
  form(
    ".paste",
    (element) => followLink(String(new FormData(element).get("link"))) || toast(t("paste.noLink")),
    h("label.labelled", t("paste.label"), textField({ name: "link", inputmode: "url", autocapitalize: "off" })),
    h("button.button", t("paste.open")),
  );

/** A link that is pasted anywhere on the screen is opened, and so never becomes a name. @param {AbortSignal} signal */
export function watchPasting(signal) {
  /** @param {ClipboardEvent} event */
  const onPaste = (event) => {
    if (followLink(event.clipboardData?.getData("text") ?? "")) event.preventDefault();
  };
  listen(window, "paste", onPaste, signal);
}

/** Opens a link on this server, whatever address it was made under. @param {string} text */
function followLink(text) {
  const address = readAddress(text, document.baseURI);
  if (address.screen !== "room" && !address.player) return false;
  navigate(address);
  return true;
}
