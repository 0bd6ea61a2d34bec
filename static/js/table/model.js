// What the table is drawn from. A live game and a replay are two sources of this model; the table knows neither.
import { playerName } from "../pieces/names.js";

/** @import { Action, BySeat, CardSet, Event, Noted, Occupant, Preview, Resource, Seat, State } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */

/**
 * Only the first five are needed to draw a position.
 * @typedef {object} Model
 * @property {CardSet} set
 * @property {State} state
 * @property {Event[][]} log the events of each action so far
 * @property {Seat | null} seat the viewer's, or null for a spectator
 * @property {BySeat<Occupant | null>} occupants
 * @property {number} [seq] numbers the state, so that a late answer is not taken for the next question's
 * @property {State[]} [states] after each number of actions, with gaps until the earlier ones have been fetched
 * @property {Event[]} [news] what to mark on the table: unless given, what the rival has just done
 * @property {Preview | null} [preview] of the question that I am asked; while I wait, of the areas at my next turn
 * @property {{ card: number, isNextRound: boolean }} [ahead] that next turn, and the slot of its power card
 * @property {Noted} [noted] the orders and technologies that the viewer has been shown
 * @property {Draft} [draft]
 * @property {boolean} [isBusy] an answer is on its way, or the question has not wholly arrived
 * @property {Press} [pending] the press that is being answered
 * @property {{ speeds: Speed[], speed: Speed, choose: (speed: Speed) => void }} [pace] of the computer's moves
 * @property {Verbs} [verbs] without them, nothing can be played
 * @property {(entry: number) => void} [showEntry] leads from an entry of the log to its turn
 * @property {Extras} [extras]
 */
/**
 * @typedef {object} Verbs
 * @property {(action: Action) => void} act
 * @property {() => void} undo
 * @property {() => void} [hint]
 * @property {() => void} [skipAhead] past the pauses between the computer's actions
 */
/** @typedef {Action | "undo"} Press */
/** @typedef {"steady" | "brisk" | "instant"} Speed */
/** @typedef {{ prompt: Child, centre?: Child, aside?: Child }} Parts that a finished game fills in its own way */
/**
 * What the player has picked towards an action, but not yet sent.
 * @typedef {{ boost?: boolean, agent?: boolean, church?: { card: string, offer: Resource[] },
 *   hint?: Action | "asked", why?: (table: Table) => Child }} Draft
 */
/**
 * What the page around the game adds to the table, which finds each its place in every layout.
 * @typedef {object} Extras
 * @property {{ text: Child, control?: Child }} [trouble] why no move can be sent just now
 * @property {(seat: Seat) => Child} [clock] beside each score
 * @property {Child} [turnLabel] in place of "Your turn"
 * @property {Child} [note] under the prompt, when it is not my move
 * @property {Child} [controls] by the prompt, when it is not my move
 * @property {{ links?: Child, settings?: Child, last?: Child }} [menu] made with `menuItem` and `menuSwitch`
 * @property {{ view: () => Child, unread: number }} [chat]
 * @property {Child} [otherRematches] the buttons that offer the same deal or other cards, after a game
 * @property {{ open: (at: number) => void, watch: (from: number, to: number) => void }} [replay] of a game in play
 * @property {number} [resumedAt] how many actions the game took over from another
 * @property {Notice} [notice]
 */
/** @typedef {{ text: string, buttons: Child }} Notice */

/**
 * What the table remembers between drawings.
 * @typedef {object} Ui
 * @property {"phone" | "tablet" | "wide"} layout
 * @property {boolean} isRoomy
 * @property {import("./panel.js").Panel} panel
 * @property {string[]} drawn the orders drawn, as they were first laid out
 * @property {{ top: number }} rulebook how far it was read
 * @property {import("./explanation.js").Explanation} explanation
 * @property {import("./score-badge.js").ScoreSlip} scoreSlip
 * @property {import("./focus.js").Focus} focus
 * @property {WeakSet<Action>} revealedHints
 * @property {WeakMap<Event, Child>} logLines the log is long, and a line changes only with the language
 */
/**
 * A model with its gaps filled, as the views take it. `latest` is for a dialog, which outlives a drawing.
 * @typedef {Model & Required<Pick<Model, "seq" | "news" | "draft" | "isBusy" | "extras">> & { preview: Preview,
 *   isMyMove: boolean, near: Seat, names: BySeat<string>, layout: Ui["layout"], isNarrow: boolean, ui: Ui,
 *   latest: () => Table }} Table
 */

/** @param {() => Model} source @param {Ui} ui @returns {Table} */
export function tableOf(source, ui) {
  const model = source();
  const { state, log, seat, occupants, verbs } = model;
  return {
    seq: log.length,
    draft: {},
    isBusy: false,
    extras: {},
    ...model,
    news: model.news ?? newsFor(seat, log),
    preview: model.preview ?? {},
    isMyMove: Boolean(verbs) && seat !== null && state.active === seat,
    near: seat ?? "red",
    names: { red: playerName(occupants.red), blue: playerName(occupants.blue) },
    layout: ui.layout,
    isNarrow: ui.layout !== "wide",
    ui,
    latest: () => tableOf(source, ui),
  };
}

/** @param {Event[]} entry */
export const actorOf = ([first]) => (first && "seat" in first ? first.seat : null);

/** What the rival has done since I last acted; for a spectator, the latest turn. @param {Seat | null} seat @param {Event[][]} log */
function newsFor(seat, log) {
  const latest = actorOf(log.at(-1) ?? []);
  if (latest === seat) return [];
  return log.slice(log.findLastIndex((entry) => actorOf(entry) !== latest) + 1).flat();
}
