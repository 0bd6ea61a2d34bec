// How long the table rests before each of the computer's actions, so that they can be followed.
import { recall, remember } from "../lib/storage.js";

/** @import { Event } from "../../protocol" */
/** @import { Speed } from "../table/model.js" */

const PAUSE_MS = { steady: 1000, brisk: 350, instant: 0 };

export const SPEEDS = /** @type {Speed[]} */ (Object.keys(PAUSE_MS));

/** @returns {Speed} */
export const speed = () => SPEEDS.find((name) => name === recall("speed", /** @type {string} */ (""))) ?? "steady";

/** @param {Speed} next */
export const setSpeed = (next) => remember("speed", next);

/** Handing over shows nothing new, and takes half as long. @param {Event[]} events */
export const pauseBefore = ([first]) =>
  PAUSE_MS[speed()] / (first?.type === "ended_turn" || first?.type === "passed" ? 2 : 1);
