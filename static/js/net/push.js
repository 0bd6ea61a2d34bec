// This browser's subscription to Web Push, by which alerts arrive when every page is closed.
import { ignoring } from "../lib/errors.js";
import { listen } from "../lib/events.js";
import { toast } from "../lib/screen.js";
import { recall, remember } from "../lib/storage.js";
import { language, t } from "../text/language.js";
import { addSubscription, fetchPushKey, removeSubscription } from "./api.js";
import { asPlayer, ifPlayer } from "./player.js";

/** Why this page can show no notification, or null if it can. */
export function alertObstacle() {
  if (!isSecureContext) return "insecure";
  // Only Apple's browsers have `standalone`, and on a touch screen they notify only from the Home Screen.
  if (Reflect.get(navigator, "standalone") === false && navigator.maxTouchPoints > 0) return "install";
  if (!("Notification" in window && "serviceWorker" in navigator)) return "unsupported";
  return Notification.permission === "denied" ? "denied" : null;
}

export const areAlertsOn = () => !alertObstacle() && Notification.permission === "granted" && recall("notify", false);

/** Whether alerts come with the page closed too. */
export const isSubscribed = () => areAlertsOn() && recall("subscribed", false);

export async function serviceWorker() {
  await navigator.serviceWorker.register("sw.js");
  return navigator.serviceWorker.ready;
}

/** Subscribes, or brings the subscription up to date with the key and the language. False if there is no push here. */
export async function subscribe() {
  const [server, { pushManager }] = await Promise.all([
    fetchPushKey().catch(ignoring("push_disabled")),
    serviceWorker(),
  ]);
  const isTaken =
    server && pushManager && (await register(pushManager, server.key).catch(ignoring("bad_subscription")));
  remember("subscribed", Boolean(isTaken));
  return Boolean(isTaken);
}

/** @param {PushManager} manager @param {string} key the server's, in base64url */
async function register(manager, key) {
  /** @param {PushSubscription} subscription @param {boolean} [renew] */
  const add = (subscription, renew) =>
    asPlayer((player) => addSubscription({ player, subscription: subscription.toJSON(), language: language(), renew }));
  const bytes = Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  const old = await manager.getSubscription();
  // A server on a new database has a new key.
  const oldKey = new Uint8Array(old?.options.applicationServerKey ?? []);
  // The server drops a subscription that the push service calls dead, and a browser may never hear of that.
  if (old && oldKey.join() === bytes.join() && (await add(old, true))?.renewed !== false) return true;
  await old?.unsubscribe();
  // Some browsers have the interface and no service behind it.
  const fresh = await manager.subscribe({ userVisibleOnly: true, applicationServerKey: bytes }).catch(() => null);
  if (fresh) await add(fresh);
  return Boolean(fresh);
}

/** Leaves nothing of my games on show, either. */
export async function unsubscribe() {
  remember("subscribed", false);
  setBadge(0);
  for (const shown of await shownNotifications()) shown.close();
  const subscription = await (await navigator.serviceWorker?.getRegistration())?.pushManager?.getSubscription();
  if (!subscription) return;
  await subscription.unsubscribe();
  await ifPlayer((player) => removeSubscription(player, subscription.endpoint));
}

/**
 * Browsers drop subscriptions, and keys and languages change. What fails here is tried again at the next visit.
 * @param {AbortSignal} [signal] until which a change of language renews it again
 */
export function renewSubscription(signal) {
  if (areAlertsOn()) renew().catch(() => {});
  if (signal) listen(window, "translated", () => renewSubscription(), signal);
}

/** Some browsers subscribe only at a press. Alerts that have stopped coming are therefore off, and offered again. */
async function renew() {
  const wasSubscribed = isSubscribed();
  if ((await subscribe()) || !wasSubscribed) return;
  remember("notify", false);
  remember("alerts-offered", false);
  toast(t("alerts.stopped"));
}

/** @returns {Promise<Notification[]>} */
export async function shownNotifications() {
  try {
    return (await (await navigator.serviceWorker.getRegistration())?.getNotifications()) ?? [];
  } catch {
    // A browser that will not list them shows none.
    return [];
  }
}

/** On the icon of an installed page. @param {number} count */
export function setBadge(count) {
  navigator.setAppBadge?.(count).catch(() => {});
}
