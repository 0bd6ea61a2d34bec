// Above the tabs: the set's name, whether it can be played, and what can be done with it.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { Pending } from "../lib/pending.js";
import { saveFile } from "../share/file.js";
import { Fields } from "./fields.js";
import { fileOf, play, refuse, share, showFirstMistake, upload } from "./finish.js";
import { notes } from "./grid.js";
import { sectionOf } from "./sections.js";
import { say } from "./words.js";

/** @import { OfferedSet } from "../../protocol" */
/** @import { Placed } from "./checker.js" */
/** @import { Workbench } from "./workbench.js" */

const pending = new Pending();

/** @param {Workbench} bench @param {OfferedSet[]} lenders @param {Placed[]} shown mistakes and warnings */
export function toolbar(bench, lenders, shown) {
  const loose = shown.filter(({ place }) => !sectionOf(place));
  /** @param {string} name @param {typeof play} use */
  function publish(name, use) {
    /** @returns {unknown} */
    const run = () =>
      pending.run(
        name,
        () => upload(bench),
        (uploaded) => (uploaded ? use(uploaded) : refuse(bench, lenders, run)),
      );
    return { onclick: run, ...pending.props(name) };
  }
  const save = pending.button("download", () => fileOf(bench), saveFile);
  return h(
    "div.toolbar",
    h("div.set-name", new Fields(bench, loose, "set-mistakes").name(["name"], say("field.setName"))),
    h("div.state", { role: "status" }, state(bench, shown)),
    h(
      "div.buttons",
      h("button.button", save, icon("download"), h("span", say("download"))),
      h("button.button", publish("share", share), icon("share"), h("span", say("share"))),
      h("button.button.primary", { ...publish("play", play), "data-play": true }, say("play")),
    ),
    notes("set-mistakes", loose),
    !bench.draft.isKept && h("p.notice", { role: "alert" }, say("backup.refused")),
  );
}

/** @param {Workbench} bench @param {Placed[]} shown */
function state(bench, shown) {
  const { checker, set, mistakes, warnings } = bench;
  /** @param {string} tone @param {string} text */
  const toFirst = (tone, text) =>
    h("button.tool", { class: tone, onclick: () => showFirstMistake(bench) }, text, icon("next"));
  if (checker.trouble) {
    return h("span.fine", say(bench.draft.isKept ? "state.unchecked" : "state.unkept", { why: checker.trouble }));
  }
  const wrong = shown.filter(({ isWarning }) => !isWarning).length;
  if (wrong) return toFirst("wrong", say("state.mistakes", { count: wrong }));
  if (mistakes.length) return toFirst("", say("state.unfinished"));
  if (!checker.hasChecked(set)) return h("span.fine", say("state.checking"));
  if (warnings.length) return toFirst("doubtful", say("state.warnings", { count: warnings.length }));
  return h("span.ready", icon("check"), say("state.ready"));
}
