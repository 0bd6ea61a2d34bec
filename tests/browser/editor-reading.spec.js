// How the editor reads what is typed and pasted. None of it needs a page.
import { expect, test } from "@playwright/test";
import { copiedAreas, pastedAreas } from "../../static/js/editor/area-sheet.js";
import { findTallies, withTalliesJoined } from "../../static/js/editor/by-good.js";
import { readCells, writeCells } from "../../static/js/editor/cells.js";
import { renamed, withEdit } from "../../static/js/editor/edits.js";
import {
  parseBundle,
  readBundle,
  readNumber,
  readTrack,
  THINGS,
  writeBundle,
} from "../../static/js/editor/notation.js";
import { blankSet, draftOf } from "../../static/js/editor/shape.js";
import { copiedCards, pastedCards, sheetColumns } from "../../static/js/editor/sheet.js";
import { TABLES, tableOf } from "../../static/js/editor/tables.js";

const LANGUAGES = ["en", "ja"];
const words = async (language, part) => (await import(`../../static/js/text/${language}/${part}.js`)).default;
const withoutIds = (cards) => cards.map(({ id: _, ...card }) => card);

function paste(text, cursor, { set = blankSet(), ...layout } = {}) {
  return pastedCards(set, tableOf(cursor), cursor, readCells(text), { language: "en", ...layout });
}

test("amounts are read however people spell them", () => {
  const spellings = [
    [{ tea: 3, fish: 1 }, "3t f", "f 3t", "3 tea, 1 fish", "3x tea, 1x fish", "tea 3 fish 1", "3 Tea and fish"],
    [{ tea: 3, fish: 1 }, "３ｔ　１ｆ", "茶3魚1", "お茶×３、魚介類１個", "茶3と魚", "茶3 魚", "3.0 tea + 1 fish"],
    [{ tea: 3, yen: 2 }, "3 tea ¥2", "茶3 2円", "3t2y", "2円茶3", "￥２、お茶３つ"],
    [{ imports: 1, yen: 2 }, "舶来品1個２円"],
    [{ silk: 2 }, "きいと2", "2きいと"],
    [{}, "0", "０", "nothing", "なし", "-", "0 tea"],
  ];
  for (const [bundle, ...texts] of spellings) for (const text of texts) expect(readBundle(text), text).toEqual(bundle);
});

test("a slip stays text, with its cause", () => {
  const slips = {
    word: ["2 boots", "2 fishs", "2 gold", "2s x", "-1 tea", "1.5 yen", "2.000 yen", "tttf", "2² tea", "さかない"],
    unpaired: ["3", "3 4 tea", "1,5 yen", "2 tea 3"],
    ambiguous: ["茶32円", "tea 2 fish", "t2f"],
    twice: ["2 tea 3 tea", "1円2円", "t t"],
  };
  for (const [fault, texts] of Object.entries(slips))
    for (const text of texts) expect([readBundle(text), parseBundle(text).fault], text).toEqual([text, fault]);
  for (const text of ["2 import s", "2円追加", "1 tea or 1 fish", "1 tea / 1 fish", ",", "2 x 3 tea"])
    expect(readBundle(text)).toBe(text);
  expect(parseBundle("3 tea, 2 boots").found).toBe("boots");
});

test("no slip of one letter in a word is another amount", () => {
  const letters = ["", ..."abcdefghijklmnopqrstuvwxyz"];
  const misread = THINGS.flatMap((thing) =>
    [...thing, ""]
      .flatMap((_, at) =>
        letters.flatMap((letter) => [0, 1].map((cut) => [...thing].toSpliced(at, cut, letter).join(""))),
      )
      .filter(
        (word) => ![`2 ${word}`, { [thing]: 2 }].map(JSON.stringify).includes(JSON.stringify(readBundle(`2 ${word}`))),
      ),
  );
  expect(misread).toEqual([]);
});

test("what the page writes is read back, and an amount typed after it adds only itself", async () => {
  for (const language of LANGUAGES) {
    const common = await words(language, "common");
    expect(readBundle(common.nothing)).toEqual({});
    for (const thing of THINGS) {
      const texts = [common[`thing.${thing}`], common[`some.${thing}`], common[`count.${thing}`].split("|")[0]];
      for (const text of texts) expect(readBundle(text.replace("{count}", 1)), text).toEqual({ [thing]: 1 });
      const typed = THINGS.filter((other) => other !== thing).flatMap((other) =>
        [...LANGUAGES.map((it) => writeBundle({ [other]: 2 }, it)), `2${other[0]}`].map((text) => [other, text]),
      );
      const wrong = typed.filter(([other, text]) => {
        const read = readBundle(writeBundle({ [thing]: 1 }, language) + text);
        return JSON.stringify(read) !== JSON.stringify({ [thing]: 1, [other]: 2 });
      });
      expect(wrong, `after ${thing} in ${language}`).toEqual([]);
    }
  }
});

