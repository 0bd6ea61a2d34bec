// Whether the draft is safe anywhere but here. A browser may refuse to store it, and Safari clears it after a week away.
import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { fingerprint, lastUpload } from "../sets/own.js";
import { ago } from "../text/time.js";
import { say } from "./words.js";

/** @import { Draft, State } from "./draft.js" */
/** @typedef {{ begun: number, at: number, draft: number }} Download `draft` is its fingerprint. */

/** Undo can bring an earlier draft back. */
const MOST_DRAFTS = 4;

const downloads = () => recall("draftDownloads", /** @type {Download[]} */ ([]));

/** @param {State} state */
export function noteDownload({ set, begun }) {
  const others = downloads().filter((download) => download.begun !== begun);
  remember("draftDownloads", [{ begun, at: Date.now(), draft: fingerprint(set) }, ...others].slice(0, MOST_DRAFTS));
}

/** The later of its last download and its last upload. @param {State} state */
function backupOf(state) {
  const [file, upload] = [downloads().find(({ begun }) => begun === state.begun), lastUpload(state)];
  const last = (upload?.at ?? 0) > (file?.at ?? 0) ? upload : file;
  if (!last?.at) return undefined;
  return { isFile: last === file, at: last.at, isCurrent: last.draft === fingerprint(state.set) };
}

/** Whether closing the tab would lose typing. @param {Draft} draft */
export const isAtRisk = ({ state, isKept }) => state !== null && !isKept && !backupOf(state)?.isCurrent;

/** @param {State} state */
export function backupNote(state) {
  const backup = backupOf(state);
  if (!backup) return h("p.backup.fine", say("backup.never"));
  const last = say(backup.isFile ? "backup.file" : "backup.server", { ago: ago(Date.now() - backup.at) });
  return h("p.backup.fine", backup.isCurrent ? last : say("backup.changed", { last }));
}
