// The system's own Firefox and WebKit, which Playwright cannot drive, through their standard WebDriver protocols.
// Both have `goto(url)`, `evaluate(function, parameter)`, `perform(actions)`, `resize(size)` and `close()`.
// Both ask for reduced motion, since animations drawn without a graphics card take most of a core.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { expect } from "@playwright/test";
import WebSocket from "ws";

const isInstalled = (program) => spawnSync("sh", ["-c", `command -v ${program}`]).status === 0;

const callOf = (code, parameter) => `(${code})(${JSON.stringify(parameter)})`;

/** A browser's processes, with a home folder of their own. */
class Engine {
  #children = [];

  async start() {
    this.home = await mkdtemp(join(tmpdir(), "yokohama-browser-"));
    await this.connect();
    return this;
  }

  async configure(path, text) {
    await mkdir(dirname(join(this.home, path)), { recursive: true });
    await writeFile(join(this.home, path), text);
  }

  spawn(program, flags, env) {
    const options = { env: { ...process.env, HOME: this.home, LANG: "C.UTF-8", ...env }, detached: true };
    const child = spawn(program, flags, options);
    child.stdout.resume();
    child.stderr.resume();
    this.#children.unshift(child);
    return child;
  }

  async close() {
    for (const child of this.#children.filter(({ exitCode, signalCode }) => exitCode === null && !signalCode)) {
      // The whole group, since a browser is many processes.
      process.kill(-child.pid, "SIGTERM");
      await once(child, "exit");
    }
    await rm(this.home, { recursive: true, force: true, maxRetries: 10 });
  }
}

/** The first match in a program's output. */
const awaitLine = (stream, pattern) =>
  new Promise((resolve, reject) => {
    createInterface(stream)
      .on("line", (line) => pattern.test(line) && resolve(line.match(pattern)[0]))
      .on("close", () => reject(new Error(`The program ended without printing ${pattern}`)));
  });

const FIREFOX_PREFERENCES = {
  "ui.prefersReducedMotion": 1,
  // The rest spare the CPU frames and processes that nobody looks at.
  "layout.frame_rate": 10,
  "dom.ipc.processPrelaunch.enabled": false,
  "fission.autostart": false,
  "browser.newtab.preload": false,
  "extensions.webextensions.remote": false,
};

/** By WebDriver BiDi, which needs no geckodriver. */
export class Firefox extends Engine {
  static isInstalled = () => isInstalled("firefox-esr");
  #socket;
  #context;
  #answers = [];

  async connect() {
    const preferences = Object.entries(FIREFOX_PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});`);
    await this.configure("user.js", preferences.join("\n"));
    const firefox = this.spawn("firefox-esr", ["--headless", "--profile", this.home, "--remote-debugging-port=0"]);
    this.#socket = new WebSocket(`${await awaitLine(firefox.stderr, /ws:\/\/\S+/)}/session`);
    this.#socket.on("message", (data) => {
      const message = JSON.parse(data);
      this.#answers[message.id]?.(message);
    });
    await once(this.#socket, "open");
    await this.#ask("session.new", { capabilities: {} });
    this.#context = (await this.#ask("browsingContext.getTree")).contexts[0].context;
  }

  async #ask(method, params) {
    const answer = await new Promise((resolve) => {
      const id = this.#answers.push(resolve) - 1;
      this.#socket.send(JSON.stringify({ id, method, params: { context: this.#context, ...params } }));
    });
    if (answer.error) throw new Error(`${method}: ${answer.message}`);
    return answer.result;
  }

  goto = (url) => this.#ask("browsingContext.navigate", { url, wait: "complete" });
  perform = (actions) => this.#ask("input.performActions", { actions });
  resize = (viewport) => this.#ask("browsingContext.setViewport", { viewport });

  async evaluate(code, parameter) {
    const call = {
      expression: `(async () => JSON.stringify((await ${callOf(code, parameter)}) ?? null))()`,
      awaitPromise: true,
    };
    const answer = await this.#ask("script.evaluate", { ...call, target: { context: this.#context } });
    if (answer.exceptionDetails) throw new Error(answer.exceptionDetails.text);
    return JSON.parse(answer.result.value);
  }
}

/** WebKitGTK's MiniBrowser, by classic WebDriver. It has no headless mode. */
export class WebKit extends Engine {
  static isInstalled = () => isInstalled("WebKitWebDriver") && isInstalled("Xvfb");
  #url;

  async connect() {
    await this.configure(".config/gtk-3.0/settings.ini", "[Settings]\ngtk-enable-animations=false");
    const display = this.spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1600x1000x24"]);
    const env = {
      DISPLAY: `:${await awaitLine(display.stdout, /\d+/)}`,
      // Imitating a graphics card is slower than doing without, though the driver then takes no screenshots.
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    };
    const port = await freePort();
    this.spawn("WebKitWebDriver", [`--port=${port}`], env);
    this.#url = `http://127.0.0.1:${port}`;
    await expect(() => this.#ask("/status")).toPass();
    this.#url += `/session/${(await this.#ask("/session", { capabilities: {} })).sessionId}`;
  }

  async #ask(path, body) {
    const { value } = await (
      await fetch(this.#url + path, body && { method: "POST", body: JSON.stringify(body) })
    ).json();
    if (value?.error) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }

  goto = (url) => this.#ask("/url", { url });
  perform = (actions) => this.#ask("/actions", { actions });
  evaluate = (code, parameter) => this.#ask("/execute/sync", { script: `return ${callOf(code, parameter)}`, args: [] });

  async resize({ width, height }) {
    const [across, down] = await this.evaluate(() => [outerWidth - innerWidth, outerHeight - innerHeight]);
    await this.#ask("/window/rect", { width: width + across, height: height + down });
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
