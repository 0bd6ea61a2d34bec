// Generated from the server's types by `UPDATE=1 cargo test typescript`. docs/protocol.md explains them.

export type Operation = { op: "add" | "replace" | "remove", path: string, value?: unknown };

export type Action = { "type": "keep_order", card: string, } | { "type": "place", area: Area, boost: boolean, } | { "type": "use_agent", area: Area, boost: boolean, } | { "type": "trade", rate: number, } | { "type": "take_technology", card: string, } | { "type": "place_station", area: Area, } | { "type": "take_church_card", card: string, offer: Array<Resource>, } | { "type": "take_bonus", card: string, } | { "type": "build", building: Building, } | { "type": "complete_order", card: string, } | { "type": "use_technology", card: string, option?: number, } | { "type": "upgrade", slot: number, } | { "type": "pass" } | { "type": "end_turn" };

export type Aim = { "type": "agent", area: Area, gets: Haul, } | { "type": "pays", feat: Feat, } | { "type": "exchange", card: string, } | { "type": "order", card: string, lacks: Bundle, };

export type Alert = { room: string, kind: AlertKind,
/**
 * The rival's.
 */
name: string, your_turn: boolean,
/**
 * The beginning of a chat message.
 */
text?: string,
/**
 * As the subscription gave it.
 */
language?: string, };

export type AlertKind = "turn" | "joined" | "chat" | "resigned" | "ended" | "rematch" | "rematch_began" | "low_time" | "out_of_time";

export type Alternative = {
/**
 * After how many actions of the game it branches off.
 */
from: number, steps: Array<ReplayStep>,
/**
 * What speaks for the better of the two, the weightiest first.
 */
reasons: Array<Reason>,
/**
 * The player's score after the better of the two, less that after the other. Absent if a draw
 * of orders leaves it open.
 */
points?: number, };

export type Area = "fishery" | "tea_plantation" | "silk_mill" | "copper_mine" | "bank" | "chinatown" | "port" | "laboratory" | "church" | "customs";

export type AreaPreview = { plus?: Plus,
/**
 * Plain, then with a boost if there is one to spend.
 */
card?: Array<Outlook>, agent?: Array<Outlook>, why?: Refusal, shares?: boolean, };

export type Areas = { fishery: Producer, tea_plantation: Producer, silk_mill: Producer, copper_mine: Producer, bank: Producer, chinatown: Chinatown, port: Port, laboratory: Laboratory, customs: Customs, };

export type Asset = "orders" | "technologies" | "church_cards" | "buildings" | "upgrades" | "agents";

export type AttemptPlace = {
/**
 * How many actions came before the turn.
 */
from: number,
/**
 * What has been tried in its place.
 */
actions: Array<Action>, };

export type AttemptStep = { state: State,
/**
 * Of the actions that were tried.
 */
log: Array<Array<Event>>,
/**
 * Until the turn is whole.
 */
preview?: Preview,
/**
 * Once it is.
 */
judgement?: Judgement, };

export type Bonus = { id: string,
/**
 * The 5+, 6+ and 7+ lines.
 */
gains: [Bundle, Bundle, Bundle], text?: Name, };

export type Building = "shop" | "trading_house";

export type Bundle = { [key in Resource]?: number };

export type ByChoice<T> = { cards?: { [key in string]: T }, rates?: { [key in number]: T }, slots?: { [key in number]: T }, buildings?: { [key in Building]?: T }, };

export type BySeat<T> = { red: T, blue: T, };

export type CardSet = { format: number, name: Name, open_areas: Array<Area>, power_cards: [PowerCard, PowerCard, PowerCard, PowerCard], orders: Array<Order>, technologies: Array<Technology>, church_cards: Array<ChurchCard>, bonuses: Array<Bonus>, areas: Areas, };

export type Cause = { "cause": "spreadsheet" } | { "cause": "rows" } | { "cause": "document" } | { "cause": "picture" } | { "cause": "archive" } | { "cause": "other_file" } | { "cause": "game_record" } | { "cause": "encoding" } | { "cause": "rich_text" } | { "cause": "code_fence" } | { "cause": "too_many_entries" } | { "cause": "look_alike", found: string, meant: string, } | { "cause": "odd_space" } | { "cause": "invisible_character" } | { "cause": "open_quote" } | { "cause": "unquoted_text", found: string, } | { "cause": "bad_key", found: string, } | { "cause": "duplicate_key", found: string, } | { "cause": "missing_comma" } | { "cause": "extra_comma" } | { "cause": "missing_equals" } | { "cause": "missing_colon" } | { "cause": "missing_value" } | { "cause": "unclosed_list" } | { "cause": "unclosed_table" } | { "cause": "cut_short" } | { "cause": "unexpected", found?: string, };

