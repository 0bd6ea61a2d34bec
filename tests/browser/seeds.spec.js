// What makes a failure repeatable.
import { expect, test } from "./support/fixtures.js";
import { reseed } from "./support/random.js";
import { asked, Stage } from "./support/stage.js";

test("one seed gives one deal and one game, and another seed another", async ({ serve }) => {
  const play = async (title) => {
    const game = await Stage.create((await serve({ seed: reseed(title) })).url);
    const deal = await game.playUntil(asked("red", "opening"));
    return { deal, later: await game.playUntil(({ round }) => round === 2) };
  };
  const [first, again, other] = [await play("one"), await play("one"), await play("another")];
  expect(again).toEqual(first);
  expect(other.deal).not.toEqual(first.deal);
});
