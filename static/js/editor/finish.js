// What a set is for: playing with it, sharing it and keeping it as a file.
import { withPassphrase } from "../home/passphrase.js";
import { h } from "../lib/dom.js";
import { navigate } from "../lib/navigation.js";
import { openDialog, toast } from "../lib/screen.js";
import { explain } from "../net/api.js";
import { localName } from "../pieces/names.js";
import { convertSet, setLink, uploadSet } from "../sets/api.js";
import { chooseSet } from "../sets/chooser.js";
import { linkPanel } from "../share/link-panel.js";
import { say } from "./words.js";

/** @import { Workbench } from "./workbench.js" */

/** @param {Workbench} bench */
export function showFirstMistake(bench) {
  const { mistakes } = bench;
  const first = mistakes.find((mistake) => bench.isShown(mistake)) ?? mistakes[0];
  bench.isStrict = true;
  if (first) bench.goTo(first.place);
}

/** Its id on the server, or nothing after saying why not. @param {Workbench} bench */
async function upload(bench) {
  const { set, checker } = bench;
  if (!checker.hasChecked(set)) await checker.check(set);
  if (checker.hasChecked(set) && checker.mistakesOf(set).length) {
    showFirstMistake(bench);
    return toast(say("finish.first"));
  }
  return withPassphrase((passphrase) => uploadSet(JSON.stringify(set), passphrase)).catch((error) =>
    toast(explain(error)),
  );
}

/** The home page has the rest: a name, a friend or the computer. @param {Workbench} bench */
export async function play(bench) {
  const { name = {} } = bench.set;
  const set = await upload(bench);
  if (!set) return;
  chooseSet({ set, name });
  navigate("./");
}

/** @param {Workbench} bench */
export async function share(bench) {
  const set = await upload(bench);
  if (!set) return;
  openDialog(() => ({
    title: say("share.title"),
    body: [h("p", say("share.text")), linkPanel(setLink(set), say("share.title")), h("p.fine", say("share.expiry"))],
  }));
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
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
