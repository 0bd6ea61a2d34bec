// What a set is for: playing with it, sharing it and keeping it as a file.
import { HOME } from "../lib/address.js";
import { sleep } from "../lib/events.js";
import { navigate } from "../lib/router.js";
import { toast } from "../lib/screen.js";
import { withPassphrase } from "../net/passphrase.js";
import { localName } from "../pieces/names.js";
import { convertSet, uploadSet } from "../sets/api.js";
import { chooseSet } from "../sets/chooser.js";
import { openLinkDialog } from "../share/link-panel.js";
import { say } from "./words.js";

/** @import { OfferedSet } from "../../protocol" */
/** @import { Workbench } from "./workbench.js" */

/** @param {Workbench} bench */
export function showFirstMistake(bench) {
  const { mistakes } = bench;
  const first = mistakes.find((mistake) => bench.isShown(mistake)) ?? mistakes[0];
  bench.isStrict = true;
  if (first) bench.goTo(first.place);
}

/** Returns null for a set with mistakes. @param {Workbench} bench @returns {Promise<OfferedSet | null>} */
export const upload = ({ set, checker }) =>
  withPassphrase(async (passphrase) => {
    if (!checker.hasChecked(set)) await checker.check(set);
    if (checker.hasChecked(set) && checker.mistakesOf(set).length) return null;
    return { set: await uploadSet(JSON.stringify(set), passphrase), name: set.name ?? {} };
  });

/** @param {Workbench} bench */
export function refuse(bench) {
  showFirstMistake(bench);
  toast(say("finish.first"));
}

/** The home page has the rest: a name, a friend or the computer. @param {OfferedSet} uploaded */
export function play(uploaded) {
  chooseSet(uploaded);
  navigate(HOME);
}

/** @param {OfferedSet} uploaded */
export function share({ set }) {
  const words = { title: say("share.title"), text: say("share.text"), note: say("share.expiry") };
  openLinkDialog({ screen: "set", id: set }, words);
}

/** A draft that is not a set yet, or that the server cannot be asked about, is saved as it is. @param {Workbench} bench */
export async function download({ set }) {
  const toml = (await convertSet(JSON.stringify(set)).catch(() => null))?.toml;
  const stem =
    localName(set.name ?? {})
      ?.match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "card-set";
  if (toml) return save(`${stem}.toml`, toml);
  save(`${stem}.json`, JSON.stringify(set, null, 2));
  toast(say("download.draft"));
}

/** @param {string} name @param {string} text */
function save(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Safari reads it after the click has returned.
  sleep(60_000).then(() => URL.revokeObjectURL(href));
}
