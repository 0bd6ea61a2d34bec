// Places in a set, and changes that leave the old set whole, so that it can be gone back to.

/** @typedef {(string | number)[]} Path */

/** @param {any} root @param {Path} path @returns {any} */
export const valueAt = (root, path) => path.reduce((value, key) => value?.[key], root);

/** `toSpliced`, which iOS 15 lacks. @template T @param {T[]} list @param {number} start @param {number} count @param {...T} added */
export const spliced = (list, start, count, ...added) => [
  ...list.slice(0, start),
  ...added,
  ...list.slice(start + count),
];

/** `undefined` takes a member, or a list's entry, out. @param {any} root @param {Path} path @param {unknown} value @returns {any} */
export function withValue(root, [key, ...rest], value) {
  if (key === undefined) return value;
  const inner = withValue(root?.[key], rest, value);
  if (typeof key === "number") return spliced(root ?? [], key, 1, ...(inner === undefined ? [] : [inner]));
  const { [key]: _, ...others } = root ?? {};
  return inner === undefined ? others : { ...root, [key]: inner };
}

/** As the server writes it: `orders[11].pay`. @param {Path} path */
export const pathText = (path) =>
  path.map((key, index) => (typeof key === "number" ? `[${key}]` : index ? `.${key}` : key)).join("");

/** @param {string} text @returns {Path} */
export const pathOf = (text) =>
  [...text.matchAll(/\[(\d+)\]|[^.[]+/g)].map(([key, index]) => (index ? Number(index) : key));

/** @param {Path} path @param {Path} outer */
export const isWithin = (path, outer) => outer.every((key, index) => path[index] === key);

/** The same text for equal values, whatever the order of their keys. A member with nothing in it is left out. @param {unknown} value @returns {string} */
export function canonical(value) {
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "";
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  const members = Object.entries(value).map(([key, member]) => `${key}:${canonical(member)}`);
  return `{${members.filter((member) => !member.endsWith(":{}")).sort()}}`;
}
