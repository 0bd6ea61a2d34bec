// All chance in a test follows from one seed: the run's, and the test's title.
import { createHash } from "node:crypto";

export const RUN_SEED = process.env.SEED || "yokohama";

let seed = RUN_SEED;
/** How often each list has been picked from. */
const draws = new Map();

/** Begins a test's chance afresh. Returns its seed. */
export function reseed(title) {
  draws.clear();
  seed = `${RUN_SEED}: ${title}`;
  return seed;
}

/** A whole number that depends on the seed and on `labels` alone. */
export const roll = (...labels) =>
  createHash("sha256")
    .update(JSON.stringify([seed, ...labels]))
    .digest()
    .readUInt32BE();

/** Each list has a sequence of its own, so it does not matter in which order two players come to choose. */
export function pick(items) {
  const list = JSON.stringify(items);
  draws.set(list, (draws.get(list) ?? 0) + 1);
  return items[roll(list, draws.get(list)) % items.length];
}
