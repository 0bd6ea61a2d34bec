import { expect, test } from "./support/fixtures.js";
import { awaitMove } from "./support/play.js";

test("my level is remembered, and a win offers the next with the same cards", async ({ open, server }) => {
  // Winning for real would take a whole game of good moves, so my resignation comes back as the computer's.
  const prepare = (page) =>
    page.routeWebSocket(/ws$/, (socket) => {
      socket.connectToServer().onMessage((text) => socket.send(text.replaceAll('"winner":"blue"', '"winner":"red"')));
    });
  const player = await open(server.url, { prepare });
  const slider = player.page.getByRole("slider", { name: "Computer’s level" });
  await expect(slider).toHaveAttribute("aria-valuetext", "Level 2 · Easy");
  await slider.press("ArrowRight");
  await player.page.reload();
  await expect(player.find(".level-picker b")).toHaveText("Level 3");

  await player.press(".start .indigo");
  await awaitMove(player);
  await expect(player.find(".mat.blue .who")).toContainText("Level 3");
  await player.press(player.button("Menu"));
  await player.press(player.button("Resign"));
  await player.press("[data-confirm]");

  // Another tab has chosen other cards since.
  await player.page.evaluate(() => localStorage.setItem("yokohama:set", '"standard"'));
  await player.press(player.button("Try level 4"));
  await expect(player.find(".mat.blue .who")).toContainText("Level 4");
  const set = await fetch(`${player.page.url().replace("/r/", "/api/rooms/")}/set`);
  expect((await set.json()).name.en).toBe("Meiji");
  await player.page.goto(server.url);
  await expect(slider).toHaveValue("4");
  await expect(player.find(".game-list li").first()).toContainText("Computer · Level 4");
});