export type ChatLine = { seat: Seat, text: string, at: number, id?: string, };

export type Chinatown = { trades: Track, rates: Array<Rate>, };

export type ChurchCard = { id: string, faith: number, points: number, gain: Bundle, text?: Name, };

export type ClientMessage = { "type": "hello", token?: string, previews?: boolean, ahead?: boolean, seen?: boolean, recent?: boolean, } | { "type": "act", seq: number, action: Action, } | { "type": "undo", seq: number, } | { "type": "resign" } | { "type": "chat", text: string, id?: string, } | { "type": "rematch", same_deal?: boolean,
/**
 * A built-in set's name, or an id.
 */
set?: string, } | { "type": "cancel_rematch" } | { "type": "claim_time" } | { "type": "seen",
/**
 * The time of the last chat message that has been read.
 */
read?: number, } | { "type": "hint", seq: number, } | { "type": "learning" } | { "type": "ping" };

export type ClockState = {
/**
 * Milliseconds, as the message was written.
 */
left: BySeat<number>, running: Seat | null,
/**
 * The seat that has to see the game before the clock starts.
 */
awaits?: Seat,
/**
 * Whether the player to move has been given time, since no node was serving.
 */
extended?: boolean, seconds: number, increment: number, };

export type Contender = { name: string, computer: Level | null, };

export type Countable = "shop" | "trading_house" | "order" | "technology" | "church_card" | "cleared" | "imports" | "yen" | "goods" | "upgrade";

export type Customs = { clear: Track, };

export type Deed = "order" | "build" | "shop" | "trading_house" | "church_card" | "agent" | "technology" | "taken";

export type Effect = { "kind": "points", points: number, } | { "kind": "points_per", per: Countable, points: number, each?: number, } | { "kind": "power", areas: Array<Area>, amount?: number, agent?: boolean, } | { "kind": "reward", when: Area | Deed | Array<Area | Deed>, gain: Bundle, points?: number, agents?: number, } | { "kind": "exchange" } & Exchange | { "kind": "station" } | { "kind": "share" } | { "kind": "discount", on: Purchase | Array<Purchase>, yen: number, } | { "kind": "extra", of: Resource, amount: number, } | { "kind": "top_up", yen: number, };

export type Ending = "score" | "resignation" | "time";

export type ErrorCode = "bad_request" | "bad_message" | "bad_name" | "bad_chat" | "bad_token" | "bad_key" | "bad_clock" | "bad_subscription" | "bad_set" | "key_revoked" | "push_disabled" | "bad_origin" | "passphrase_needed" | "not_found" | "room_not_found" | "set_not_found" | "method_not_allowed" | "request_timeout" | "room_full" | "game_not_started" | "game_not_over" | "deal_in_play" | "game_over" | "stale" | "not_your_turn" | "not_a_player" | "illegal_action" | "cannot_undo" | "no_hints" | "no_clock" | "time_left" | "too_many_keys" | "log_full" | "too_large" | "rate_limited" | "too_many_sockets" | "too_many_sets" | "replaced" | "room_damaged" | "internal" | "storage_unavailable" | "server_full" | "server_outdated";

export type Event = { "type": "kept", seat: Seat, card: string, } | { "type": "placed", seat: Seat, area: Area, power: number, boost?: boolean, agent?: boolean, gain?: Bundle, } | { "type": "rent", seat: Seat, area: Area, gain: Bundle, } | { "type": "rewarded", seat: Seat, card: string, gain: Bundle, points?: number, agents?: number, } | { "type": "drew", seat: Seat, count: number, } | { "type": "traded", seat: Seat, rate: number, } | { "type": "took_technology", seat: Seat, card: string, yen: number, } | { "type": "placed_station", seat: Seat, area: Area, } | { "type": "took_church_card", seat: Seat, card: string, offer: Array<Resource>, } | { "type": "took_bonus", seat: Seat, card: string, gain: Bundle, } | { "type": "built", seat: Seat, area: Area, building: Building, yen: number, } | { "type": "completed", seat: Seat, card: string, } | { "type": "used_technology", seat: Seat, card: string, option?: number, points?: number, } | { "type": "earned_agent", seat: Seat, goal: Goal, } | { "type": "upgraded", seat: Seat, slot: number, power: number, yen: number, } | { "type": "passed", seat: Seat, step: Step, } | { "type": "skipped", seat: Seat, step: Step, why: Refusal, } | { "type": "ended_turn", seat: Seat, } | { "type": "round_began", round: number, first: Seat, } | { "type": "game_ended" } | { "type": "resigned", seat: Seat, } | { "type": "timed_out", seat: Seat, };

