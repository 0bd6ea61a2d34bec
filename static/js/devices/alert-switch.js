// Turning alerts on and off, and saying what stands in their way.
import { icon } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { Pending } from "../lib/pending.js";
import { openDialog, toast } from "../lib/screen.js";
import { recall, remember } from "../lib/storage.js";
import { alertObstacle, areAlertsOn, subscribe, unsubscribe } from "../net/push.js";
import { t } from "../text/language.js";
import { openDevices } from "./devices.js";

export class AlertSwitch {
  #pending = new Pending();

  /** Alerts are offered until they have been switched on or off, or found impossible. */
  get isOffered() {
    return !areAlertsOn() && !recall("alerts-offered", false);
  }

  /** For a button that works the switch. */
  get props() {
    return { type: "button", ...this.#pending.button("alerts", toggle, explainObstacle) };
  }

  /** @param {string} selector @param {string} label */
  offer(selector, label) {
    return this.isOffered && h(`button${selector}`, { key: "alerts", ...this.props }, icon("bell"), label);
  }
}

const declineAlerts = () => remember("alerts-offered", true);

const toggle = () => (areAlertsOn() ? turnOff() : turnOn());

/** Returns what stands in the way, if anything does. */
async function turnOn() {
  // Asked before anything is awaited, while the press still counts as a gesture.
  const permission = alertObstacle() ? "denied" : await Notification.requestPermission();
  const obstacle = alertObstacle();
  if (obstacle || permission !== "granted") return obstacle;
  const isPushed = await subscribe();
  remember("notify", true);
  toast(t(isPushed ? "alerts.on" : "alerts.onlyOpen"));
  return null;
}

async function turnOff() {
  remember("notify", false);
  declineAlerts();
  await unsubscribe();
  return null;
}

/** @param {ReturnType<typeof alertObstacle>} obstacle */
function explainObstacle(obstacle) {
  if (!obstacle) return;
  declineAlerts();
  const homeScreenSteps = () => [
    h(
      "ol.steps",
      h("li", t("alerts.install.copy")),
      h("li", t("alerts.install.add")),
      h("li", t("alerts.install.paste")),
    ),
    h("button.button.primary", { onclick: () => openDevices() }, icon("device"), t("devices.show")),
  ];
  openDialog(() => ({
    title: t("alerts.title"),
    body: [h("p", t(`alerts.${obstacle}`)), obstacle === "install" && homeScreenSteps()],
  }));
}
