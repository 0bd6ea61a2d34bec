// What a set is for: playing with it, sharing it and keeping it as a file.
import { HOME } from "../lib/address.js";
import { navigate } from "../lib/router.js";
import { toast } from "../lib/screen.js";
import { withPassphrase } from "../net/passphrase.js";
import { localName, sentences } from "../pieces/names.js";
import { convertSet, uploadSet } from "../sets/api.js";
import { chooseSet } from "../sets/chooser.js";
import { openLinkDialog } from "../share/link-panel.js";
import { noteDownload } from "./backup.js";
import { placedMistakeText } from "./mistakes.js";
import { sectionOf } from "./sections.js";
import { isFillable, offerToFill } from "./unfinished.js";
import { say } from "./words.js";

/** @import { OfferedSet } from "../../protocol" */
/** @import { TextFile } from "../share/file.js" */
/** @import { State } from "./draft.js" */
/** @import { Workbench } from "./workbench.js" */
/** @typedef {OfferedSet & { draft: State }} Uploaded With the draft as it was sent. */

/** Or, if there is none, the first warning. @param {Workbench} bench */
export function showFirstMistake(bench) {
  const { mistakes, warnings } = bench;
  const first =
    mistakes.find((mistake) => bench.isShown(mistake)) ?? mistakes.find((it) => !isFillable(it)) ?? mistakes[0];
  bench.isStrict = true;
  const shown = first ?? warnings[0];
  if (shown) bench.goTo(shown.place);
  return shown;
}

/** Returns null for a set with mistakes. @param {Workbench} bench @returns {Promise<Uploaded | null>} */
export const upload = ({ state, set, checker }) =>
  withPassphrase(async (passphrase) => {
    if (!checker.hasChecked(set)) await checker.check(set);
    if (checker.hasChecked(set) && checker.mistakesOf(set).length) return null;
    const id = await uploadSet(JSON.stringify(set), passphrase);
    return { set: id, name: set.name ?? {}, draft: state };
  });

/** Says why the set cannot be used yet. @param {Workbench} bench @param {OfferedSet[]} lenders @param {() => void} retry */
export function refuse(bench, lenders, retry) {
  const { mistakes } = bench;
  if (lenders.length > 0 && mistakes.length > 0 && mistakes.every(isFillable)) {
    const next = mistakes.find(({ place }) => sectionOf(place) === bench.section) ?? mistakes[0];
    return offerToFill(bench, lenders, { filled: retry, declined: () => bench.goTo(next.place) });
  }
  const first = showFirstMistake(bench);
  toast(sentences(say("finish.first"), first && placedMistakeText(first)));
}

/** The home page has the rest: a name, a friend or the computer. @param {Uploaded} uploaded */
export function play(uploaded) {
  chooseSet(uploaded);
  navigate(HOME);
}

/** The next game here has what the friend was sent. @param {Uploaded} uploaded */
export function share(uploaded) {
  chooseSet(uploaded);
  const words = { title: say("share.title"), text: say("share.text"), note: say("share.expiry") };
  openLinkDialog({ screen: "set", id: uploaded.set }, words);
}

/**
 * A draft that is not a set yet, or that the server cannot be asked about, is saved as it is.
 * @param {Workbench} bench @returns {Promise<TextFile>}
 */
export async function fileOf({ state, set }) {
  const toml = (await convertSet(JSON.stringify(set)).catch(() => null))?.toml;
  const stem =
    localName(set.name ?? {})
      ?.match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "card-set";
  const onSaved = () => {
    noteDownload(state);
    if (!toml) toast(say("download.draft"));
  };
  return { name: `${stem}.${toml ? "toml" : "json"}`, text: toml ?? JSON.stringify(set, null, 2), onSaved };
}