export type Exchange = Terms | { options: Array<Terms>, };

export type Failure = { code: ErrorCode, message: string, reason?: Refusal,
/**
 * Of the chat message that is refused.
 */
id?: string, };

export type Feat = { "type": "completes", card: string, } | { "type": "keeps", card: string, } | { "type": "new_orders", count: number, } | { "type": "agents", count: number, } | { "type": "clears", count: number, } | { "type": "technology", card: string, } | { "type": "church_card", card: string, } | { "type": "builds", area: Area, building: Building, } | { "type": "station", area: Area, } | { "type": "upgrades", slot: number, };

export type Finding = { "type": "line", line: Exclude<keyof Score, "total">, winner: number, loser: number, } | { "type": "majority", of: Majority, winner: number, loser: number, } | { "type": "luck", points: number, } | { "type": "slip", from: number, loss: number, } | { "type": "comeback", round: number, points: number, } | { "type": "level", points: number, } | { "type": "resumed", lead: number, } | { "type": "stopped", round: number, lead: number, } | { "type": "short" } | { "type": "sound", turns: number, of: number, };

export type Gains = { gain?: Bundle, points?: number, agents?: number, };

export type Games = { games: Array<ListedGame>,
/**
 * What to send as `after` for the next page.
 */
next: string | null, now: number,
/**
 * On any shelf.
 */
has_games: boolean, };

export type Goal = "technologies" | "orders" | "cleared" | "church_cards";

export type Goals = { technologies: number, orders: number, cleared: number, church_cards: number, };

export type Grade = "best" | "better" | "no_better";

export type Habit = { "type": "uncleared", imports: number, cleared: number, points: number, } | { "type": "open_orders", count: number, points: number, } | { "type": "no_orders", turns: number, } | { "type": "idle_agents", count: number, } | { "type": "idle_boosts", count: number, } | { "type": "spare_goods", count: number, points: number, } | { "type": "spare_yen", count: number, points: number, } | { "type": "empty_visits", turns: number, } | { "type": "passed_over", card: Wanted, turns: number, taken_by: Seat | null, } | { "type": "neglected", asset: Asset, count: number, turns: number, } | { "type": "overused", area: Area, visits: number, turns: number, } | { "type": "avoided", area: Area, turns: number, } | { "type": "details", turns: number, } | { "type": "gave_up", chance: number, };

export type Haul = { gain: Bundle,
/**
 * From an order or a technology.
 */
points: number, feats: Array<Feat>,
/**
 * A bonus card as well, whose gain is not counted.
 */
bonus?: boolean, };

export type HeldPowerCard = { power: number, upgraded: boolean,
/**
 * Where it lies this round.
 */
area: Area | null, };

export type Judgement = { grade: Grade,
/**
 * The points by which it beats the turn that was played, or falls short of it.
 */
gain: number,
/**
 * If it is the review's better turn as far as a draw, the points that it gave away after that.
 */
after_draw?: number, };

export type Laboratory = { yen_per_industry: number, };

export type LessonPlace = { step: number,
/**
 * What they have tried, at the last step.
 */
actions: Array<Action>, };

export type LessonStep = { topic: Topic,
/**
 * How many the lesson has.
 */
steps: number,
/**
 * The actions that the step asks for; at the last step, one way to win.
 */
answer: Array<Action>, state: State, log: Array<Array<Event>>, preview: Preview, };

export type Level = "easy" | "normal" | "hard" | `level-${number}`;

export type ListedGame = { room: string, seat: Seat,
/**
 * The key holds the other seat too.
 */
both?: boolean,
/**
 * It was taken up from a turn of another game.
 */
retry?: boolean, unread: number, clock?: ClockState, expires_at: number | null,
/**
 * This seat's, once the game has been reviewed.
 */
played_like?: PlayedLike, players: BySeat<Contender | null>, round: number | null, active: Seat | null,
/**
 * When the room was made, or the game last changed hands or ended.
 */
since: number, scores: BySeat<number> | null, result: Outcome | null, rematch: Rematch, rematch_first: Seat | null, };