test("numbers and tracks", () => {
  expect([" １２ ", "2.0", "1.5", "2.000", "2²", ""].map(readNumber)).toEqual([12, 2, "1.5", "2.000", "2²", undefined]);
  expect(["２、３　4,5", "2/3/4/5"].map(readTrack)).toEqual(Array(2).fill([2, 3, 4, 5]));
  expect(readTrack("1/1 1/2 2/3")).toEqual(["1/1", "1/2", "2/3"]);
});

test("a 0 makes a card of the blank row, and emptying it takes the card away", () => {
  for (const path of [
    ["orders", 0, "pay"],
    ["bonuses", 0, "gains", 0],
    ["church_cards", 0, "gain"],
  ]) {
    const set = withEdit(blankSet(), path, readBundle("0"));
    expect(set[path[0]]).toHaveLength(1);
    expect(withEdit(set, path, undefined)[path[0]]).toEqual([]);
  }
});

test("one field for a name leaves no slip in the other language", () => {
  expect(renamed({ en: "Lmap", ja: "Lmap" }, "Lamp", "en")).toEqual({ en: "Lamp", ja: "Lamp" });
  expect(renamed({ en: "Lmap" }, "Lamp", "ja")).toEqual({ en: "Lamp" });
  expect(renamed({ en: "Lmap", ja: "灯" }, "Lamp", "en")).toEqual({ en: "Lamp", ja: "灯" });
});

test("rows become cards, as each spreadsheet copies them", () => {
  const orders = [
    { pay: { tea: 3, fish: 1 }, points: 4, gain: { yen: 2 } },
    { pay: { copper: 2 }, points: 5 },
  ];
  for (const text of [
    "3 tea, 1 fish\t4\t2 yen\n2 copper\t5",
    "\ufeffPay\tPoints\tGain\r\n3t f\t4.0\t¥2\r\n2c\t5.00\t\r\n\t\t\r\n\r\n",
    'Price\tScore\tExtra\r"3 tea\n1 fish"\t4\t2y\r\r"2c"\t 5\u00a0\t\r',
    "支払い\t勝利点\t報酬\n茶３魚１\t４\t２円\n銅2\t５\t\n",
    "My orders\t\t\t\n\nNo.\tCost\tVP\tReward\n1\t3t f\t4\t2y\n2\t2c\t5\t\n",
    "Points\tGain\tPay\n4\t2y\t3t f\n5\t\t2c\n",
  ]) {
    const { set, rows, leftOut } = paste(text, ["orders", 0, "pay"]);
    expect([withoutIds(set.orders), rows, leftOut], text).toEqual([orders, 2, []]);
  }
});

test("cells go in from the cursor, and none is dropped without a word", () => {
  const { set } = paste("t\t1\ty\nf\t2\ty\ns\t3\ty", ["orders", 0, "pay"]);
  const gains = paste("2b\n\n2 boots\n", ["orders", 0, "gain"], { set }).set.orders.map(({ gain }) => gain);
  expect(gains).toEqual([{ boosts: 2 }, undefined, "2 boots"]);
  const wide = paste("7\t2c\tnote\n8\t\t\n9", ["orders", 1, "points"], { set });
  expect([wide.set.orders.map(({ points }) => points), wide.leftOut]).toEqual([[1, 7, 8, 9], ["note"]]);
  expect(paste("2 boots\n3t", ["orders", 0, "pay"]).set.orders.map(({ pay }) => pay)).toEqual(["2 boots", { tea: 3 }]);
  expect(paste("Lamp\t?\nBank\t2", ["technologies", 0, "name", "en"]).rows).toBe(2);
  expect(paste("5\n6\n", ["power_cards", 3, "cost"]).leftOut).toEqual(["6"]);
  expect(paste("5\t6\t7\nt\tf\ti", ["bonuses", 0, "gains", 0]).set.bonuses.map(({ gains }) => gains)).toEqual([
    [{ tea: 1 }, { fish: 1 }, { imports: 1 }],
  ]);
});

test("columns of counts, one for each good, are joined into amounts", () => {
  const [orders, , , bonuses] = TABLES;
  const joined = (text) => {
    const cells = readCells(text);
    const rows = withTalliesJoined(cells, findTallies(cells, orders), ({ key }) => key[0]);
    return withoutIds(paste(writeCells(rows), ["orders", 0, "pay"]).set.orders);
  };
  for (const text of [
    "Tea\tFish\tYen\tSilk reward\tPoints\n3\t1\t2\t0\t4\n0\t2\t0\t1\t5",
    "注文\r\n番号\tお茶\t魚介類\t勝利点\t報酬（円）\t生糸\r\n1\t３\t1\t4\t2.0\t\r\n2\t－\t2\t5\t\t1\r\n",
    "Cost\t\tReward\t\t\tVP\ntea\tfish\ttea\tsilk\tyen\t\n3\t1\t\t\t2\t4\n\n\t2\t\t1\t\t5",
    "Name\tTea\tFish\tPoints\tReward\nA\t3\t1\t4\t2y\nB\t\t2\t5\ts",
  ]) {
    expect(joined(text), text).toEqual([
      { pay: { tea: 3, fish: 1 }, points: 4, gain: { yen: 2 } },
      { pay: { fish: 2 }, points: 5, gain: { silk: 1 } },
    ]);
  }
  expect(joined("Tea\tSilk\n3 fish\t1")).toEqual([{ pay: "Tea: 3 fish, 1 silk" }]);
  expect(findTallies(readCells("2 fish\ntea\n3"), orders)).toBeUndefined();
  expect(findTallies(readCells("tea\tfish\tyen\n0\t2 fish\t0"), bonuses)).toBeUndefined();
});

