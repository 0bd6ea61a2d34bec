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

const PATIENCE_MS = 30_000;
const NEAR_PX = 48;
const MOST_KEYS = 150;

/** The result asks for the review unasked, and so may meet a halted server, or a deal that is in play again. */
const isFault = (message) =>
  message.type() === "error" && !(message.location().url.includes("/review?") && /net::|409/.test(message.text()));

const matches = (selector) => document.querySelector(selector) !== null;

/** Runs in the page. Looks whenever the page changes, and now and then for what is not in its DOM. */
function watch(look, parameter) {
  return new Promise((resolve, reject) => {
    const observer = new MutationObserver(check);
    const timer = setInterval(check, 200);
    async function check() {
      const found = await Promise.try(look, parameter).catch((error) => reject(error) ?? error);
      if (!found) return;
      observer.disconnect();
      clearInterval(timer);
      resolve(found);
    }
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    check();
  });
}

/** Runs in the page. The middle of the last match, once it is at rest and uncovered. */
async function spotOf(selector) {
  await new Promise(requestAnimationFrame);
  const target = [...document.querySelectorAll(selector)].at(-1);
  if (!target || document.getAnimations().some(({ effect }) => effect.target.contains(target))) return null;
  target.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const { x, y, width, height } = target.getBoundingClientRect();
  const spot = { x: x + width / 2, y: y + height / 2 };
  // Stands in for the moment that a person takes to look, which the page would have them wait.
  document.documentElement.classList.remove("settling", "interrupted");
  return target.contains(document.elementFromPoint(spot.x, spot.y)) && spot;
}

export class Player {
  /** Console errors and uncaught exceptions so far. */
  errors = [];
  /** The players that `openTab` has made. */
  tabs = [];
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
    page.on("console", (message) => isFault(message) && this.errors.push(message.text()));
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
    this.tabs.push(tab);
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
    if (this.#input === "keyboard") return this.#enter(locator);
    const { x, y, width, height } = await locator.boundingBox();
    await this.#pauseToLook({ x: x + width / 2, y: y + height / 2 });
    await (this.#input === "touch" ? locator.tap() : locator.click());
  }

  /** A press for a fraction of the CPU, for the hundreds in a game. It counts on the page to hold still. */
  async pressQuickly(selector) {
    if (this.#input === "keyboard") return this.press(selector);
    await this.pressAt(await this.until(spotOf, selector));
  }

  async pressAt(spot) {
    await this.#pauseToLook(spot);
    await (this.#input === "touch" ? this.page.touchscreen.tap(spot.x, spot.y) : this.page.mouse.click(spot.x, spot.y));
  }

  async type(selector, text) {
    if (this.#input !== "keyboard") return this.find(selector).fill(text);
    await this.#walkTo(this.find(selector));
    await this.page.keyboard.type(text);
  }

  /** Waits too, or an option that scrolls to where this press was would be taken for a double tap. */
  async openOptions() {
    await this.press("summary");
    await this.drawn();
    await this.settle();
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
    const call = `(${watch})(${look}, ${JSON.stringify(parameter)})`;
    const failure = new Error(`Waited in vain for ${look.name}(${JSON.stringify(parameter) ?? ""})`);
    const attempt = () =>
      this.page.evaluate(call).catch((error) => (/navigat/.test(error.message) ? attempt() : Promise.reject(error)));
    // The page's own clock may have been stopped.
    let timer;
    const expiry = new Promise((_, reject) => (timer = setTimeout(reject, PATIENCE_MS, failure)));
    return Promise.race([attempt(), expiry]).finally(() => clearTimeout(timer));
  }

  /** Sees it at once, where a locator would back off. */
  async waitFor(selector) {
    await this.until(matches, selector);
  }

  has(selector) {
    return this.page.evaluate(matches, selector);
  }

  /** Stops a clock that `page.clock.install()` has put in. It must be told a moment that has not yet passed. */
  async stopClock() {
    await this.page.clock.pauseAt((await this.page.evaluate(() => Date.now())) + 15_000);
  }

  /** The number of the state on show. */
  async seq() {
    return Number(await this.until(() => document.querySelector(".table")?.dataset.seq));
  }

  /** The page drops a press that comes too soon after the last on its spot, or after the rival's move. */
  async #pauseToLook(spot) {
    const before = this.#lastSpot;
    this.#lastSpot = spot;
    const isNear = before && Math.hypot(spot.x - before.x, spot.y - before.y) < NEAR_PX;
    // What has to be scrolled to may land anywhere.
    const isOffScreen = spot.y < 0 || spot.y > this.page.viewportSize().height;
    if (isOffScreen) await this.drawn();
    await (isNear || isOffScreen ? this.settle() : this.waitFor("html:not(.interrupted)"));
  }

  async #enter(locator) {
    await this.#walkTo(locator);
    await this.settle();
    await this.page.keyboard.press("Enter");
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
