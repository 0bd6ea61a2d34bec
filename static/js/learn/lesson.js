// The lesson as a source of the table's model. The server plays it, and this browser keeps only its place in it.
import { ignoring } from "../lib/errors.js";
import { toast } from "../lib/screen.js";
import { recall, remember } from "../lib/storage.js";
import { request } from "../net/api.js";
import { Rehearsal } from "../table/rehearsal.js";
import { say } from "./words.js";

/** @import { Action, CardSet, Event, LessonPlace, LessonStep } from "../../protocol" */
/** @import { Extras, Model } from "../table/model.js" */

/** @type {LessonPlace} */
const START = { step: 0, actions: [] };
/** More actions than this at once are a jump ahead, and are not acted out. */
const LONGEST_TURN = 8;

/** @type {(place: LessonPlace) => Promise<LessonStep>} */
const fetchStep = (place) => request("lesson", place);

/** Where this browser left off, unless a newer lesson has no such place. */
export async function resume() {
  const place = recall("lesson", /** @type {LessonPlace | null} */ (null));
  const step = place && (await fetchStep(place).catch(ignoring("bad_request", "illegal_action")));
  return step ? { place, step, hasBegun: true } : { place: START, step: await fetchStep(START), hasBegun: false };
}

export class Lesson {
  /** The learner has asked to be shown the last turn. */
  #isHelped = false;
  #rehearsal;
  #set;
  #happened;

  /** @param {CardSet} set @param {Awaited<ReturnType<typeof resume>>} start @param {(events: Event[]) => void} happened */
  constructor(set, { place, step, hasBegun }, happened) {
    this.place = place;
    this.step = step;
    this.hasBegun = hasBegun;
    this.#set = set;
    this.#happened = happened;
    this.#rehearsal = new Rehearsal({
      stepAt: fetchStep,
      after: (press) => (press === "undo" ? this.#placeBefore() : this.#placeAfter(press)),
      arrive: (place, step) => this.#arrive(place, step),
    });
  }

  get isWon() {
    return this.step.state.result?.winner === "red";
  }

  /** Any move may be made. */
  get #isFree() {
    return this.step.topic === "alone" && !this.#isHelped;
  }

  /** The move to make now. @returns {Action | undefined} */
  get wanted() {
    return this.#isFree ? undefined : this.step.answer[this.place.actions.length];
  }

  /** @param {Extras} extras @returns {Model} */
  model(extras) {
    const { state, log, preview, topic } = this.step;
    const occupant = (/** @type {string} */ name) => ({ name, online: true, computer: null });
    const { verbs, draft, ...progress } = this.#rehearsal.model();
    const hint = topic === "alone" ? () => this.#help() : undefined;
    return {
      set: this.#set,
      state,
      log,
      preview,
      seat: "red",
      occupants: { red: occupant(say("you")), blue: occupant(say("rival")) },
      ...progress,
      draft: Object.assign(draft, { hint: this.wanted }),
      verbs: this.step.answer.length ? { ...verbs, hint } : undefined,
      extras,
    };
  }

  begin() {
    this.hasBegun = true;
    remember("lesson", this.place);
  }

  restart() {
    this.#isHelped = false;
    this.#rehearsal.go(START);
  }

  next() {
    this.#rehearsal.go({ step: this.place.step + 1, actions: [] });
  }

  /** Takes the whole of the last turn back. */
  retry() {
    return this.#rehearsal.go({ ...this.place, actions: [] });
  }

  /** Unless it is the wrong move. @param {Action} action */
  #placeAfter(action) {
    const { place, step, wanted } = this;
    if (wanted && !isSame(action, wanted)) return void toast(say("wrong"));
    if (step.topic === "alone") return { ...place, actions: [...place.actions, action] };
    return { step: place.step + 1, actions: [] };
  }

  #placeBefore() {
    const { step, actions } = this.place;
    return actions.length ? { step, actions: actions.slice(0, -1) } : { step: step - 1, actions };
  }

  async #help() {
    if (!this.#isOnTrack) await this.retry();
    this.#isHelped = this.#isOnTrack;
  }

  get #isOnTrack() {
    return this.place.actions.every((action, index) => isSame(action, this.step.answer[index]));
  }

  /** @param {LessonPlace} place @param {LessonStep} step */
  #arrive(place, step) {
    const played = step.log.slice(this.step.log.length);
    [this.place, this.step] = [place, step];
    remember("lesson", place);
    if (played.length <= LONGEST_TURN) for (const events of played) this.#happened(events);
  }
}

/** @param {Action} action @param {Action | undefined} other */
const isSame = (action, other) =>
  other !== undefined && Object.entries(other).every(([key, value]) => `${Reflect.get(action, key)}` === `${value}`);