export type Majority = "orders" | "industry";

export type Mistake = {
/**
 * Such as `orders[11].pay.tea`, or empty for the file as a whole.
 */
path: string,
/**
 * Known in TOML, and for a slip in the syntax of JSON.
 */
line?: number,
/**
 * In English: the card or area, and the cause.
 */
message: string, } & ({ "code": "not_text" } | { "code": "empty" } | { "code": "syntax" } | { "code": "newer_format", most: number, } | { "code": "needs_format_2" } | { "code": "missing" } | { "code": "unknown_key", meant?: string, } | { "code": "misplaced_key" } | { "code": "bad_number", least: number, most: number, } | { "code": "bad_text", most: number, } | { "code": "bad_choice", meant?: string, } | { "code": "not_a_list" } | { "code": "not_a_table" } | { "code": "not_a_boolean" } | { "code": "wrong_count", least: number, most: number, count: number, } | { "code": "duplicate_id" } | { "code": "listed_twice" } | { "code": "second_station" } | { "code": "clashing_effects" } | { "code": "agents_need_taken" });

export type Mistakes = Array<Mistake>;

export type Name = { en?: string, ja?: string, };

export type Noted = { orders: Array<string>, technologies: Array<string>, };

export type Occupant = { name: string, online: boolean, computer: Level | null, };

export type OfferedSet = {
/**
 * A built-in set's name, or an id.
 */
set: string, name: Name, };

export type Order = { id: string, pay: Bundle, points: number, gain: Bundle, text?: Name, };

export type Otherwise = { "type": "missed" } | { "type": "later", turns: number, } | { "type": "lost" } | { "type": "no_orders" } | { "type": "instead", feat: Feat, };

export type Outcome = {
/**
 * Nobody, in a draw.
 */
winner: Seat | null, reason: Ending, };

export type Outlook = { power: number,
/**
 * The yen that the rival's trading house would bring the rival.
 */
rent?: number, draw?: number, keep?: number,
/**
 * As many as the player could pay for, one after another.
 */
trades?: number,
/**
 * Technologies or church cards within reach.
 */
cards?: number,
/**
 * Why there is no trade or card within reach.
 */
no_choice?: Refusal, bonus?: number, build?: boolean,
/**
 * Why nothing could be built, though the power allows it.
 */
no_build?: Refusal, gain?: Bundle, points?: number, agents?: number, };

export type PlayedLike = { low: number, high: number, turns: number, };

export type Player = { stock: Stock, score: Score, power_cards: [HeldPowerCard, HeldPowerCard, HeldPowerCard, HeldPowerCard], next_card: number | null, agents: number, goals: Array<Goal>, drawn: number, orders: Array<string>, completed: Array<string>, technologies: Array<string>, sideways: Array<string>, church_cards: Array<string>, industry: number, shops: Array<Area>, trading_houses: Array<Area>, station: Area | null, };

export type Plus = { shop?: number, trading_house?: number, station?: number, technologies?: number, };

export type Port = { draw: Track, keep: Track, };

export type PowerCard = { power: number, upgraded: number,
/**
 * The upgrade's price in yen.
 */
cost: number, text?: Name, };

export type Preview = { areas?: { [key in Area]?: AreaPreview },
/**
 * By card or building: yen, or for a church card the number of offerings.
 */
prices?: { [key in string]: number },
/**
 * The cheapest offering for each church card within reach.
 */
offers?: { [key in string]: Array<Resource> }, why?: ByChoice<Refusal>,
/**
 * What a legal choice brings besides what it shows itself.
 */
extras?: ByChoice<Gains>,
/**
 * The types of action that could not be undone.
 */
final?: Array<string>, last_turn?: boolean, };

export type Producer = { gain: Track, };

export type Purchase = "shop" | "trading_house" | "technology" | "upgrade";

export type QrCode = { size: number, path: string, };

export type Rate = { pay: Bundle, gain: Bundle, };

export type Reason = { "type": "gains", feat: Feat, turns: number, otherwise: Otherwise, foreseen?: boolean, } | { "type": "blocks", area: Area, feat: Feat | null, foreseen?: boolean, } | { "type": "majority", of: Majority, is_won: boolean, foreseen?: boolean, } | { "type": "stock", more: Bundle, less: Bundle,
/**
 * How many more it has left, or if negative, fewer.
 */
agents?: number, } | { "type": "supplies", card: string, gain: Bundle, lacks: Bundle, };

