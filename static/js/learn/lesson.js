// The lesson as a source of the table's model. The server plays it, and this browser keeps only its place in it.
import { ignoring } from "../lib/errors.js";
import { attempt } from "../lib/pending.js";
import { toast } from "../lib/screen.js";
import { recall, remember } from "../lib/storage.js";
import { request } from "../net/api.js";
import { say } from "./words.js";

/** @import { Action, CardSet, Event, LessonPlace, LessonStep } from "../../protocol" */
/** @import { Draft, Extras, Model, Press } from "../table/model.js" */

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
  /** @type {Draft} */
  #draft = {};
  /** The press that the server is answering. @type {Press | undefined} */
  #pressed;
  #isBusy = false;
  /** The learner has asked to be shown the last turn. */
  #isHelped = false;
  #seq = 0;
  #set;
  #happened;

  /** @param {CardSet} set @param {Awaited<ReturnType<typeof resume>>} start @param {(events: Event[]) => void} happened */
  constructor(set, { place, step, hasBegun }, happened) {
    this.place = place;
    this.step = step;
    this.hasBegun = hasBegun;
    this.#set = set;
    this.#happened = happened;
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
    const verbs = {
      act: (/** @type {Action} */ action) => this.#act(action),
      undo: () => this.#undo(),
      hint: topic === "alone" ? () => this.#help() : undefined,
    };
    return {
      set: this.#set,
      state,
      log,
      preview,
      seat: "red",
      occupants: { red: occupant(say("you")), blue: occupant(say("rival")) },
      seq: this.#seq,
      draft: Object.assign(this.#draft, { hint: this.wanted }),
      isBusy: this.#isBusy,
      pending: this.#pressed,
      verbs: this.step.answer.length ? verbs : undefined,
      extras,
    };
  }

  begin() {
    this.hasBegun = true;
    remember("lesson", this.place);
  }

  restart() {
    this.#isHelped = false;
    this.#go(START);
  }

  next() {
    this.#go({ step: this.place.step + 1, actions: [] });
  }

  /** Takes the whole of the last turn back. */
  retry() {
    return this.#go({ ...this.place, actions: [] });
  }

  /** @param {Action} action */
  #act(action) {
    const { place, step, wanted } = this;
    if (wanted && !isSame(action, wanted)) {
      this.#draft.church = undefined;
      toast(say("wrong"));
    } else if (step.topic === "alone") this.#go({ ...place, actions: [...place.actions, action] }, action);
    else this.#go({ step: place.step + 1, actions: [] }, action);
  }

  #undo() {
    const { step, actions } = this.place;
    this.#go(actions.length ? { step, actions: actions.slice(0, -1) } : { step: step - 1, actions }, "undo");
  }

  async #help() {
    if (!this.#isOnTrack) await this.retry();
    this.#isHelped = this.#isOnTrack;
  }

  get #isOnTrack() {
    return this.place.actions.every((action, index) => isSame(action, this.step.answer[index]));
  }

  /** @param {LessonPlace} place @param {Press} [press] */
  async #go(place, press) {
    if (this.#isBusy) return;
    [this.#isBusy, this.#pressed] = [true, press];
    await attempt(fetchStep(place), (step) => this.#arrive(place, step));
    [this.#isBusy, this.#pressed] = [false, undefined];
  }

  /** @param {LessonPlace} place @param {LessonStep} step */
  #arrive(place, step) {
    const played = step.log.slice(this.step.log.length);
    [this.place, this.step, this.#draft] = [place, step, {}];
    this.#seq++;
    remember("lesson", place);
    toast(null);
    if (played.length <= LONGEST_TURN) for (const events of played) this.#happened(events);
  }
}

/** @param {Action} action @param {Action | undefined} other */
const isSame = (action, other) =>
  other !== undefined && Object.entries(other).every(([key, value]) => `${Reflect.get(action, key)}` === `${value}`);
