/** @typedef {{ op: string, path: string, value?: unknown }} Operation */

/**
 * Applies the part of RFC 6902 that the server uses (add, replace, remove) to a copy.
 * @template T @param {T} original @param {readonly Operation[]} operations @returns {T}
 */
export function patched(original, operations) {
  const holder = { root: structuredClone(original) };
  for (const { op, path, value } of operations) {
    const keys = `root${path}`.split("/").map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    const last = /** @type {string} */ (keys.pop());
    const parent = keys.reduce((/** @type {any} */ node, key) => node[key], holder);
    if (Array.isArray(parent)) {
      const index = last === "-" ? parent.length : Number(last);
      parent.splice(index, op === "add" ? 0 : 1, ...(op === "remove" ? [] : [value]));
    } else if (op === "remove") {
      delete parent[last];
    } else {
      parent[last] = value;
    }
  }
  return holder.root;
}
