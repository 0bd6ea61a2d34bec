// Not tests: pictures of every screen in target/browser/screens/, to be looked at.
import { test } from "./support/fixtures.js";
import { LAPTOP, PHONE, SMALL_SCREENS } from "./support/player.js";
import { asked, Stage } from "./support/stage.js";
import { tourFront, tourGame } from "./support/tour.js";

for (const [device, screen] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  for (const locale of ["en", "ja"]) {
    test(`every screen: ${device} ${locale}`, async ({ open, server }) => {
      const visit = async (name, { page }) => {
        for (const colorScheme of ["light", "dark"]) {
          await page.emulateMedia({ colorScheme });
          await page.screenshot({ path: `target/browser/screens/${device}-${locale}-${colorScheme}/${name}.png` });
        }
      };
      await tourFront({ open, server }, { ...screen, locale }, visit);
      await tourGame({ open, server }, { ...screen, locale }, visit);
    });
  }
}

test("the README's pictures and the link preview", async ({ open, server }) => {
  const save = (target, name) => target.screenshot({ path: `target/browser/screens/${name}.png` });
  const isWellStocked = ({ orders, technologies }) => orders.length >= 3 && technologies.length >= 2;
  let [game, state] = [];
  while (!state || !isWellStocked(state.players.red)) {
    game = await Stage.create(server.url, undefined, { set: "meiji" });
    state = await game.playUntil((next) => next.round === 3 && next.turn > 4 && asked("red", "place")(next));
  }
  const red = await open(game.seatLink("red"));
  const blue = await open(game.seatLink("blue"));
  for (const [player, text] of [
    [blue, "Were you after that spot?"],
    [red, "I have other plans."],
  ]) {
    await player.type(".compose input", text);
    await player.page.keyboard.press("Enter");
    await red.page.getByText(text).first().waitFor();
  }
  await red.find(".compose input").blur();
  await save(red.page, "desktop");

  const phone = await open(game.seatLink("red"), {
    ...SMALL_SCREENS["360×640"],
    locale: "ja",
    deviceScaleFactor: 2,
  });
  await phone.waitFor(".prompt.mine .controls *");
  await save(phone.page, "phone");

  const home = await open(server.url, { viewport: { width: 1717, height: 630 } });
  await home.find(".print img").evaluate((image) => image.decode());
  await save(home.find(".print img"), "preview");
});
