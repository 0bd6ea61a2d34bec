// The player key, which owns this browser's seats. It is kept in storage, and in an HttpOnly cookie for when that is
// blocked or wiped. It is read afresh for each request, since another tab may have changed it.
import { codeOf, ignoring } from "../lib/errors.js";
import { recall, remember } from "../lib/storage.js";
import { forgetCookie, keyCookie, mergeKeys, randomId, revokeKey } from "./api.js";

const storedKey = () => recall("player", "");

/** Keys that this browser had before it opened a private link. Each keeps its seats, should that link be revoked elsewhere. */
export const formerKeys = () => recall("former-players", /** @type {string[]} */ ([]));

/** Each page renews the cookie once. @type {{ key: string, done: Promise<unknown> } | null} */
let renewal = null;

/** @param {string} key */
function renewCookie(key) {
  if (renewal?.key !== key) {
    const done = keyCookie(key).catch((error) => {
      renewal = null;
      throw error;
    });
    renewal = { key, done };
  }
  return renewal.done;
}

/** When this page last looked, neither storage nor the cookie had a key. */
let hadNoKey = false;

/** This browser's key, or "" if it has never needed one. */
export async function knownKey() {
  if (!storedKey()) {
    const found = await keyCookie().catch(ignoring("key_revoked", "bad_key"));
    if (found && !storedKey()) remember("player", found.player);
  }
  const key = storedKey();
  hadNoKey = !key;
  // The request that follows meets the same trouble, and reports it.
  if (key) renewCookie(key).catch(() => {});
  return key;
}

/**
 * Makes a request with this browser's key. A browser that has none has no games either, and gets null.
 * @template T @param {(key: string) => Promise<T>} ask @returns {Promise<T | null>}
 */
export async function ifPlayer(ask) {
  const key = await knownKey();
  if (!key) return null;
  try {
    return await ask(key);
  } catch (error) {
    if (codeOf(error) !== "key_revoked") throw error;
    await replaceRevoked(key);
    return ifPlayer(ask);
  }
}

/**
 * The same for a request that gives the key something: a key is made if need be, and is safely kept first.
 * @template T @param {(key: string) => Promise<T>} ask
 */
export async function asPlayer(ask) {
  if (storeFirstKey()) return /** @type {T} */ (await ifPlayer(ask));
  if (!(await knownKey()) && !storedKey()) remember("player", randomId());
  return /** @type {T} */ (await ifPlayer((key) => renewCookie(key).then(() => ask(key))));
}

/**
 * Makes a key without waiting for the cookie, which saves a newcomer two round trips. That is safe only where storage
 * works: it keeps the key, and would have one that another tab had made meanwhile.
 */
function storeFirstKey() {
  if (!hadNoKey || storedKey()) return false;
  const isKept = remember("player", randomId());
  if (!isKept) remember("player", null);
  return isKept;
}

/** @param {string} key */
async function replaceRevoked(key) {
  // If this browser revoked the key and lost the answer, asking again succeeds.
  const replacement = recall("next-player", "");
  const isOurs = replacement && (await revokeKey(key, replacement).then(() => true, ignoring("key_revoked")));
  if (storedKey() !== key) return;
  const former = formerKeys();
  remember("player", isOurs ? replacement : (former.pop() ?? randomId()));
  remember("former-players", former);
  remember("next-player", null);
  remember("revoked", !isOurs);
}

/** Whether this browser has lost its games because their link was revoked elsewhere. */
export const wasRevoked = () => recall("revoked", false);
export const forgetRevocation = () => remember("revoked", null);

/** Takes the key of a private link for this browser's own, and brings this browser's games to it. @param {string} key */
export async function takeKey(key) {
  const mine = await knownKey();
  if (mine && mine !== key) {
    await mergeKeys(key, mine);
    remember("former-players", [...formerKeys().filter((former) => former !== key && former !== mine), mine]);
  }
  remember("player", key);
  forgetRevocation();
  await renewCookie(key);
}

/** Moves this browser's games to a new key, and shuts out whoever has any key that it had before. */
export async function replaceKey() {
  const replacement = await asPlayer(async (old) => {
    // Stored before asking, so that a lost answer loses nothing.
    const next = recall("next-player", "") || randomId();
    remember("next-player", next);
    await revokeKey(old, next);
    return next;
  });
  remember("player", replacement);
  remember("next-player", null);
  await renewCookie(replacement);
  for (const former of formerKeys()) await revokeKey(former, replacement, true).catch(ignoring("key_revoked"));
  remember("former-players", null);
}

/** Leaves this browser with no key, or with only this former one. @param {string} [kept] */
export async function forgetKeys(kept) {
  await (kept ? keyCookie(kept) : forgetCookie());
  renewal = null;
  remember("player", kept ?? null);
  remember("former-players", kept ? formerKeys().filter((former) => former !== kept) : null);
  remember("next-player", null);
  forgetRevocation();
}
