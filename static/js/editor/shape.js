// The shape of a draft: a set in its longest spelling, whose values may be missing or still be the text that was typed.
// Whether it is a valid set is for the server to say.
import { AREA_ROWS } from "../pieces/names.js";
import { readBundle, readNumber, readTrack, THINGS } from "./notation.js";

/** @typedef {Record<string, any>} Loose */
/** @typedef {"number" | "optional" | "bundle" | "track" | "name" | "id" | "flag"} Leaf */
/** @typedef {Record<Leaf, (value: any) => unknown>} Leaves */
/** @typedef {(value: any, leaves: Leaves) => any} Shape */

export const AREAS = AREA_ROWS.flat();

/** The words to choose among, by the key that takes them. */
export const CHOICES = /** @type {const} */ ({
  per: ["shop", "trading_house", "order", "technology", "church_card", "cleared", "imports", "yen", "goods", "upgrade"],
  when: ["order", "build", "shop", "trading_house", "church_card", "agent", "technology", "taken", ...AREAS],
  on: ["shop", "trading_house", "technology", "upgrade"],
  areas: AREAS,
  of: THINGS,
});

/** @param {unknown} value @returns {value is Loose} */
const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {Leaf} kind @returns {Shape} */
const leaf = (kind) => (value, leaves) => leaves[kind](value ?? undefined);

/** @param {Record<string, Shape>} members @returns {Shape} */
const table = (members) => (value, leaves) =>
  Object.fromEntries(
    Object.entries(members)
      .map(([key, shape]) => [key, shape(isTable(value) ? value[key] : undefined, leaves)])
      .filter(([, member]) => member !== undefined),
  );

/** One entry may stand without its list. @param {Shape} shape @returns {Shape} */
const list = (shape) => (value, leaves) =>
  [value ?? []]
    .flat()
    .map((entry) => shape(entry, leaves))
    .filter((entry) => entry !== undefined);

/** @param {number} length @param {Shape} shape @returns {Shape} */
const exactly = (length, shape) => (value, leaves) =>
  Array.from({ length }, (_, index) => shape(value?.[index], leaves) ?? {});

/** @param {readonly string[]} words @returns {Shape} */
const oneOf = (words) => (value) => words.find((word) => word === value);

const [number, optional, bundle, track, name, id, flag] = /** @type {const} */ ([
  "number",
  "optional",
  "bundle",
  "track",
  "name",
  "id",
  "flag",
]).map(leaf);

const terms = { pay: bundle, gain: bundle, points: optional };

/** In the order that they are offered. */
const EFFECTS = {
  points: { points: number },
  points_per: { points: number, each: optional, per: oneOf(CHOICES.per) },
  power: { amount: optional, areas: list(oneOf(AREAS)), agent: flag },
  reward: { when: list(oneOf(CHOICES.when)), gain: bundle, points: optional, agents: optional },
  exchange: terms,
  discount: { on: list(oneOf(CHOICES.on)), yen: number },
  extra: { of: oneOf(THINGS), amount: number },
  top_up: { yen: number },
  station: {},
  share: {},
};

export const KINDS = /** @type {(keyof typeof EFFECTS)[]} */ (Object.keys(EFFECTS));

/** @type {Shape} */
function effect(value, leaves) {
  const kind = KINDS.find((kind) => kind === value?.kind);
  if (!kind) return undefined;
  const members = kind === "exchange" && value.options ? { options: list(table(terms)) } : EFFECTS[kind];
  return { kind, ...table(members)(value, leaves) };
}

const technology = table({ id, name, industry: number, effects: list(effect), text: name });

/** What each list holds. @satisfies {Record<string, Shape>} */
const ENTRIES = {
  orders: table({ id, pay: bundle, points: number, gain: bundle, text: name }),
  technologies: (card, leaves) => technology({ ...card, effects: card?.effects ?? card?.effect }, leaves),
  church_cards: table({ id, faith: number, points: number, gain: bundle, text: name }),
  bonuses: table({ id, gains: exactly(3, bundle), text: name }),
  power_cards: table({ power: number, upgraded: number, cost: number, text: name }),
  rates: table({ pay: bundle, gain: bundle }),
};

/** @typedef {keyof typeof ENTRIES} ListName */

const producer = table({ gain: track });

const areas = table({
  fishery: producer,
  tea_plantation: producer,
  silk_mill: producer,
  copper_mine: producer,
  bank: producer,
  chinatown: table({ trades: track, rates: list(ENTRIES.rates) }),
  port: table({ draw: track, keep: track }),
  laboratory: table({ yen_per_industry: number }),
  customs: table({ clear: track }),
});

const cardSet = table({
  name,
  open_areas: list(oneOf(AREAS)),
  power_cards: exactly(4, ENTRIES.power_cards),
  orders: list(ENTRIES.orders),
  technologies: list(ENTRIES.technologies),
  church_cards: list(ENTRIES.church_cards),
  bonuses: list(ENTRIES.bonuses),
  areas,
});

