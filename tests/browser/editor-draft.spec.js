// The editor's draft: filled by pasting and borrowing, and kept through whatever happens to the page.
import { filledUp, isBorrowed } from "../../static/js/editor/borrow.js";
import { withEdit } from "../../static/js/editor/edits.js";
import { blankSet, draftOf } from "../../static/js/editor/shape.js";
import { TABLES } from "../../static/js/editor/tables.js";
import { expect, test } from "./support/fixtures.js";
import { SMALL_SCREENS } from "./support/player.js";
import { outOfSight } from "./support/sight.js";
import { post } from "./support/stage.js";

const field = (path) => `[data-path="${path}"]`;
const standard = async (server) => draftOf(await (await fetch(`${server.url}api/sets/standard`)).json());
const stored = (editor) => editor.page.evaluate(() => JSON.parse(localStorage["yokohama:draft"]));

/** Opens the editor in a browser that has these keys stored. */
function openWith({ open, server }, keys, options) {
  const localStorage = Object.entries(keys).map(([key, it]) => ({
    name: `yokohama:${key}`,
    value: JSON.stringify(it),
  }));
  const storageState = { cookies: [], origins: [{ origin: new URL(server.url).origin, localStorage }] };
  return open(`${server.url}editor`, { storageState, ...options });
}

async function pressKeys(editor, ...keys) {
  for (const key of keys) await editor.page.keyboard.press(key);
}

test("borrowing fills only the gaps, and marks them until they are typed over", async ({ server }) => {
  const lender = await standard(server);
  const station = lender.technologies.find(({ effects }) => effects[0].kind === "station");
  const own = [{ ...station, name: { en: "Mine" } }, lender.technologies[0]];
  const set = withEdit({ ...blankSet(), technologies: own }, ["areas", "bank", "gain"], [9]);
  const least = { orders: 6, technologies: 21, church_cards: 9 };
  let state = { set, box: { orders: 10, church_cards: 12 }, borrowed: [] };
  for (const table of TABLES) state = filledUp(state, table, lender, least[table.name] ?? 0);

  const { orders, technologies, church_cards, areas } = state.set;
  expect([orders, technologies, church_cards].map(({ length }) => length)).toEqual([10, 21, 9]);
  expect(technologies.filter(({ name }) => ["Gas Lamp", "Railway Station"].includes(name.en))).toEqual([own[1]]);
  expect(areas).toEqual({ ...lender.areas, bank: { gain: [9] } });
  const marked = (table, row) =>
    isBorrowed(
      state,
      TABLES.find(({ name }) => name === table),
      row,
    );
  const marks = () => [
    marked("technologies", ["technologies", 1]),
    marked("areas", ["areas", "bank"]),
    marked("technologies", ["technologies", 2]),
    marked("areas", ["areas", "fishery"]),
    marked("rates", ["areas", "chinatown", "rates", 0]),
  ];
  expect(marks()).toEqual([false, false, true, true, true]);
  state.set = withEdit(state.set, ["technologies", 2, "industry"], 9);
  state.set = withEdit(state.set, ["areas", "fishery", "gain"], [9]);
  expect(marks()).toEqual([false, false, false, false, true]);
});

test("pasted rows are one step, are copied out again, and are played with the rest borrowed", async ({
  open,
  server,
}) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const editor = await openWith({ open, server }, { draft: blankSet(), draftSection: "technologies" }, { permissions });
  const rows = Array.from({ length: 12 }, (_, index) => `Card ${index}\t2\tpoints; points: ${index + 1}`);
  const text = ["Name\tIndustry\tWhat it does", ...rows, ""];
  await editor.page.evaluate((text) => navigator.clipboard.writeText(text), text.join("\r\n"));
  await editor.press(field("technologies[0].name.en"));
  await pressKeys(editor, "Control+v");
  await expect(editor.find(".toast")).toContainText("Pasted 12 rows. Skipped the heading");
  await pressKeys(editor, "Control+z");
  expect((await stored(editor)).technologies).toEqual([]);
  await pressKeys(editor, "Control+y");
  await editor.press(editor.button("Copy the table"));
  await expect(editor.find(".toast")).toContainText("Copied");
  expect(await editor.page.evaluate(() => navigator.clipboard.readText())).toBe(text.join("\n"));

  await editor.press("[data-play]");
  await expect(editor.find("dialog")).toContainText("Technologies: 12 of the 20 that a game needs");
  await editor.press(editor.button("Go on typing"));
  expect(await outOfSight(editor, ".table-foot .size")).toEqual([]);
  await editor.press("[data-play]");
  await editor.press(editor.find("dialog").getByText("Fill up from “Standard”"));
  await editor.waitFor(".set-note");
  await editor.page.goBack();
  await expect(editor.find(".row.borrowed")).toHaveCount(8);
  await expect(editor.find(".backup")).toHaveText("Sent to the server just now.");
  await editor.press(editor.button("Remove the 8 borrowed"));
  await expect(editor.find(".backup")).toContainText("Later changes are only in this browser.");
  expect((await stored(editor)).technologies.map(({ name }) => name.en)).toEqual(rows.map((row) => row.split("\t")[0]));
});

