import { expect, test } from "./support/fixtures.js";
import { join } from "./support/play.js";

test("the passphrase is asked once, and never of a guest", async ({ open, serve }) => {
  const server = await serve({ flags: ["--passphrase", "ひらけ ごま"] });
  const host = await open(server.url);
  const field = host.page.getByRole("textbox", { name: "Passphrase" });

  await host.press(host.button("Play a friend"));
  await expect(field).toBeFocused();
  await host.page.keyboard.press("Escape");
  await expect(host.find(".toast")).toContainText("passphrase");

  await host.press(host.button("Play a friend"));
  await field.fill("open barley");
  await field.press("Enter");
  await expect(host.page.getByRole("alert")).toHaveText("That is not the passphrase.");
  // Filling presses no key, so an Enter this soon would pass for the echo of the last.
  await host.settle();
  await field.fill("ひらけ ごま");
  await field.press("Enter");
  await host.page.waitForURL(/\/r\//);
  await join(await open(host.page.url()));
  await host.waitFor(".table");

  await host.page.goto(server.url);
  await host.press(host.button("Play the computer"));
  await host.waitFor(".table");
  host.errors = host.errors.filter((error) => !error.includes("403"));
});
