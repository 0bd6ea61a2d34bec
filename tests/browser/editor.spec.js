// The card set editor, as someone with a box of cards uses it.
import { readFile } from "node:fs/promises";
import english from "../../static/js/text/en/editor.js";
import { expect, test } from "./support/fixtures.js";
import { awaitMove } from "./support/play.js";
import { PHONE } from "./support/player.js";
import { keysFor, sampleOf, typedPart, typeKeys } from "./support/typist.js";

const field = (path) => `[data-path="${path}"]`;
const fetchSet = async (server, name) => (await fetch(`${server.url}api/sets/${name}`)).json();
const convert = async (server, body) => (await fetch(`${server.url}api/sets/convert`, { method: "POST", body })).json();

async function openCopy({ open, server }, options) {
  const editor = await open(`${server.url}editor?from=meiji`, options);
  await editor.waitFor(".ready");
  return editor;
}

async function download(editor) {
  const [file] = await Promise.all([editor.page.waitForEvent("download"), editor.press(editor.button("Download"))]);
  return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
}

const openFile = (editor, text) =>
  editor.find("[type=file]").setInputFiles({ name: "box.toml", mimeType: "text/plain", buffer: Buffer.from(text) });

test("every kind of mistake, cause and warning has its words", async () => {
  const types = await readFile("static/protocol.d.ts", "utf8");
  const keys = (type, tag, prefix) =>
    [...types.match(`export type ${type} =[^]*?;\n`)[0].matchAll(`"${tag}": "(\\w+)"`)].map(([, it]) => prefix + it);
  const wanted = [
    ...keys("Mistake", "code", "mistake."),
    ...keys("Cause", "cause", "cause."),
    ...keys("Warning", "code", "warning."),
  ];
  expect(wanted).toEqual(expect.arrayContaining(["mistake.missing", "cause.spreadsheet", "warning.no_rates"]));
  expect(wanted.filter((key) => !english[key])).toEqual(["mistake.wrong_count"]);
});

test("a box is typed in without the mouse, and downloads as a file that --set plays", async ({
  open,
  server,
  serve,
}) => {
  const box = sampleOf(await fetchSet(server, "meiji"));
  const editor = await open(server.url);
  await editor.press('[href="editor"]');
  await editor.press(editor.find(".way").first());
  await expect(editor.find(field("orders[0].pay"))).toBeFocused();
  for (const keys of Object.values(keysFor(box))) await typeKeys(editor.page, keys);
  await expect(editor.find("[data-play]")).toBeFocused();
  await expect(editor.find(".state")).toHaveText("Ready to play");

  const file = await download(editor);
  expect(file.name).toBe("card-set.toml");
  const played = await (await fetch(`${(await serve({ set: file.text })).url}api/set`)).json();
  expect(typedPart(played)).toEqual(typedPart(box));
});

test("Enter stops at each gap that the card needs filled", async ({ open, server }) => {
  const editor = await open(`${server.url}editor`);
  await editor.press(editor.find(".way").first());
  for (const [keys, stop] of [
    ["3t\n", "orders[0].points"],
    ["4\n", "orders[1].pay"],
    ["\n", "technologies[0].name.en"],
    ["A\n2\n4\n", "technologies[0].effects[0].when[0]"],
    ["po\n", "technologies[0].effects[0].gain"],
    ["y\n", "technologies[1].name.en"],
  ]) {
    await editor.page.keyboard.type(keys);
    await expect(editor.find(field(stop))).toBeFocused();
  }
});

test("a mistake shows at its field, in the user's language, until it is mended", async ({ open, server }) => {
  const editor = await openCopy({ open, server }, { locale: "ja-JP" });
  await editor.type(field("orders[2].points"), "１００");
  await editor.type(field("orders[3].pay"), "金3");
  await expect(editor.find('[data-row="2"] .mistakes')).toHaveText("勝利点：0から99までの整数を入力してください。");
  await expect(editor.find('[data-row="3"] .mistakes')).toContainText("「金」は読み取れません。「茶3 魚1」のように");

  await editor.press(editor.find(".sections button").last());
  await editor.press("[data-play]");
  await expect(editor.find(field("orders[2].points"))).toBeFocused();
  await editor.page.keyboard.insertText("１２");
  await expect(editor.find(".face .reward")).toContainText("12");
  await editor.type(field("orders[3].pay"), "銅３");
  await expect(editor.find(".state")).toHaveText("遊べます");
});

test("the draft and its undo outlive a reload, and a server that is away", async ({ open, server }) => {
  const editor = await openCopy({ open, server });
  const points = editor.find(field("orders[0].points"));
  const original = await points.inputValue();
  await server.halt();
  await points.fill("77");
  await editor.press(editor.button("Remove the card"));
  await expect(editor.find(".state")).toContainText("Saved here, but not checked");
  expect((await download(editor)).name).toBe("Meiji-my-copy.json");
  await server.resume();
  editor.forgive(/ERR_CONNECTION/);

  await editor.page.reload();
  await editor.waitFor(".ready");
  for (const [keys, value] of [
    ["Control+z", "77"],
    ["Control+z", original],
    ["Control+y", "77"],
  ]) {
    await editor.page.keyboard.press(keys);
    await expect(points).toHaveValue(value);
  }
});

test("a file opens whole, and one with mistakes can be mended", async ({ open, server }) => {
  const toml = await readFile("sets/meiji.toml", "utf8");
  const editor = await open(`${server.url}editor`);
  await openFile(editor, "name = “Mine”");
  await expect(editor.find("dialog")).toContainText(`Line 1: Type " in place of “ here.`);
  await editor.page.keyboard.press("Escape");
  // Larger than any set, as a workbook with photos is.
  await openFile(
    editor,
    Buffer.concat([await readFile("tests/fixtures/other-files/cards.xlsx"), Buffer.alloc(2 << 20)]),
  );
  await expect(editor.find("dialog")).toContainText("It is a spreadsheet.");
  await editor.page.keyboard.press("Escape");

  const [faith, number] = toml.match(/faith = (\d+),/);
  await openFile(editor, toml.replace(faith, 'faith = "three",'));
  await expect(editor.find("dialog .mistakes")).toHaveText(/^Line \d+: Church card 1: Faith: Type a whole number/);
  await editor.press(editor.button("Open it anyway"));
  await editor.press(editor.button("1 thing to mend"));
  await expect(editor.find(":focus")).toHaveValue("three");
  await editor.page.keyboard.type(number);
  expect((await download(editor)).text).toBe((await convert(server, toml)).toml);
});

test("on a phone, a card is changed by touch and played against the computer", async ({ open, serve }) => {
  const server = await serve({ flags: ["--passphrase", "開港"] });
  const editor = await openCopy({ open, server }, PHONE);
  await editor.type(field("orders[0].pay"), "");
  for (const thing of ["Silk", "Silk", "Yen"]) await editor.press(`.palette [title="${thing}" i]`);
  expect(await editor.page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  await editor.press("[data-play]");
  await editor.type("[name=passphrase]", "開港");
  await editor.page.keyboard.press("Enter");

  await expect(editor.find(".set-note")).toContainText("Meiji (my copy)");
  await editor.press(".start .indigo");
  await awaitMove(editor);
  const set = await (await fetch(`${editor.page.url().replace("/r/", "/api/rooms/")}/set`)).json();
  expect(set.orders[0].pay).toEqual({ silk: 2, yen: 1 });
  editor.forgive(/403/);
});
