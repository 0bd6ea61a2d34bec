// The table's door: make one for a screen, and hand it a source of models to draw.
import { listen } from "../lib/events.js";
import { Announcer } from "./announcer.js";
import { RoundBanner } from "./banner.js";
import { Explanation } from "./explanation.js";
import { Focus } from "./focus.js";
import { arrange } from "./layout.js";
import { narrate } from "./log.js";
import { tableOf } from "./model.js";
import { animate } from "./motion.js";
import { Panel } from "./panel.js";
import { promptView } from "./prompt.js";
import { ScoreSlip } from "./score-badge.js";
import { unlockSoundOnPress } from "./sound.js";

/** @import { Event } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Model, Parts, Table, Ui } from "./model.js" */

// In em, so that a larger default font is a smaller screen. The wide table's counters are too small for a finger.
const WIDE = "(min-width: 68.75em) and (min-height: 35em) and (not (pointer: coarse))";
const TABLET = "(min-width: 62em) and (min-height: 41em), (min-width: 46em) and (min-height: 57em)";
// Half a laptop's screen has a phone's tabs, and room for both players.
const ROOMY = "(min-width: 40em) and (min-height: 39em)";

export class TableView {
  /** @type {Ui} */
  #ui;
  #announcer;
  #banner;

  /** @param {AbortSignal} signal ends its listening */
  constructor(signal) {
    const [wide, tablet, roomy] = [WIDE, TABLET, ROOMY].map((query) => matchMedia(query));
    const banner = new RoundBanner(signal);
    /** @type {Ui} */
    const ui = {
      get layout() {
        return wide.matches ? "wide" : tablet.matches ? "tablet" : "phone";
      },
      get isRoomy() {
        return roomy.matches;
      },
      panel: new Panel(),
      drawn: [],
      rulebook: { top: 0 },
      explanation: new Explanation(signal),
      scoreSlip: new ScoreSlip(signal, () => banner.isShown && !wide.matches),
      focus: new Focus(signal),
      revealedHints: new WeakSet(),
      logLines: new WeakMap(),
    };
    this.#ui = ui;
    this.#announcer = new Announcer(signal);
    this.#banner = banner;
    unlockSoundOnPress(signal);
    // The views read the layout afresh.
    listen(window, "resize", () => {}, signal);
    listen(window, "translated", () => Object.assign(ui, { logLines: new WeakMap() }), signal);
  }

  /** @param {() => Model} source @param {(table: Table) => Parts} [parts] for a game that is not being played */
  draw(source, parts = (table) => ({ prompt: promptView(table) })) {
    const table = tableOf(source, this.#ui);
    table.ui.scoreSlip.follow(table);
    return [arrange(table, parts(table)), this.#banner.view(table), table.ui.explanation.view(table)];
  }

  /** Shows an action as it happens. Call before its state is drawn. @param {Model} model @param {Event[]} events */
  play(model, events) {
    animate(events, model.set);
    this.#banner.hear(events);
    this.tell(model, events);
  }

  /** The same for screen readers alone. @param {Model} model @param {Event[]} events */
  tell(model, events) {
    this.announce(
      narrate(
        tableOf(() => model, this.#ui),
        events,
      ),
    );
  }

  /** Tells screen readers. @param {Child} line */
  announce(line) {
    this.#announcer.say(line);
  }
}
