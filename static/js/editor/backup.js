// Whether the draft is safe anywhere but here. A browser may refuse to store it, and Safari clears it after a week away.
import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { ago } from "../text/time.js";
import { canonical } from "./paths.js";
import { say } from "./words.js";

/** @import { Draft, State } from "./draft.js" */
/** @import { Loose } from "./shape.js" */
/** @typedef {{ begun: number, how: "file" | "server", at: number, print: number }} Backup */

/** Undo can bring an earlier draft back. */
const MOST_DRAFTS = 4;

const backups = () => recall("draftSaved", /** @type {Backup[]} */ ([]));

/** @type {WeakMap<Loose, number>} */
const prints = new WeakMap();

/** FNV-1a: enough to tell a changed set. @param {Loose} set */
function printOf(set) {
  let print = prints.get(set);
  if (print !== undefined) return print;
  print = 0x811c9dc5;
  for (const letter of canonical(set)) print = Math.imul(print ^ (letter.codePointAt(0) ?? 0), 0x01000193);
  prints.set(set, print);
  return print;
}

/** @param {State} state @param {Backup["how"]} how */
export function noteBackup({ set, begun }, how) {
  const others = backups().filter((backup) => backup.begun !== begun);
  remember("draftSaved", [{ begun, how, at: Date.now(), print: printOf(set) }, ...others].slice(0, MOST_DRAFTS));
}

/** @param {State} state */
function backupOf({ set, begun }) {
  const backup = backups().find((backup) => backup.begun === begun);
  return backup && { ...backup, isCurrent: backup.print === printOf(set) };
}

/** Whether closing the tab would lose typing. @param {Draft} draft */
export const isAtRisk = ({ state, isKept }) => state !== null && !isKept && !backupOf(state)?.isCurrent;

/** @param {State} state */
export function backupNote(state) {
  const backup = backupOf(state);
  if (!backup) return h("p.backup.fine", say("backup.never"));
  const last = say(`backup.${backup.how}`, { ago: ago(Date.now() - backup.at) });
  return h("p.backup.fine", backup.isCurrent ? last : say("backup.changed", { last }));
}
