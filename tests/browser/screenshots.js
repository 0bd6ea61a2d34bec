// Not tests: pictures of every screen in test-results/screens/, to be looked at.
import { test } from "./support/fixtures.js";
import { LAPTOP, PHONE } from "./support/player.js";
import { tourFront, tourGame } from "./support/tour.js";

for (const [device, screen] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  for (const locale of ["en", "ja"]) {
    test(`every screen: ${device} ${locale}`, async ({ open, server }) => {
      const visit = async (name, { page }) => {
        for (const colorScheme of ["light", "dark"]) {
          await page.emulateMedia({ colorScheme });
          await page.screenshot({ path: `test-results/screens/${device}-${locale}-${colorScheme}/${name}.png` });
        }
      };
      await tourFront({ open, server }, { ...screen, locale }, visit);
      await tourGame({ open, server }, { ...screen, locale }, visit);
    });
  }
}
