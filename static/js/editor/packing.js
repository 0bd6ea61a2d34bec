// Stores many versions of a set in little more room than one, by writing each distinct part once.

/** @param {any} value a list or a table @param {(member: any) => unknown} change */
const mapMembers = (value, change) =>
  Array.isArray(value)
    ? value.map(change)
    : Object.fromEntries(Object.entries(value).map(([key, member]) => [key, change(member)]));

/** A list of parts, with the whole last. Within a part, `[n]` stands for the nth. @param {object} whole */
export function pack(whole) {
  /** @type {unknown[]} */
  const parts = [];
  /** By a part's text, and to save writing that again, by the object itself. @type {Map<unknown, number>} */
  const indexes = new Map();
  /** @param {unknown} value @returns {unknown} */
  function refer(value) {
    if (typeof value !== "object" || value === null) return value;
    if (!indexes.has(value)) {
      const part = mapMembers(value, refer);
      const text = JSON.stringify(part);
      const index = indexes.get(text) ?? parts.push(part) - 1;
      indexes.set(text, index).set(value, index);
    }
    return [indexes.get(value)];
  }
  refer(whole);
  return parts;
}

/** @param {unknown[]} parts @returns {any} */
export function unpack(parts) {
  /** @type {unknown[]} */
  const built = [];
  for (const part of parts)
    built.push(mapMembers(part, (member) => (Array.isArray(member) ? built[member[0]] : member)));
  return built.at(-1);
}
