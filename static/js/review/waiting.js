// The review's page until the review is there.
import { h } from "../lib/dom.js";
import { errorText } from "../text/language.js";
import { say } from "./words.js";

/** @import { Analysis } from "./analysis.js" */

/** How far the server has come, or why it does not. @param {Analysis} analysis @param {() => void} again */
export function waiting({ progress, error, isAsking }, again) {
  const bar = h("progress", {
    "aria-label": say("starting"),
    ...(progress && { max: progress.total, value: progress.done }),
  });
  return h(
    "div.panel.working",
    error ? h("p", { role: "alert" }, errorText(error)) : h("p", say("starting")),
    isAsking ? bar : h("button.button", { onclick: again }, say("tryAgain")),
  );
}
