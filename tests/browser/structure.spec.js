// The rules of the client's source that the linter cannot state.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "@playwright/test";

/** A folder imports only from rows above its own. `text` is the library's words. */
const LAYERS = [
  ["lib", "text"],
  ["net", "pieces"],
  ["share", "sets"],
  ["rules", "devices", "games", "new-game"],
  ["table", "home", "editor"],
  ["review"],
  ["play", "ending", "learn"],
  ["room"],
  ["."],
];

const withoutComments = (source) => source.replace(/\/\*.*?\*\/|^\s*\/\/[^\n]*/gms, "");

const modules = () =>
  readdirSync("static/js", { recursive: true })
    .filter((name) => name.endsWith(".js"))
    .map((name) => ({ name, code: withoutComments(readFileSync(join("static/js", name), "utf8")) }));

const folderOf = (name) => dirname(name).split("/")[0];
const layerOf = (name) => LAYERS.findIndex((row) => row.includes(folderOf(name)));

test("imports run one way", () => {
  const wrong = modules().flatMap(({ name, code }) =>
    [...code.matchAll(/(?:from |import\()"(\..*?)"/g)]
      .map(([, path]) => join(dirname(name), path))
      .filter((used) => folderOf(used) !== folderOf(name) && layerOf(used) >= Math.max(1, layerOf(name)))
      .map((used) => `${name} imports ${used}`),
  );
  expect(wrong).toEqual([]);
  expect(modules().filter(({ name }) => layerOf(name) < 0)).toEqual([]);
});

test("outside the library, nothing asks for a redraw or wakes the page without one", () => {
  const forbidden = /\bredraw\b|\.addEventListener\(|(?<!load\()\bimport\(|(?<!waitFor\()\bfetch\(/g;
  const wrong = modules()
    .filter(({ name }) => folderOf(name) !== "lib")
    .flatMap(({ name, code }) => (code.match(forbidden) ?? []).map((found) => `${name}: ${found}`));
  expect(wrong).toEqual([]);
});