export type Refusal = { "code": "wrong_step" } | { "code": "unknown_card" } | { "code": "unknown_rate" } | { "code": "unknown_slot" } | { "code": "not_available" } | { "code": "occupied" } | { "code": "no_boost" } | { "code": "no_agent" } | { "code": "cannot_pay", lacks: Bundle, } | { "code": "wrong_offer", needed: number, } | { "code": "too_few_kinds", needed: number, } | { "code": "already_built" } | { "code": "none_left" } | { "code": "already_upgraded" } | { "code": "not_an_exchange" } | { "code": "sideways" } | { "code": "unknown_option" };

export type Rematch = { offers: Array<Seat>, room: string | null,
/**
 * Who withdrew or declined the last offer.
 */
cancelled_by?: Seat,
/**
 * Whether it is the same deal again that is offered, or agreed.
 */
same_deal?: boolean,
/**
 * The id of the card set that is offered, or agreed, if it is not this room's.
 */
set?: string, };

export type Replay = { state: State, steps: Array<ReplayStep>,
/**
 * Where the next page begins, if there is one.
 */
next?: number, };

export type ReplayStep = { ops: Array<Operation>, events: Array<Event>, };

export type Resource = "copper" | "silk" | "tea" | "fish" | "yen" | "imports" | "cleared" | "boosts";

export type Review = {
/**
 * The margin foreseen from the deal, before the first action.
 */
start: number, turns: Array<TurnReview>,
/**
 * If a resignation or a clock ended the game, the margin that was foreseen then.
 */
cut_short?: number, takeaways?: BySeat<Takeaway>, played_like?: BySeat<PlayedLike | null>, };

export type ReviewProgress = { done: number, total: number,
/**
 * The turns that are done, from the one that `?from=` names.
 */
so_far?: Array<TurnReview>, };

export type Rivals = { rivals: Array<Tally>,
/**
 * In the latest of those games that have been reviewed, oldest first.
 */
played_like?: Array<PlayedLike>, };

export type RoomInfo = { players: BySeat<Occupant | null>, spectators: number,
/**
 * Whether someone is taking the lesson before they take the free seat.
 */
learning?: boolean, rematch: Rematch, clock?: ClockState,
/**
 * How many of the actions came from the game that this one takes up.
 */
resumed_at?: number,
/**
 * Whether its players have played this deal before.
 */
same_deal?: boolean, };

export type Rules = { rounds: number,
/**
 * In a round, both players' together.
 */
turns: number, agent_power: number, goals: Goals, build_power: number, bonus_powers: [number, number, number], shops: number, shop_price: number, trading_house_prices: [number, number, number, number], majority_points: number, };

export type Score = { orders: number, order_majority: number, technologies: number, industry_majority: number, church: number, trading_houses: number, shops: number, cleared: number, imports: number, yen: number, goods: number, total: number, };

export type Seat = "red" | "blue";

export type ServerMessage = { "type": "snapshot", seq: number, seat: Seat | null, state: State | null, log_from?: number, room: RoomInfo, chat: Array<ChatLine>, unread: number,
/**
 * Who would begin a rematch.
 */
rematch_first: Seat | null, expires_in_days?: number, version: string, log: Array<Array<Event>>, } | { "type": "patch", seq: number, events?: Array<Event>, undone?: boolean, clock?: ClockState, ops: Array<Operation>, } | { "type": "preview", seq: number, areas?: { [key in Area]?: AreaPreview },
/**
 * By card or building: yen, or for a church card the number of offerings.
 */
prices?: { [key in string]: number },
/**
 * The cheapest offering for each church card within reach.
 */
offers?: { [key in string]: Array<Resource> }, why?: ByChoice<Refusal>,
/**
 * What a legal choice brings besides what it shows itself.
 */
extras?: ByChoice<Gains>,
/**
 * The types of action that could not be undone.
 */
final?: Array<string>, last_turn?: boolean, } | { "type": "ahead", seq: number,
/**
 * Absent when they have no turn left.
 */
areas?: { [key in Area]?: AreaPreview },
/**
 * The slot of the power card that they would place.
 */
card?: number,
/**
 * That turn is in the next round, whose technologies are still secret.
 */
next_round?: boolean, } | { "type": "noted" } & Noted | { "type": "room", room: RoomInfo, } | { "type": "chat" } & ChatLine | { "type": "hint", seq: number, action: Action,
/**
 * What the plan that it begins does better than the next best.
 */
reason?: Reason, gets: Haul,
/**
 * What that is for, if the plan or an open order has a use for it.
 */
aim?: Aim, } | { "type": "error" } & Failure | { "type": "pong" };

