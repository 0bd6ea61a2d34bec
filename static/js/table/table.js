// The table's door: make one for a screen, and hand it a source of models to draw.
import { redraw } from "../lib/screen.js";
import { Announcer } from "./announcer.js";
import { Focus } from "./focus.js";
import { layout } from "./layout.js";
import { narrate } from "./log.js";
import { tableOf } from "./model.js";
import { animate } from "./motion.js";
import { promptView } from "./prompt.js";

/** @import { Event } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Parts } from "./layout.js" */
/** @import { Model, Table, Ui } from "./model.js" */

export class TableView {
  /** @type {Ui} */
  #ui;
  #announcer;

  /** @param {AbortSignal} signal ends its listening */
  constructor(signal) {
    const roomy = matchMedia("(min-width: 1100px)");
    const ui = {
      get isNarrow() {
        return !roomy.matches;
      },
      focus: new Focus(signal),
      revealedHints: new WeakSet(),
      logLines: new WeakMap(),
    };
    this.#ui = ui;
    this.#announcer = new Announcer(signal);
    roomy.addEventListener("change", redraw, { signal });
    addEventListener("translated", () => Object.assign(ui, { logLines: new WeakMap() }), { signal });
  }

  /** @param {() => Model} source @param {(table: Table) => Parts} [parts] for a game that is not being played */
  draw(source, parts = (table) => ({ prompt: promptView(table) })) {
    const table = tableOf(source, this.#ui);
    return layout(table, parts(table));
  }

  /** Shows an action as it happens. Call before its state is drawn. @param {Model} model @param {Event[]} events */
  play(model, events) {
    const table = tableOf(() => model, this.#ui);
    animate(events, model.set);
    this.announce(narrate(table, events));
  }

  /** Tells screen readers. @param {Child} line */
  announce(line) {
    this.#announcer.say(line);
  }
}
