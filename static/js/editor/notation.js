// From what people type to a set's values, and back. Text is read only if it can mean one thing. The rest stays text,
// for the server to find fault with.

/** @import { Bundle } from "../../protocol" */
/** @import { Language } from "../text/language.js" */
/** @typedef {keyof typeof WORDS} Thing */
/** @typedef {{ fault: "word" | "unpaired" | "ambiguous" | "twice", found: string }} Fault */
/** @typedef {{ text: string, thing?: Thing, count?: number, isSpaced: boolean }} Token `isSpaced` from the one before */

/** The first word of each is its one-letter key. With Japanese input on, the key `i` gives い. */
export const WORDS = {
  copper: ["c", "copper", "coppers", "銅", "どう"],
  silk: ["s", "silk", "silks", "生糸", "糸", "絹", "きいと"],
  tea: ["t", "tea", "teas", "お茶", "茶", "おちゃ", "ちゃ"],
  fish: ["f", "fish", "fishes", "魚介類", "魚介", "魚", "さかな", "ぎょかいるい"],
  yen: ["y", "yen", "¥", "\\", "円", "お金", "えん", "おかね"],
  imports: ["i", "import", "imports", "舶来品", "舶来", "はくらいひん", "い"],
  boosts: ["b", "boost", "boosts", "追加パワーカード", "追加パワー"],
};

export const THINGS = /** @type {Thing[]} */ (Object.keys(WORDS));

const THING_BY_WORD = new Map(THINGS.flatMap((thing) => WORDS[thing].map((word) => [word, thing])));
const NOTHING = /^(0|nothing|none|なし|無し|[-–—−ー])$/;

/** A spreadsheet may write 2 as 2.0 or 2.00. But 2.000 is two thousand in some countries. */
const NUMBER = /^\d{1,9}(\.00?)?$/;

/** Japanese has no spaces, so its words are found by the longest that fits. A Latin word is always taken whole. */
const JAPANESE = [...THING_BY_WORD.keys()].filter((word) => /^\p{Lo}/u.test(word)).sort((a, b) => b.length - a.length);
const SEPARATOR = /^([,、+&・と]|and)$/;
const COUNTER = /^[個枚つ]$/;
const TIMES = /^[x×*]$/;
const TOKEN = new RegExp(`(\\s*)(${JAPANESE.join("|")}|\\d[\\d.]*|[a-z]+|[と個枚つ]|\\p{L}+|\\S)`, "gu");

/** Full-width forms are the plain ones. Not all of NFKC, which would read 2² as 22. @param {string} text */
export const plain = (text) =>
  text
    .replace(/[\u3000\uff00-\uffef]+/g, (wide) => wide.normalize("NFKC"))
    .normalize("NFC")
    .toLowerCase()
    .trim();

/** @param {string} text */
export function readNumber(text) {
  const digits = plain(text);
  return NUMBER.test(digits) ? Number(digits) : text.trim() || undefined;
}

/** "2 3 5", for power 1, 2 and 3. Slashes separate only by themselves: "1/2 2/3" is how the port is drawn. @param {string} text */
export function readTrack(text) {
  const line = plain(text);
  const bySlashes = line.split(/\s*\/\s*/);
  const entries = bySlashes.every((entry) => NUMBER.test(entry)) ? bySlashes : line.match(/[^\s,、・]+/g);
  return entries?.map(readNumber);
}

/** "3t f", "3 tea, 1 fish" and "茶3魚1" are one bundle. @param {string} text @returns {Bundle | string | undefined} */
export function readBundle(text) {
  if (!text.trim()) return undefined;
  const reading = parseBundle(text);
  return "fault" in reading ? text : reading;
}

/** The bundle, or why the text is not one. @param {string} text @returns {Bundle | Fault} */
export function parseBundle(text) {
  const line = plain(text);
  if (NOTHING.test(line)) return {};
  const runs = runsOf(line);
  if ("fault" in runs) return runs;
  if (runs.length === 0) return { fault: "word", found: line };
  /** @type {Map<Thing, number>} */
  const counts = new Map();
  for (const run of runs) {
    const terms = termsOf(run);
    if ("fault" in terms) return terms;
    for (const [{ thing, text: found }, count] of terms) {
      // It may be a key pressed twice, a correction or a sum.
      if (counts.has(/** @type {Thing} */ (thing))) return { fault: "twice", found };
      counts.set(/** @type {Thing} */ (thing), count);
    }
  }
  return Object.fromEntries([...counts].filter(([, count]) => count > 0));
}

