// The screen for an address that cannot be opened, for now or for good.
import { errorText, t } from "../text/language.js";
import { HOME } from "./address.js";
import { link } from "./controls.js";
import { h } from "./dom.js";
import { codeOf, isRetryable } from "./errors.js";
import { sleep } from "./events.js";
import { front } from "./front.js";
import { show } from "./screen.js";

const RETRY_MS = 3000;

/** @param {string} title @param {string} code */
export const troubleView = (title, code) =>
  front(
    h("h2", title),
    h("p.lead", errorText(code)),
    isRetryable(code) && h("p.waiting", { role: "status" }, t("retrying")),
    link(".button", HOME, t("toHome")),
  );

/**
 * Loads what a screen needs, saying what is wrong meanwhile, and trying again for as long as that may help.
 * @template T @param {() => Promise<T>} load @param {"cannotOpen" | "cannotOpenLink" | "cannotOpenPage"} title @param {AbortSignal} signal
 * @returns {Promise<T | null>} null if the screen is not to be shown
 */
export async function loadOrExplain(load, title, signal) {
  let code = "";
  while (!signal.aborted) {
    try {
      const loaded = await load();
      return signal.aborted ? null : loaded;
    } catch (error) {
      if (signal.aborted) break;
      if (!code) show(() => troubleView(t(title), code));
      code = codeOf(error);
      if (!isRetryable(code)) break;
      await sleep(RETRY_MS);
    }
  }
  return null;
}
