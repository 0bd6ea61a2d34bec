// Everything that wakes the page comes through here, and is followed by a redraw. So other code changes state and never
// asks for one. A redraw waits for the next frame, by when all that awaited the event has run.

/** These come at every frame, and change nothing that is drawn. */
const CONTINUOUS = ["pointermove", "scroll", "wheel"];

let draw = () => {};
let frame = 0;

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage;
}

/** For the library's own use. */
export function redraw() {
  if (frame) return;
  frame = requestAnimationFrame(() => {
    frame = 0;
    draw();
  });
}

/** Drops the result, since a handler that returns false would cancel its event. @param {(event: any) => unknown} listener */
export const redrawing = (listener) => (/** @type {Event} */ event) => {
  if (!CONTINUOUS.includes(event.type)) redraw();
  listener(event);
};

/** @param {EventTarget} target @param {string} type @param {(event: any) => unknown} listener @param {AbortSignal} [signal] */
export function listen(target, type, listener, signal) {
  target.addEventListener(type, redrawing(listener), { signal, passive: type === "wheel" });
}

/** For a promise that the browser keeps: an answer, a module, a permission. @template T @param {Promise<T>} promise */
export const waitFor = (promise) => promise.finally(redraw);

/** @param {number} ms @returns {Promise<void>} */
export const sleep = (ms) => new Promise((resolve) => new Timer().start(ms, resolve));

/** `AbortSignal.timeout`, which iOS 15 lacks. @param {number} ms */
export function deadline(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

/** Runs one thing later. Starting it again replaces that. */
export class Timer {
  #id = 0;
  #signal;

  /** @param {AbortSignal} [signal] stops it for good */
  constructor(signal) {
    this.#signal = signal;
    signal?.addEventListener("abort", () => this.stop());
  }

  get isRunning() {
    return this.#id !== 0;
  }

  /** @param {number} ms @param {() => unknown} callback */
  start(ms, callback) {
    this.stop();
    if (this.#signal?.aborted) return;
    this.#id = setTimeout(() => {
      this.#id = 0;
      redraw();
      callback();
    }, ms);
  }

  /** @param {number} ms @param {() => unknown} callback */
  repeat(ms, callback) {
    this.start(ms, () => {
      this.repeat(ms, callback);
      callback();
    });
  }

  stop() {
    clearTimeout(this.#id);
    this.#id = 0;
  }
}