test("an effect in words is kept as the card's wording", () => {
  const text = '"Black" Ships\t3\t+1 power at the port\nBank\t2\treward; when: bank harbour';
  expect(withoutIds(paste(text, ["technologies", 0, "name", "en"]).set.technologies)).toEqual([
    { name: { en: '"Black" Ships' }, industry: 3, effects: [], text: { en: "+1 power at the port" } },
    { name: { en: "Bank" }, industry: 2, effects: [], text: { en: "reward; when: bank harbour" } },
  ]);
});

test("the areas are pasted by name, or in order from the cursor", () => {
  const areas = (text, area) => pastedAreas(blankSet(), ["areas", area], readCells(text)).set.areas;
  const named = areas("Area\t1\t2\t3\n銀行\t4\t5\t6\nPort\t1\t2\t3\nPort\t1\t\t2\nLaboratory\t2\t\t", "fishery");
  expect(named).toMatchObject({
    bank: { gain: [4, 5, 6] },
    port: { draw: [1, 2, 3], keep: [1, "?", 2] },
    laboratory: { yen_per_industry: 2 },
  });
  expect(named.fishery).toEqual({});
  expect(areas("1\t2\n3 4", "silk_mill")).toMatchObject({ silk_mill: { gain: [1, 2] }, copper_mine: { gain: [3, 4] } });
});

test("a name stays text in a spreadsheet", () => {
  const rows = [["=1+1", "'@me", 'a "b"', "a\tb"]];
  expect(writeCells(rows)).toBe(`'=1+1\t''@me\t"a ""b"""\t"a\tb"\n`);
  expect(readCells(writeCells(rows))).toEqual([["=1+1", "'@me", 'a "b"', "a b"]]);
});

test("every table that is copied out pastes back the same, under the editor's headings", async () => {
  const exchange = { kind: "exchange", options: [{ pay: { tea: 1 }, points: 4 }, { gain: { yen: 2, boosts: 1 } }] };
  const effects = [
    [exchange, { kind: "reward", when: ["bank", "taken"], gain: { imports: 2 }, agents: 1 }, { kind: "station" }],
    [
      { kind: "power", areas: [], amount: 2, agent: true },
      { kind: "points_per", per: "yen", points: 1, each: 3 },
    ],
    [
      { kind: "discount", on: ["shop"], yen: 1 },
      { kind: "extra", of: "tea", amount: 0 },
    ],
  ];
  const set = draftOf({
    orders: [
      { pay: {}, points: 0, text: { ja: "-無料" } },
      { pay: { silk: 2 }, points: "3?", gain: "2 boots" },
    ],
    technologies: effects.map((effects) => ({ name: { en: '="A"', ja: "灯" }, industry: 2, effects })),
    church_cards: [{ faith: 3, points: 4, gain: { yen: 1 } }],
    bonuses: [{ gains: [{}, { tea: 2 }, { fish: 1, yen: 1 }] }],
    power_cards: [1, 2, 3, 4].map((power) => ({ power, upgraded: power + 1, cost: 0 })),
    areas: { port: { draw: [1, 2], keep: [1] }, chinatown: { rates: [{ pay: { tea: 2 }, gain: { yen: 1 } }] } },
  });
  for (const language of LANGUAGES) {
    const texts = await words(language, "editor");
    const layout = { language, wording: true, languages: true };
    const heading = ({ key: [key, line], lang }) => {
      const label = texts[`field.${key}`] ?? texts["field.line"].replace("{power}", 5 + line);
      return lang ? texts[`field.in.${lang}`].replace("{field}", label) : label;
    };
    let copy = pastedAreas(
      blankSet(),
      ["areas", "fishery"],
      copiedAreas(set, (line) => line.slice(1).join(" ")),
    ).set;
    for (const table of TABLES.filter(({ name }) => name !== "areas")) {
      const text = writeCells([sheetColumns(table, layout).map(heading), ...copiedCards(set, table, layout)]);
      copy = paste(text, [...table.path, 0], { set: copy }).set;
    }
    expect(copy).toEqual(set);
  }
});
