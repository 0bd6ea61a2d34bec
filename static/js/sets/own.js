// The sets that were uploaded or opened in this browser, and how the editor's draft stands to them.
import { recall, remember } from "../lib/storage.js";

/** @import { Name, OfferedSet } from "../../protocol" */
/**
 * Release 2 stored none of the optional keys.
 * @typedef {object} Origin
 * @property {number} [at] when it was last uploaded, or first opened by its link
 * @property {number} [version] among this browser's uploads of its name
 * @property {number} [draft] the fingerprint of the draft that was uploaded
 * @property {number} [begun] when that draft was begun, which tells it from the next
 */
/** @typedef {OfferedSet & Origin} OwnSet */
/** @typedef {{ set: { name?: Name }, begun: number }} Draft */

const MOST_KEPT = 6;
/** Of one name: the latest, and the one before to go back to. */
const MOST_VERSIONS = 2;

/** The latest first. */
export const ownSets = () => recall("sets", /** @type {OwnSet[]} */ ([]));

/** In any language, so that naming a set in a second one does not make it another. @param {Name} a @param {Name} b */
export function isSameName(a, b) {
  const [first, second] = [a, b].map(({ en, ja }) => [en, ja].flatMap((text) => text?.trim() || []));
  return first.length + second.length === 0 || first.some((text) => second.includes(text));
}

/** @param {OfferedSet & { draft?: Draft }} choice with the draft, if it was uploaded from here */
export function keepSet({ set, name, draft }) {
  const sets = ownSets();
  const known = sets.find((own) => own.set === set);
  // Opening an old link does not make it the latest.
  if (known && !draft) return;
  const others = sets.filter((own) => own !== known);
  const namesakes = others.filter((own) => isSameName(own.name, name));
  const version = known?.version ?? Math.max(0, ...namesakes.map((own) => own.version ?? 0)) + 1;
  const upload = draft ? { version, draft: fingerprint(draft.set), begun: draft.begun } : {};
  const outdated = namesakes.slice(MOST_VERSIONS - 1);
  const kept = others.filter((own) => !outdated.includes(own));
  remember("sets", [{ set, name, at: Date.now(), ...upload }, ...kept].slice(0, MOST_KEPT));
}

/** The latest set of this one's name, if that is another. @param {OfferedSet} played */
export function laterVersion({ set, name }) {
  const versions = ownSets().filter((own) => isSameName(own.name, name));
  const place = versions.findIndex((own) => own.set === set);
  // Of a set that is not among them, a link may well be to an earlier version.
  return place > 0 || (place < 0 && versions[0]?.version) ? versions[0] : undefined;
}

/** This draft's latest upload, as it stands or as it once was. @param {Draft} draft */
export const lastUpload = ({ set, begun }) =>
  ownSets().find((own) => own.version && (own.begun === begun || own.draft === fingerprint(set)));

/** The editor's draft, unless its latest upload is as it stands. */
export function unsentDraft() {
  const set = recall("draft", /** @type {Draft["set"] | null} */ (null));
  const notes = recall("draftNotes", /** @type {{ begun: number } | null} */ (null));
  // A draft gets its notes when it is changed. Release 2 kept none, nor any record of what it uploaded.
  const draft = set && { set, begun: notes?.begun ?? 0, isFromRelease2: !notes };
  return draft && lastUpload(draft)?.draft !== fingerprint(draft.set) ? draft : null;
}

/** The editor asks at every key. @type {WeakMap<object, number>} */
const fingerprints = new WeakMap();

/** A checksum of what was typed, in whatever order, and without the fields that were left blank. @param {object} set */
export function fingerprint(set) {
  let sum = fingerprints.get(set);
  if (sum !== undefined) return sum;
  sum = 0;
  for (const character of typed(set)) sum = (Math.imul(sum, 65_599) + (character.codePointAt(0) ?? 0)) | 0;
  fingerprints.set(set, sum);
  return sum;
}

/** @param {unknown} value @returns {string} */
function typed(value) {
  if (typeof value !== "object") return String(value ?? "");
  const members = Object.entries(value ?? {}).map(([key, member]) => [key, typed(member)]);
  return members
    .flatMap(([key, text]) => (text ? `${key}(${text})` : []))
    .sort()
    .join();
}
