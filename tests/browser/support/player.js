// A person at a browser of their own, who uses the page by mouse, finger or keyboard and by nothing else.
import { expect } from "@playwright/test";

export const LAPTOP = { viewport: { width: 1366, height: 768 } };
const touchScreen = (width, height) => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: true,
  input: "touch",
});
export const PHONE = touchScreen(360, 740);
/** What a browser leaves of two phones upright, of one on its side, and of a tablet. */
export const SMALL_SCREENS = {
  "375×553": touchScreen(375, 553),
  "360×640": touchScreen(360, 640),
  "740×360": touchScreen(740, 360),
  "1024×700": touchScreen(1024, 700),
};

const PATIENCE_MS = 60_000;
const NEAR_PX = 80;
const MOST_KEYS = 150;

export class Player {
  /** Console errors and uncaught exceptions so far. */
  errors = [];
  #input;
  #lastSpot = null;

  /** `options` are those of a browser context, with `input`, and `prepare(page)` to run before the first load. */
  static async open(browser, url, { input, prepare, ...options } = {}) {
    const context = await browser.newContext({ ...LAPTOP, locale: "en-GB", reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    context.setDefaultNavigationTimeout(PATIENCE_MS);
    const player = new Player(await context.newPage(), input);
    await prepare?.(player.page);
    await player.page.goto(url);
    return player;
  }

  constructor(page, input = "mouse") {
    this.#input = input;
    this.#use(page);
  }

  #use(page) {
    this.page = page;
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.on("pageerror", (error) => this.errors.push(error.stack));
  }

  /** Closes the page, and keeps the browser. */
  leave() {
    return this.page.close();
  }

  async comeBack(url) {
    this.#use(await this.page.context().newPage());
    await this.page.goto(url);
  }

  /** Clears the errors that a test has brought about on purpose. */
  forgive(pattern) {
    this.errors = this.errors.filter((error) => !pattern.test(error));
  }

  /** Another tab of the same browser. */
  async openTab(url = this.page.url()) {
    const tab = new Player(await this.page.context().newPage(), this.#input);
    await tab.page.goto(url);
    return tab;
  }

  find(selector) {
    return this.page.locator(selector);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** @param target a locator or a selector */
  async press(target) {
    const locator = (typeof target === "string" ? this.find(target) : target).last();
    if (this.#input === "keyboard") await this.#walkTo(locator);
    // The page takes a quick second press on one spot for half of a double tap.
    if (this.#input === "keyboard" || (await this.#isSameSpot(locator))) await this.settle();
    if (this.#input === "keyboard") await this.page.keyboard.press("Enter");
    else await (this.#input === "touch" ? locator.tap() : locator.click());
  }

  async type(selector, text) {
    if (this.#input !== "keyboard") return this.find(selector).fill(text);
    await this.#walkTo(this.find(selector));
    await this.page.keyboard.type(text);
  }

  settle() {
    return this.waitFor("html:not(.settling)");
  }

  /** Waits for the page to be redrawn. */
  drawn() {
    return this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** Waits until a function, run in the page, returns something, and returns that. */
  async until(look, parameter) {
    return (await this.page.waitForFunction(look, parameter, { polling: 30 })).jsonValue();
  }

  /** Keeps looking often, where a locator would back off. */
  async waitFor(selector) {
    await this.page.waitForFunction((wanted) => document.querySelector(wanted) !== null, selector, { polling: 30 });
  }

  /** Stops a clock that `page.clock.install()` has put in. It must be told a moment that has not yet passed. */
  async stopClock() {
    await this.page.clock.pauseAt((await this.page.evaluate(() => Date.now())) + 15_000);
  }

  /** The number of the state on show. */
  async seq() {
    return Number(await this.find(".table").getAttribute("data-seq"));
  }

  async #isSameSpot(locator) {
    const { x, y, width, height } = await locator.boundingBox();
    const [before, spot] = [this.#lastSpot, { x: x + width / 2, y: y + height / 2 }];
    this.#lastSpot = spot;
    return before !== null && Math.hypot(spot.x - before.x, spot.y - before.y) < NEAR_PX;
  }

  async #walkTo(locator) {
    const target = await locator.elementHandle();
    const isInRing = await target.evaluate((element) => element.matches("[data-choice], .prompt button"));
    for (let keys = 0; keys < MOST_KEYS; keys++) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
      await this.page.keyboard.press(isInRing ? "ArrowRight" : "Tab");
    }
    await expect(locator).toBeFocused();
  }
}
