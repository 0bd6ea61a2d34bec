// The address is the page's state. This module keeps it in step with the browser's history, which no other touches.
//
// Each move to another address is a visit, with an entry in the history. A layer over it (a dialog, a phone's tab) adds
// an entry to the same visit, so that Back closes it. Closing one by hand leaves its entry behind, since removing it is
// asynchronous and would race with the next move: the next layer reuses it, and Back and Forward pass over it.
import { readAddress, writeAddress } from "./address.js";
import { deadline, listen, sleep, Timer } from "./events.js";

/** @import { Address } from "./address.js" */
/**
 * What the history keeps of a visit beside its address. It outlives a reload, even where storage is blocked.
 * @typedef {object} Entry
 * @property {number} visit
 * @property {number} layer
 * @property {string} [cameFrom] the address of the visit before, if this page led from there to here
 * @property {number} [scrolled] how far its view was read
 * @property {string[]} [reloads] the reasons for which it has reloaded itself
 */

/** Safari refuses more than 100 writes to the history in 30 s, and Chrome ignores more than 200 in 10 s. */
const SAVE_EVERY_MS = 400;
const PROBE_MS = { timeout: 5000, pause: 3000 };
const ROOT = new URL(document.baseURI).pathname;

/** @type {Address} */
let current;
/** @type {Entry} */
let entry;
/** What closes each open layer, the lowest first. @type {(() => void)[]} */
let layers = [];
let moves = 0;
let isGoingBack = false;
/** What going back is to show, since the entry before may have been rewritten. @type {Address | null} */
let returningTo = null;
let isUnsaved = false;
let openScreen = () => {};
const savePause = new Timer();

export const currentAddress = () => current;

/** Reads the first address. @param {() => void} open called whenever a later one needs a new screen */
export function startRouter(open) {
  openScreen = open;
  current = readLocation();
  save();
  listen(window, "popstate", onPopState);
}

/** Moves to an address, from which Back returns here. @param {Address} address */
export function navigate(address) {
  if (writeAddress(address) === writeAddress(current)) return;
  if (isUnsaved) save();
  history.pushState(null, "");
  entry = { ...newEntry(), cameFrom: writeAddress(withoutSecrets(current)) };
  arrive(address);
}

/** Changes the address within its screen, and adds nothing to the history. @param {Address} address */
export function replaceAddress(address) {
  // A screen that has been left can be pressed until the next one is shown.
  if (!isSameScreen(address, current)) return;
  current = address;
  saveSoon();
}

export const canGoBack = () => entry.cameFrom !== undefined;

/** Where this page led here from, if it did. */
export const previousAddress = () => (entry.cameFrom ? readAddress(ROOT + entry.cameFrom, ROOT) : undefined);

export function goBack() {
  if (isGoingBack) return;
  isGoingBack = true;
  if (isUnsaved) save();
  // One entry at a time, which brings those of this visit up to date for Forward.
  closeLayers(0);
  history.back();
}

/** Closes a view, for the one under it. @param {Address} address */
export function returnTo(address) {
  if (entry.cameFrom !== writeAddress(address)) return arrive(address);
  returningTo = address;
  goBack();
}

/** Opens the screen afresh, without the secrets that it has dealt with. */
export const reopen = () => arrive(withoutSecrets(current), true);

export const dropSecrets = () => replaceAddress(withoutSecrets(current));

/** Returns a function that says whether the player has stayed here since. */
export function watchForLeaving() {
  const then = moves;
  return () => moves === then;
}

export const savedScroll = () => entry.scrolled ?? 0;

/** @param {number} top */
export function saveScroll(top) {
  entry.scrolled = top;
  saveSoon();
}

/** Returns the function to call when the layer is closed in another way. @param {() => void} close */
export function closeOnBack(close) {
  const layer = () => close();
  layers.push(layer);
  if (entry.layer < layers.length) {
    history.pushState(history.state, "");
    entry.layer++;
    save();
  }
  return () => {
    layers = layers.filter((other) => other !== layer);
  };
}

/** Reloads and returns true, unless that would put the browser's error page in place of ours. */
export async function reload() {
  const isHere = watchForLeaving();
  const probe = fetch(ROOT, { method: "HEAD", signal: deadline(PROBE_MS.timeout) });
  const canReload = (await probe.catch(() => null))?.ok && isHere();
  if (!canReload) return false;
  save();
  location.reload();
  return true;
}

/** @param {AbortSignal} signal */
export async function reloadWhenOnline(signal) {
  while (!signal.aborted && !(await reload())) await sleep(PROBE_MS.pause);
}

/** For trouble that a reload may not cure, so that it cannot go on for ever. @param {string} reason @param {AbortSignal} signal */
export function reloadOnce(reason, signal) {
  if (entry.reloads?.includes(reason)) return;
  entry.reloads = [...(entry.reloads ?? []), reason];
  reloadWhenOnline(signal);
}

/** @returns {Entry} */
const newEntry = () => ({ visit: Math.random(), layer: 0 });

/** @param {Address} address @returns {Address} */
const withoutSecrets = (address) => ({ ...address, player: undefined, token: undefined });

/** @param {Address} a @param {Address} b */
const isSameScreen = (a, b) => a.screen === b.screen && a.id === b.id;

function readLocation() {
  entry = history.state?.entry ?? newEntry();
  const address = readAddress(location.pathname + location.search + location.hash, ROOT);
  return address.player || address.token ? address : { ...address, ...history.state?.secrets };
}

function onPopState() {
  /** @type {Entry | undefined} */
  const reached = history.state?.entry;
  if (reached?.visit !== entry.visit) {
    const address = readLocation();
    return arrive(returningTo ?? address);
  }
  const direction = Math.sign(reached.layer - entry.layer);
  entry.layer = reached.layer;
  // The address may have changed while a higher entry of this visit was the current one.
  save();
  if (layers.length > entry.layer) closeLayers(entry.layer);
  else if (direction) history.go(direction);
}

/** A screen follows a change of view by itself, and hears of it as `navigated`. @param {Address} address */
function arrive(address, isAfresh = false) {
  // A screen acts on these once, as it opens.
  const isOneOff = [current, address].some(({ player, token, from }) => player || token || from);
  const needsScreen = isAfresh || isOneOff || !isSameScreen(address, current);
  current = address;
  moves++;
  [isGoingBack, returningTo] = [false, null];
  save();
  closeLayers(0);
  if (needsScreen) openScreen();
  else dispatchEvent(new Event("navigated"));
}

/** @param {number} kept */
function closeLayers(kept) {
  for (const close of layers.splice(kept).reverse()) close();
}

/** Secrets could be copied from the address bar, so they wait in the entry until their screen has dealt with them. */
function save() {
  const { player, token } = current;
  const state = { ...history.state, entry, secrets: { player, token } };
  history.replaceState(state, "", ROOT + writeAddress(withoutSecrets(current)));
  isUnsaved = false;
}

function saveSoon() {
  isUnsaved = true;
  if (savePause.isRunning) return;
  save();
  savePause.start(SAVE_EVERY_MS, () => isUnsaved && saveSoon());
}
