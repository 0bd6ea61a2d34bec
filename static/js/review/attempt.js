// One costly turn, played again on the table. The server plays and judges it, and this page keeps only what was tried.
import { fetchAttempt } from "../net/api.js";
import { Rehearsal } from "../table/rehearsal.js";

/** @import { Action, AttemptStep, Event } from "../../protocol" */
/** @import { Model } from "../table/model.js" */
/** @import { Reviewed } from "./findings.js" */
/** @import { Timeline } from "./timeline.js" */

export class Attempt {
  /** Null until the server has first answered. @type {AttemptStep | null} */
  step = null;
  #rehearsal;

  /**
   * @param {string} room @param {Reviewed} turn @param {Action[]} actions to go on from
   * @param {(events: Event[]) => void} changed with the events of the action that has just been taken, if one has
   */
  constructor(room, turn, actions, changed) {
    this.turn = turn;
    this.actions = actions;
    this.#rehearsal = new Rehearsal({
      stepAt: (/** @type {Action[]} */ actions) => fetchAttempt(room, { from: turn.from, actions }),
      after: (press) => (press === "undo" ? this.actions.slice(0, -1) : [...this.actions, press]),
      arrive: (actions, step) => {
        const events = this.step ? step.log.slice(this.actions.length).flat() : [];
        [this.actions, this.step] = [actions, step];
        changed(events);
      },
    });
    this.load();
  }

  /** Asks for the table as it stands after what has been tried. */
  load() {
    this.#rehearsal.go(this.actions);
  }

  restart() {
    this.#rehearsal.go([]);
  }

  /** Its part of the table's model. @param {Timeline} timeline @returns {Pick<Model, "state" | "log"> & Partial<Model>} */
  model(timeline) {
    const [{ step }, before] = [this, timeline.moments[this.turn.from]];
    const { verbs, ...progress } = this.#rehearsal.model();
    if (!step) return { ...before, ...progress };
    const table = { state: step.state, log: [...before.log, ...step.log], ...progress };
    return step.judgement ? { ...table, news: step.log.flat() } : { ...table, preview: step.preview, verbs };
  }
}