/** Cuts a line wherever numbers and things stop taking turns. @param {string} line @returns {Token[][] | Fault} */
function runsOf(line) {
  /** @type {Token[][]} */
  const runs = [[]];
  const words = [...line.matchAll(TOKEN)];
  for (const [index, [, space, text]] of words.entries()) {
    const run = runs[runs.length - 1];
    const last = run.at(-1);
    const token = { text, thing: THING_BY_WORD.get(text), isSpaced: space !== "" };
    const next = words[index + 1]?.[2] ?? "";
    const isTimes = TIMES.test(text) && last && (last.thing ? NUMBER.test(next) : THING_BY_WORD.has(next));
    if (isTimes) continue;
    if (SEPARATOR.test(text) || (COUNTER.test(text) && last && !last.thing)) runs.push([]);
    else if (!token.thing && !NUMBER.test(text)) return { fault: "word", found: text };
    else if (!last || Boolean(last.thing) !== Boolean(token.thing)) run.push(token);
    // "2 import s" may be a stray space, or a silk.
    else if (token.isSpaced && THING_BY_WORD.has(last.text + text))
      return { fault: "word", found: `${last.text} ${text}` };
    // さかない is no fish and an import, though 2円茶3 is two amounts.
    else if (token.thing && !token.isSpaced && (run.length < 2 || !NUMBER.test(next)))
      return { fault: "word", found: last.text + text };
    else runs.push([token]);
  }
  return runs.filter((run) => run.length > 0);
}

/** A number and a thing, in either order, are an amount. A thing alone is one. @param {Token[]} run @returns {[Token, number][] | Fault} */
function termsOf(run) {
  const found = run.map(({ text, isSpaced }, index) => (isSpaced && index ? ` ${text}` : text)).join("");
  if (run.length % 2 === 0) {
    const numbers = run.filter(({ thing }) => !thing);
    return run.filter(({ thing }) => thing).map((token, index) => [token, Number(numbers[index].text)]);
  }
  if (!run[0].thing) return { fault: "unpaired", found };
  if (run.length === 1) return [[run[0], 1]];
  // In "tea 2 fish" the 2 could count either. In "t 2f" the spacing says which.
  const starts = run.flatMap(({ isSpaced }, index) => (isSpaced || index === 0 ? [index] : []));
  const parts = starts.length > 1 ? starts.map((start, index) => termsOf(run.slice(start, starts[index + 1]))) : [];
  return parts.length > 0 && parts.every((part) => Array.isArray(part)) ? parts.flat() : { fault: "ambiguous", found };
}

/** None ends in a digit, so that an amount typed after it cannot run into it. @type {Record<Language, (thing: Thing, count: number) => string>} */
const AMOUNTS = {
  en: (thing, count) => `${count} ${count === 1 ? thing.replace(/s$/, "") : thing}`,
  ja(thing, count) {
    if (thing === "yen") return `${count}円`;
    const name = {
      copper: "銅",
      silk: "生糸",
      tea: "お茶",
      fish: "魚介類",
      imports: "舶来品",
      boosts: "追加パワーカード",
    };
    return `${name[thing]}${count}${thing === "boosts" ? "枚" : "個"}`;
  },
};

/** @param {Bundle | string | undefined} value @param {Language} language @param {boolean} [saysNothing] or else `{}` is a blank */
export function writeBundle(value, language, saysNothing = false) {
  if (typeof value !== "object") return value ?? "";
  const amounts = THINGS.flatMap((thing) => (value[thing] ? [AMOUNTS[language](thing, value[thing])] : []));
  if (amounts.length === 0 && saysNothing) return language === "ja" ? "なし" : "nothing";
  return amounts.join(language === "ja" ? "、" : ", ");
}

/** @param {(number | string)[] | string | undefined} value */
export const writeTrack = (value) => [value ?? []].flat().join(" ");