/** @param {unknown} value */
const asText = (value) => (typeof value === "object" ? JSON.stringify(value) : String(value ?? ""));

/** @param {unknown} value */
function asBundle(value) {
  if (!isTable(value)) return readBundle(asText(value));
  const entries = Object.entries(value);
  const isSound = entries.every(([key, count]) => THINGS.some((thing) => thing === key) && Number.isInteger(count));
  return isSound ? value : readBundle(entries.map(([key, count]) => `${asText(count)} ${key}`).join(", "));
}

/** @param {unknown} value */
function asName(value) {
  const { en, ja } = isTable(value) ? value : { en: value, ja: value };
  const texts = Object.entries({ en, ja }).filter(([, text]) => typeof text === "string" && text.trim());
  return texts.length ? Object.fromEntries(texts) : undefined;
}

/** A wrong value becomes the text of its field, where it can be seen and mended. An emptied field stays so. @type {Leaves} */
const EDITABLE = {
  number: (value) => (value === "" ? value : readNumber(asText(value))),
  optional: (value) => readNumber(asText(value)),
  bundle: asBundle,
  track: (value) => (value === "" ? value : readTrack([value].flat().map(asText).join(" "))),
  name: asName,
  id: (value) => (typeof value === "string" && /^\P{Cc}{1,64}$/u.test(value) && value.trim() ? value : undefined),
  flag: (value) => value === true || undefined,
};

/** @param {unknown} value */
const orUnknown = (value) => (typeof value === "number" ? value : "?");

/** For drawing a card that is half typed. @type {Leaves} */
const DRAWABLE = {
  ...EDITABLE,
  number: orUnknown,
  optional: (value) => (typeof value === "number" ? value : undefined),
  bundle: (value) => (isTable(value) ? value : {}),
  track: (value) => (value || [undefined]).map(orUnknown),
};

const ID_STEMS = { orders: "order", technologies: "technology", church_cards: "church", bonuses: "bonus" };
/** @typedef {keyof typeof ID_STEMS} Deck */
const DECKS = /** @type {Deck[]} */ (Object.keys(ID_STEMS));
const BORROWED = "borrowed-";

/** @param {Loose} [card] @returns {boolean} */
export const isBorrowedCard = (card) => card?.id?.startsWith(BORROWED) ?? false;

/** Ids are never shown, so the editor keeps them apart itself. @param {Loose} set @param {Deck} deck */
export function freeId(set, deck, isBorrowed = false) {
  const taken = new Set(DECKS.flatMap((name) => set[name]).map((card) => card.id));
  for (let number = 1; ; number++) {
    const id = `${isBorrowed ? BORROWED : ""}${ID_STEMS[deck]}-${String(number).padStart(2, "0")}`;
    if (!taken.has(id)) return id;
  }
}

/** A draft of whatever is a set in `content`, which may be anything. @param {unknown} content @returns {Loose} */
export function draftOf(content) {
  const set = { format: 2, ...cardSet(content, EDITABLE) };
  const seen = new Set();
  for (const deck of DECKS) {
    for (const card of set[deck]) {
      if (!card.id || seen.has(card.id)) card.id = freeId(set, deck);
      seen.add(card.id);
    }
  }
  return set;
}

/** @returns {Loose} */
export const blankSet = () => draftOf({ power_cards: [1, 2, 3, 4].map((power) => ({ power })) });

/** A blank entry for a list of `set`, or a copy of `original`. @param {Loose} set @param {ListName} list @param {Loose} [original] */
export function newEntry(set, list, original = {}) {
  const deck = DECKS.find((name) => name === list);
  return { ...ENTRIES[list](original, EDITABLE), ...(deck && { id: freeId(set, deck) }) };
}

/** An effect of whatever in `content` fits its kind. @param {Loose} content */
export const effectOf = (content) => effect(content, EDITABLE);

/** Whether nothing has been typed into it. A payment of nothing was typed. @param {unknown} value @returns {boolean} */
export const isBlank = (value) =>
  typeof value === "object" &&
  Object.entries(value ?? {}).every(([key, member]) => key === "id" || (key !== "pay" && isBlank(member)));

/** An effect has no face until the words that it needs are chosen. @param {Loose} effect */
function isChosen({ kind, per, of, when, on, areas, agent }) {
  const needsWords = ["points_per", "extra", "reward", "discount", "power"].includes(kind);
  return !needsWords || Boolean(per ?? of ?? agent ?? (when ?? on ?? areas)?.[0]);
}

/** @param {ListName} list @param {Loose} [entry] @returns {any} */
export function drawable(list, entry) {
  const card = ENTRIES[list](entry, DRAWABLE);
  return list === "technologies" ? { name: {}, ...card, id: "", effects: card.effects.filter(isChosen) } : card;
}

/** @param {Loose} set @returns {any} */
export const drawableAreas = (set) => ({ areas: areas(set.areas, DRAWABLE) });