test("a paste with a column for each good asks which are paid", async ({ open, server }) => {
  const editor = await openWith({ open, server }, { draft: blankSet() }, { permissions: ["clipboard-write"] });
  await editor.page.evaluate(() => navigator.clipboard.writeText("Tea\tFish\tPoints\n3\t1\t4\n"));
  await editor.press(field("orders[0].pay"));
  await pressKeys(editor, "Control+v");
  await editor.press(editor.page.getByRole("group", { name: "Fish" }).getByLabel("Gain"));
  await editor.press(editor.button("Paste the rows"));
  await expect(editor.find(".toast")).toContainText("heading “Tea, Fish");
  await expect(editor.find(field("orders[0].pay"))).toBeFocused();
  expect((await stored(editor)).orders).toMatchObject([{ pay: { tea: 3 }, points: 4, gain: { fish: 1 } }]);
});

test("release 2's draft opens whole, and every step either way outlives a reload", async ({ open, server }) => {
  const before = await standard(server);
  const draft = withEdit(before, ["orders", 0, "pay"], "3 gold");
  draft.technologies = [...draft.technologies, { id: "technology-01", effects: [{ kind: "reward", when: [] }] }];
  const draftHistory = [{ set: before, path: ["orders", 0, "pay"] }];
  const editor = await openWith({ open, server }, { draft, draftHistory, draftBox: { orders: 32 } });
  const [box, pay] = [editor.find(field("box.orders")), editor.find(field("orders[0].pay"))];
  await expect(box).toHaveValue("32");
  await box.fill("3o");
  await expect(box).toHaveAttribute("aria-invalid", "true");
  await pressKeys(editor, "Control+z");
  await expect(box).toHaveValue("32");
  expect(await stored(editor)).toEqual(draft);

  await pressKeys(editor, "Control+z");
  expect(await stored(editor)).toEqual(before);
  await editor.page.reload();
  await editor.waitFor(".ready");
  await pressKeys(editor, "Control+y");
  await expect(pay).toHaveValue("3 gold");

  await editor.press(editor.button("New set"));
  await editor.press(editor.find(".way").first());
  await editor.press("[data-confirm]");
  await expect(box).toHaveValue("");
  await pressKeys(editor, "0", "Tab");
  await expect(pay).toHaveValue("nothing");
  await pressKeys(editor, "Control+z", "Control+z");
  await expect(box).toHaveValue("32");
});

test("a set from release 2 is behind its draft only once that changes, and never behind another", async ({
  open,
  server,
}) => {
  const draft = { ...(await standard(server)), name: { en: "My Box" } };
  const { set } = await post(`${server.url}api/sets`, draft);
  const editor = await openWith({ open, server }, { draft, set, sets: [{ set, name: draft.name }] });
  await editor.waitFor(".ready");
  const home = await editor.openTab(server.url);
  await expect(home.find(".set-note")).toContainText("Used earlier in this browser");
  await editor.type(field("orders[0].points"), "33");
  await home.press(home.button("Use the draft"));
  await expect(home.find(".own-cards")).toHaveText("Type in your own cards");

  await editor.press(editor.button("New set"));
  await editor.press(editor.find(".way").first());
  await editor.press("[data-confirm]");
  await expect(home.find(".own-cards")).toHaveText("Continue typing in your cards");
  await expect(home.find(".set-note")).toContainText("Your version 1");
});

test("an effect keeps its blanks, and what is emptied or does nothing is marked", async ({ open, server }) => {
  const draft = await standard(server);
  const effects = [
    { kind: "points", points: 7 },
    { kind: "power", areas: ["bank"], amount: 2 },
  ];
  draft.technologies = [{ id: "a", name: { en: "Lmap", ja: "灯" }, industry: 1, effects }, ...draft.technologies];
  const editor = await openWith({ open, server }, { draft, draftSection: "technologies" });
  await editor.find(field("technologies[0].effects[0]")).focus();
  await pressKeys(editor, "ArrowDown");
  await expect(editor.find(field("technologies[0].effects[0].points"))).toHaveValue("");
  await pressKeys(editor, "ArrowUp", "ArrowUp");
  expect((await stored(editor)).technologies[0].effects).toEqual(effects);

  await editor.press(editor.page.getByLabel("Both languages"));
  await expect(editor.find(field("technologies[0].name.ja"))).toHaveCount(0);
  await editor.type(field("technologies[0].name.en"), "Lamp");
  await expect(editor.find(field("technologies[0].name.ja"))).toHaveValue("灯");

  const area = editor.find(field("technologies[0].effects[1].areas[0]"));
  await area.selectOption("");
  await expect(editor.find(".state")).toHaveText("1 thing to check");
  await expect(area).toHaveAccessibleDescription("Area: With no area, this does nothing.");
  for (const [tab, path] of [
    [4, "power_cards[1].cost"],
    [5, "areas.bank.gain"],
  ]) {
    await editor.press(editor.find(".sections button").nth(tab));
    await editor.type(field(path), "");
    await expect(editor.find(field(path))).toHaveAccessibleDescription(/Fill this in/);
  }
});

test("a phone's first screen shows cards, and says when the draft is not being kept", async ({ open, server }) => {
  const editor = await openWith({ open, server }, { draft: await standard(server) }, SMALL_SCREENS["375×553"]);
  await editor.waitFor(".ready");
  expect(await outOfSight(editor, ".face .card", '[data-row="0"]', '[data-row="1"]', "[data-play]")).toEqual([]);

  await editor.page.evaluate(() => {
    for (let size = 1 << 23, key = 0; size >= 1; ) {
      try {
        localStorage.setItem(key++, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await editor.type(field("orders[0].pay"), "c s t f y i b");
  await expect(editor.find(".notice")).toContainText("not keeping your draft");
  await editor.page.evaluate(() => localStorage.clear());
  await editor.type(field("orders[0].points"), "9");
  await expect(editor.find(".notice")).toHaveCount(0);
});
