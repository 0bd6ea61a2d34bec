// The passphrase with which a host keeps a server to friends: asked when the server wants it, then remembered.
import { form, textField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { codeOf, Failure } from "../lib/errors.js";
import { Pending } from "../lib/pending.js";
import { watchForLeaving } from "../lib/router.js";
import { closeDialog, openDialog } from "../lib/screen.js";
import { recall, remember } from "../lib/storage.js";
import { explain, t } from "../text/language.js";

const LONGEST = 200;
const NEEDED = "passphrase_needed";

/**
 * Sends a request that may need the passphrase. It fails with `passphrase_needed` if the player gives up.
 * @template T @param {(passphrase?: string) => Promise<T>} send @returns {Promise<T>}
 */
export async function withPassphrase(send) {
  const isHere = watchForLeaving();
  try {
    return await send(recall("passphrase", "") || undefined);
  } catch (error) {
    if (codeOf(error) !== NEEDED || !isHere()) throw error;
    remember("passphrase", null);
    return new Promise((resolve, reject) => ask(send, resolve, reject));
  }
}

/**
 * @template T @param {(passphrase: string) => Promise<T>} send
 * @param {(answer: T) => void} resolve @param {(error: unknown) => void} reject
 */
function ask(send, resolve, reject) {
  const pending = new Pending();
  let problem = "";

  /** @param {HTMLFormElement} element */
  async function submit(element) {
    const field = /** @type {HTMLInputElement} */ (element.elements.namedItem("passphrase"));
    const passphrase = field.value.trim();
    problem = "";
    try {
      resolve(await send(passphrase));
    } catch (error) {
      if ([NEEDED, "rate_limited", "offline"].includes(codeOf(error))) {
        problem = codeOf(error) === NEEDED ? t("passphrase.wrong") : explain(error);
        return field.select();
      }
      // The passphrase was not what the server refused.
      reject(error);
    }
    remember("passphrase", passphrase);
    if (element.isConnected) closeDialog();
  }

  const giveUp = () => reject(new Failure(NEEDED));
  // Not a password field, which would turn Japanese input off.
  const typing = { autofocus: true, autocapitalize: "none", autocorrect: "off", spellcheck: "false" };
  const field = { name: "passphrase", required: true, maxlength: LONGEST, ...typing };
  const dialog = () => ({
    title: t("passphrase.title"),
    body: form(
      ".passphrase",
      (element) => pending.run("send", () => submit(element)),
      h("p", t("passphrase.why")),
      textField({ ...field, "aria-labelledby": "dialog-title" }),
      h("p", { role: "alert" }, problem),
      h("div.buttons", h("button.button.primary", pending.props("send"), t("passphrase.send"))),
    ),
  });
  openDialog(dialog, giveUp);
}
