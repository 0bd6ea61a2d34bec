// Handing a link to another person or device: by copying, the system's share sheet or a QR code.
import { publicLink } from "../lib/address.js";
import { icon } from "../lib/art.js";
import { textField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { openDialog, toast } from "../lib/screen.js";
import { fetchQrCode } from "../net/api.js";
import { phrase, t } from "../text/language.js";

/** @import { QrCode } from "../../protocol" */
/** @import { Address } from "../lib/address.js" */

const QUIET_ZONE = 4;
const THIS_MACHINE = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** @type {Map<string, QrCode | null>} */
const qrCodes = new Map();

/** @param {Address} address @param {string} label */
export function linkPanel(address, label) {
  const url = publicLink(address);
  /** @param {{ target: HTMLInputElement }} event */
  const onfocus = ({ target }) => target.select();
  const share = () => navigator.share({ title: t("title"), url }).catch(ignoreDismissal);
  return [
    h(
      "div.link-panel",
      textField({ readonly: true, value: url, "aria-label": label, onfocus }),
      h(
        "div.link-buttons",
        h("button.button.primary", { onclick: copy }, icon("copy"), t("link.copy")),
        "share" in navigator && h("button.button", { onclick: share }, icon("share"), t("link.share")),
        h("p.fine", t("link.scan")),
      ),
      qrCode(url),
    ),
    THIS_MACHINE.test(new URL(url).hostname) &&
      h(
        "details.caution",
        h("summary", t("link.local")),
        h("p", phrase("link.localNetwork", { flag: h("code", "--listen 0.0.0.0:8080") })),
        h("p", phrase("link.localInternet", { flag: h("code", "--public-url") })),
      ),
  ];
}

/** @param {Address} address @param {{ title: string, text: string, note?: string }} words */
export function openLinkDialog(address, { title, text, note }) {
  openDialog(() => ({ title, body: [h("p", text), linkPanel(address, title), note && h("p.fine", note)] }));
}

/** @param {Error} error */
function ignoreDismissal(error) {
  if (error.name !== "AbortError") toast(t("link.copyByHand"));
}

/** @param {{ currentTarget: HTMLElement }} event */
async function copy({ currentTarget }) {
  const field = /** @type {HTMLInputElement} */ (currentTarget.closest(".link-panel")?.querySelector("input"));
  try {
    await navigator.clipboard.writeText(field.value);
    toast(t("link.copied"));
  } catch {
    // Plain HTTP has no clipboard API.
    field.select();
    toast(t(document.execCommand("copy") ? "link.copied" : "link.copyByHand"));
  }
}

/** @param {string} url */
function qrCode(url) {
  if (!qrCodes.has(url)) {
    qrCodes.set(url, null);
    // Without a code the link itself still serves.
    fetchQrCode(url).then(
      (code) => qrCodes.set(url, code),
      () => {},
    );
  }
  const code = qrCodes.get(url);
  if (!code) return h("div.qr");
  const side = code.size + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return h("svg.qr", { viewBox, role: "img", "aria-label": t("link.qr") }, h("path", { d: code.path }));
}
