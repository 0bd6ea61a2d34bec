// An action as it happens: goods fly from where they were won to their owner's stock, and a card makes a sound.
import { icon } from "../lib/art.js";
import { render } from "../lib/dom.js";
import { termsOf } from "../pieces/effects.js";
import { cardOf } from "../pieces/names.js";
import { contents } from "../pieces/tokens.js";
import { playSound } from "./sound.js";

/** @import { Bundle, CardSet, Event, Resource } from "../../protocol" */

const MOST_OF_A_KIND = 5;
const FLIGHT = { duration: 650, easing: "cubic-bezier(.5, 0, .3, 1)", fill: /** @type {const} */ ("both") };
const STAGGER_MS = 70;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Whether to do without all that only decorates, sounds included. */
export const isStill = () => stillness.matches || document.hidden;

/** Call before the table is redrawn, while a card that is leaving is still there. @param {Event[]} events @param {CardSet} set */
export function animate(events, set) {
  if (isStill()) return;
  if (events.some(({ type }) => type === "placed")) playSound("placement");
  if (events.some(({ type }) => type === "completed")) playSound("order");
  let launched = 0;
  for (const event of events) {
    if (!("seat" in event)) continue;
    const spot = "area" in event ? event.area : "card" in event ? event.card : "chinatown";
    const from = document.querySelector(`[data-spot="${CSS.escape(spot)}"]`);
    for (const [kind, count] of contents(gainOf(event, set))) {
      const to = document.querySelector(`[data-stock="${event.seat} ${kind}"] .icon`);
      for (let nth = 0; from && to && nth < Math.min(count, MOST_OF_A_KIND); nth++) fly(kind, from, to, launched++);
    }
  }
}

/** @param {Event} event @param {CardSet} set @returns {Bundle} */
function gainOf(event, set) {
  if (event.type === "completed") return cardOf(set.orders, event.card).gain;
  if (event.type === "took_church_card") return cardOf(set.church_cards, event.card).gain;
  if (event.type === "traded") return set.areas.chinatown.rates[event.rate].gain;
  if (event.type === "used_technology") return termsOf(cardOf(set.technologies, event.card), event.option).gain ?? {};
  return ("gain" in event && event.gain) || {};
}

/** @param {Resource} kind @param {Element} from @param {Element} to @param {number} place in the queue */
function fly(kind, from, to, place) {
  const token = Object.assign(document.createElement("div"), { className: "flying" });
  render(token, icon(kind));
  document.body.append(token);
  const path = [
    { translate: centre(from), scale: 0.5, opacity: 0 },
    { translate: centre(from), scale: 1.5, opacity: 1, offset: 0.2 },
    { translate: centre(to), scale: 0.9, opacity: 1 },
  ];
  token.animate(path, { ...FLIGHT, delay: place * STAGGER_MS }).onfinish = () => token.remove();
}

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return `${x + width / 2}px ${y + height / 2}px`;
}
