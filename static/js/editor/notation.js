// From what people type to a set's values. What cannot be read stays text, for the server to find fault with.

/** @import { Bundle } from "../../protocol" */
/** @typedef {keyof typeof WORDS} Thing */

/** The first word of each is its one-letter key. With Japanese input on, the key `i` gives い. */
export const WORDS = {
  copper: ["c", "coppers", "銅", "どう"],
  silk: ["s", "silks", "生糸", "糸", "絹", "きいと"],
  tea: ["t", "teas", "お茶", "茶", "おちゃ"],
  fish: ["f", "fishes", "魚介類", "魚介", "魚", "さかな"],
  yen: ["y", "yens", "¥", "\\", "円", "お金", "えん"],
  imports: ["i", "imports", "舶来品", "舶来", "い"],
  boosts: ["b", "boosts", "追加パワーカード", "追加パワー", "追加", "パワー"],
};

export const THINGS = /** @type {Thing[]} */ (Object.keys(WORDS));

/** Every way to name a thing, longest first. A Latin word may be cut short: "cop". */
const SPELLINGS = THINGS.flatMap((thing) =>
  WORDS[thing]
    .flatMap((word) => (/^[a-z]+$/.test(word) ? [...word].map((_, end) => word.slice(0, end + 1)) : [word]))
    .map((word) => ({ word, thing })),
).sort((a, b) => b.word.length - a.word.length);

/** Full-width digits, letters and spaces are the plain ones. @param {string} text */
const plain = (text) => text.normalize("NFKC").toLowerCase().trim();

/** @param {string} text */
export function readNumber(text) {
  const digits = plain(text);
  return /^\d{1,9}$/.test(digits) ? Number(digits) : text.trim() || undefined;
}

/** "2 3 5", for power 1, 2 and 3. @param {string} text */
export function readTrack(text) {
  const entries = plain(text).match(/[^\s,、/・]+/g);
  return entries?.map(readNumber);
}

/** "3t 1f", "3 tea, 1 fish", "茶3魚1" and "tttf" are all one bundle. @param {string} text @returns {Bundle | string | undefined} */
export function readBundle(text) {
  const phrase = plain(text).replace(/(\d)\s*[個枚つx×]|[x×](?=\s*\d)/g, "$1");
  if (!text.trim()) return undefined;
  if (phrase === "0") return {};
  /** @type {Bundle} */
  const bundle = {};
  for (const part of phrase.split(/[,、+・と]|\band\b/)) {
    const pairs = readAmounts(part);
    if (!pairs) return text;
    for (const [thing, count] of pairs) if (count) bundle[thing] = (bundle[thing] ?? 0) + count;
  }
  return bundle;
}

/** A word that holds its own number, as "¥2" in "3 tea ¥2", is read by itself. @param {string} text */
function readAmounts(text) {
  const runs = text.split(/(\S*(?:\d[^\s\d]|[^\s\d]\d)\S*)/).map((run) => {
    const tokens = tokensOf(run);
    return tokens && paired(tokens);
  });
  return runs.every((run) => run !== null) ? runs.flat() : null;
}

/** @param {string} text @returns {(Thing | number)[] | null} */
function tokensOf(text) {
  /** @type {(Thing | number)[]} */
  const tokens = [];
  for (let rest = text.trim(); rest; ) {
    const digits = rest.match(/^\d{1,9}/)?.[0];
    const spelling = SPELLINGS.find(({ word }) => rest.startsWith(word));
    const word = digits ?? spelling?.word;
    if (!word) return null;
    tokens.push(spelling?.thing ?? Number(word));
    rest = rest.slice(word.length).trimStart();
  }
  return tokens;
}

/** Numbers go before their things if the first one does, else after. A thing alone counts one. @param {(Thing | number)[]} tokens */
function paired(tokens) {
  const numbersFirst = typeof tokens[0] === "number" ? tokens : tokens.toReversed();
  /** @type {[Thing, number][]} */
  const pairs = [];
  /** @type {number | null} */
  let count = null;
  for (const token of numbersFirst) {
    if (typeof token === "number" && count !== null) return null;
    if (typeof token !== "number") pairs.push([token, count ?? 1]);
    count = typeof token === "number" ? token : null;
  }
  return count === null ? pairs : null;
}