export type SetCheck = { mistakes: Mistakes, warnings: Array<Warning>, };

export type SetConversion = {
/**
 * What the file says, valid or not. Null if its syntax is wrong.
 */
content: unknown,
/**
 * Null unless the set is valid.
 */
toml: string | null, mistakes: Mistakes, };

export type SetOffer = { sets: Array<OfferedSet>, };

export type State = { round: number, turn: number, first: Seat, active: Seat | null, step: Step, players: BySeat<Player>, technologies: [string | null, string | null, string | null, string | null, string | null], church_cards: [string | null, string | null, string | null, string | null, string | null, string | null], bonuses: [string, string, string], orders_left: number, rules: Rules, result: Outcome | null, legal: Array<Action>, can_undo: boolean, drawn: Array<string>, };

export type Step = { "type": "opening", keep: number, } | { "type": "place" } | { "type": "port", power: number, keep: number, } | { "type": "chinatown", power: number, trades: number, } | { "type": "laboratory", power: number, } | { "type": "station", power: number, } | { "type": "church", power: number, } | { "type": "bonus", area: Area, power: number, lines: number, } | { "type": "build", area: Area, power: number, } | { "type": "finish" } | { "type": "upgrade" } | { "type": "over" };

export type Stock = { [key in Resource]: number };

export type Summary = { room: RoomInfo, round: number | null, active: Seat | null, result: Outcome | null,
/**
 * The id of its card set.
 */
set: string, };

export type Takeaway = {
/**
 * What decided the game, and without a habit perhaps what the player did well.
 */
findings: Array<Finding>,
/**
 * The one thing to do otherwise next time.
 */
habit?: Habit, };

export type Tally = { won: number, lost: number, drawn: number,
/**
 * How many of those that were `won` had a hint, if any had.
 */
won_with_hints?: number, name: string, computer: Level | null, };

export type Technology = { id: string, name: Name, industry: number, text?: Name, } & ({ "effect": Effect } | { "effects": Array<Effect> });

export type Terms = { pay: Bundle, gain: Bundle, points?: number, };

export type Ticket = { room: string, seat: Seat, token: string, };

export type Topic = "first_order" | "second_order" | "gather" | "complete" | "majority" | "blocked" | "technology" | "industry" | "church" | "offering" | "undo" | "boost" | "bonus" | "shop" | "round_end" | "upgrade" | "customs" | "agent" | "catch" | "goals" | "port" | "draw" | "scoring" | "alone";

export type Track = Array<number>;

export type TurnReview = { seat: Seat,
/**
 * How many actions came before it.
 */
from: number,
/**
 * The final margin, as foreseen after it.
 */
expected: number,
/**
 * Red's.
 */
win_chance: number,
/**
 * The points that it gave away against the best turn found.
 */
loss: number,
/**
 * The best turn, up to its first hidden card.
 */
better?: Array<Action>,
/**
 * By how much the cards that it turned up moved the margin.
 */
luck: number,
/**
 * If it was the best turn, by how many points it beat the best on any other area.
 */
lead?: number, alternative?: Alternative,
/**
 * The `from` of a costlier turn that missed the same thing. Only a whole review has it.
 */
repeats?: number,
/**
 * If it is the costliest of several that missed the same thing, how many they are.
 */
open_for?: number, };

export type Wanted = { "type": "order", "id": string } | { "type": "technology", "id": string } | { "type": "church_card", "id": string } | { "type": "exchange", "id": string };

export type Warning = {
/**
 * As in a mistake. It may end in an optional key that the file leaves out.
 */
path: string, line?: number, message: string, } & ({ "code": "no_areas" } | { "code": "gives_nothing" } | { "code": "no_profit" } | { "code": "costs_nothing" } | { "code": "no_upgrade" } | { "code": "out_of_reach", most: number, } | { "code": "all_zero" } | { "code": "keeps_more_than_drawn", power: number, } | { "code": "no_rates" });
