// What a value typed or pasted into one field does to the set.
import { valueAt, withValue } from "./paths.js";
import { freeId, isBlank, isBorrowedCard, newEntry } from "./shape.js";
import { tableOf } from "./tables.js";

/** @import { Name } from "../../protocol" */
/** @import { Language } from "../text/language.js" */
/** @import { Path } from "./paths.js" */
/** @import { Deck, Loose } from "./shape.js" */

/** A field's new value, or `undefined` if it has been emptied. @param {Loose} set @param {Path} path @param {unknown} value @returns {Loose} */
export function withEdit(set, path, value) {
  const table = tableOf(path);
  if (!table || path.length <= table.path.length + 1) return withValue(set, path, value);
  const row = path.slice(0, table.path.length + 1);
  const key = path[row.length];
  if (!table.list) {
    // Empty text is a mistake at once, where a missing value has only not been typed yet.
    const isEmptied = value === undefined && key !== "text" && valueAt(set, path) !== undefined;
    return withValue(set, path, isEmptied ? "" : value);
  }
  // The blank row becomes a card when it is typed in, and a borrowed card becomes one's own.
  const card = valueAt(set, row) ?? newEntry(set, table.list);
  const own = isBorrowedCard(card) ? { ...card, id: freeId(set, /** @type {Deck} */ (table.list)) } : card;
  // A bonus card's line cannot be left out of its list.
  const edited = withValue(own, path.slice(row.length), key === "gains" ? (value ?? {}) : value);
  const isLast = Number(row.at(-1)) >= valueAt(set, table.path).length - 1;
  return withValue(set, row, value === undefined && isLast && isBlank(edited) ? undefined : edited);
}

/** Whether its two languages say different things. @param {Name} [name] */
export const isTranslated = ({ en, ja } = {}) => Boolean(en && ja && en !== ja);

/**
 * A name after a change in a field that stands for both languages. The old text is not left behind in the other one.
 * @param {Name | undefined} name @param {string | undefined} text @param {Language} language in use @returns {Name | undefined}
 */
export function renamed(name, text, language) {
  if (isTranslated(name)) return withValue(name, [language], text);
  const held = Object.keys(name ?? {});
  return text ? Object.fromEntries((held.length ? held : [language]).map((key) => [key, text])) : undefined;
}
