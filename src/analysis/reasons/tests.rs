//! Reasons are checked as a program would check them: from the JSON of the record and of the steps.

use std::{collections::BTreeSet, sync::Arc};

use rand::{SeedableRng, rngs::SmallRng};
use serde_json::{Value, json};

use super::Comparison;
use crate::{
    analysis::{
        Turn,
        alternative::{alternative, compare, played_on},
    },
    bot,
    game::{CardSet, Deal, History, Seat, Step},
    level::Level,
};

/// A line of play as it is told, from where the two part.
struct Story {
    /// The player's own events: of this turn, and of each later one that is known.
    own: Vec<Vec<Value>>,
    /// The rival's, by turn.
    rivals: Vec<Vec<Value>>,
    /// The state where the turn ends, and the last that is known.
    end: Value,
    last: Value,
    is_record: bool,
}

fn events_of(seat: Seat, events: impl IntoIterator<Item = Value>) -> Vec<Value> {
    events.into_iter().filter(|event| event["seat"] == json!(seat)).collect()
}

fn list(value: &Value) -> Vec<Value> {
    value.as_array().unwrap().clone()
}

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap_or(0)
}

impl Story {
    /// Of `turns[0]`, from the action numbered `from`.
    fn of_record(history: &History, turns: &[Turn], from: usize) -> Self {
        let (log, seat) = (history.log(), turns[0].seat());
        let (mut own, mut rivals, mut begun) = (vec![Vec::new(); 17], Vec::new(), 0);
        for (index, turn) in turns.iter().enumerate() {
            let actions = &log[from.max(turn.from)..turn.from + turn.actions.len()];
            let events = events_of(turn.seat(), actions.iter().flatten().map(|it| json!(it)));
            let is_turn = turn.before.step == Step::Place;
            if turn.seat() == seat {
                begun += usize::from(index > 0 && is_turn);
                // An upgrade counts with the turn before it, unless that is this one.
                own[begun.max(index.min(1))].extend(events);
            } else if is_turn {
                rivals.push(events);
            }
        }
        let [end, last] = [&turns[0].after(), history.game()].map(|game| json!(game.view(None)));
        Self { own, rivals, end, last, is_record: true }
    }

    fn of_steps(mut state: Value, seat: Seat, steps: &Value) -> Self {
        for step in list(steps) {
            let ops: json_patch::Patch = serde_json::from_value(step["ops"].clone()).unwrap();
            json_patch::patch(&mut state, &ops).unwrap();
        }
        let own = vec![events_of(seat, list(steps).iter().flat_map(|it| list(&it["events"])))];
        Self { own, rivals: Vec::new(), end: state.clone(), last: state, is_record: false }
    }

    /// How much of a feat it has within so many turns.
    fn amount(&self, feat: &Value, turns: i64) -> i64 {
        self.own.iter().take(turns as usize + 1).map(|events| amount(events, feat)).sum()
    }
}

fn amount(events: &[Value], feat: &Value) -> i64 {
    let (kind, keys): (_, &[_]) = match feat["type"].as_str().unwrap() {
        "clears" => {
            return events
                .iter()
                .filter(|it| it["type"] == "placed")
                .map(|it| number(&it["gain"]["cleared"]))
                .sum();
        }
        "new_orders" => ("kept", &[]),
        "agents" => ("earned_agent", &[]),
        "completes" => ("completed", &["card"]),
        "keeps" => ("kept", &["card"]),
        "technology" => ("took_technology", &["card"]),
        "church_card" => ("took_church_card", &["card"]),
        "builds" => ("built", &["area", "building"]),
        "station" => ("placed_station", &["area"]),
        "upgrades" => ("upgraded", &["slot"]),
        other => panic!("{other}"),
    };
    let is_it = |it: &&Value| it["type"] == kind && keys.iter().all(|key| it[key] == feat[key]);
    events.iter().filter(is_it).count() as i64
}

fn wanted(feat: &Value) -> i64 {
    feat["count"].as_i64().unwrap_or(1)
}

/// What the first bundle has over the second.
fn surplus(a: &Value, b: &Value) -> Value {
    let each = a.as_object().unwrap().iter().map(|(kind, n)| (kind, number(n) - number(&b[kind])));
    each.filter(|&(_, more)| more > 0)
        .map(|(kind, more)| (kind.clone(), json!(more)))
        .collect::<serde_json::Map<_, _>>()
        .into()
}

fn places_on(events: &[Value], area: &Value) -> bool {
    events.iter().any(|it| it["type"] == "placed" && it["agent"] != true && it["area"] == *area)
}

struct Case {
    set: Value,
    seat: Seat,
    before: Value,
    better: Story,
    worse: Story,
}

impl Case {
    fn new(history: &History, turns: &[Turn], alternative: &Value, is_better: bool) -> Self {
        let (from, seat) = (number(&alternative["from"]) as usize, turns[0].seat());
        let game = history.game_after(from).unwrap();
        let before = json!(game.view(None));
        let real = Story::of_record(history, turns, from);
        let other = Story::of_steps(before.clone(), seat, &alternative["steps"]);
        let (better, worse) = if is_better { (other, real) } else { (real, other) };
        Self { set: json!(*game.set), seat, before, better, worse }
    }

    fn me<'a>(&self, state: &'a Value) -> &'a Value {
        &state["players"][json!(self.seat).as_str().unwrap()]
    }

    fn lead_in(&self, path: &str) -> i64 {
        let of = |story: &Story| number(self.me(&story.end).pointer(path).unwrap_or(&Value::Null));
        of(&self.better) - of(&self.worse)
    }

    fn is_true(&self, reason: &Value) -> bool {
        let (better, worse, is_foreseen) = (&self.better, &self.worse, reason["foreseen"] == true);
        let [has, would_have] = [better, worse].map(|story| &self.me(&story.end)["stock"]);
        match reason["type"].as_str().unwrap() {
            "gains" => self.is_gained(reason) && self.is_otherwise(reason),
            "blocks" => {
                let went_there = |next: &Vec<Value>| {
                    let feat = &reason["feat"];
                    places_on(next, &reason["area"])
                        && (feat.is_null() || amount(next, feat) >= wanted(feat))
                };
                is_foreseen
                    && places_on(&better.own[0], &reason["area"])
                    && (!worse.is_record || worse.rivals.first().is_some_and(went_there))
            }
            "majority" => {
                let is_won = reason["is_won"] == true;
                let seat = json!(if is_won { self.seat } else { self.seat.rival() });
                let line =
                    if reason["of"] == "orders" { "order_majority" } else { "industry_majority" };
                [(better, is_won), (worse, !is_won)].into_iter().all(|(story, holds)| {
                    let score = &story.last["players"][seat.as_str().unwrap()]["score"];
                    let is_known = story.is_record || story.last["step"]["type"] == "over";
                    if is_known { (number(&score[line]) > 0) == holds } else { is_foreseen }
                })
            }
            "stock" => {
                reason["more"] == surplus(has, would_have)
                    && reason["less"] == surplus(would_have, has)
                    && number(&reason["agents"]) == self.lead_in("/agents")
            }
            "supplies" => {
                let orders = list(&self.set["orders"]);
                let pay = &orders.iter().find(|it| it["id"] == reason["card"]).unwrap()["pay"];
                let (lacked, lacks) =
                    (surplus(pay, &self.me(&self.before)["stock"]), surplus(pay, has));
                list(&self.me(&better.end)["orders"]).contains(&reason["card"])
                    && reason["gain"] == surplus(&lacked, &lacks)
                    && reason["lacks"] == lacks
            }
            other => panic!("{other}"),
        }
    }

    fn is_gained(&self, reason: &Value) -> bool {
        let (feat, turns) = (&reason["feat"], number(&reason["turns"]));
        let has = self.better.amount(feat, turns);
        let is_in_better = match (reason["foreseen"] == true, self.better.is_record) {
            (false, _) => turns == 0 && has == wanted(feat),
            (true, true) => has >= wanted(feat),
            // The page words this as a guess, which it must not be if the steps show all.
            (true, false) => turns > 0 || self.better.end["step"]["type"] == "port",
        };
        let is_in_sight = match feat["type"].as_str().unwrap() {
            "new_orders" => has + number(&self.better.end["step"]["keep"]) >= wanted(feat),
            "completes" | "keeps" => {
                self.better.amount(feat, 0) > 0
                    || list(&self.me(&self.better.end)["orders"]).contains(&feat["card"])
            }
            _ => true,
        };
        is_in_better && is_in_sight && self.worse.amount(feat, turns) < wanted(feat)
    }

    fn is_otherwise(&self, reason: &Value) -> bool {
        let (feat, turns, fate) = (&reason["feat"], number(&reason["turns"]), &reason["otherwise"]);
        let worse = &self.worse;
        if reason["foreseen"] == true && !worse.is_record {
            return true;
        }
        let has_by = |turns| worse.amount(feat, turns) >= wanted(feat);
        match fate["type"].as_str().unwrap() {
            "missed" => !has_by(if feat["type"] == "upgrades" { 2 } else { 16 }),
            "later" => {
                let then = turns + number(&fate["turns"]);
                has_by(then) && !has_by(then - 1)
            }
            "lost" => worse.rivals.iter().any(|events| amount(events, feat) > 0),
            "no_orders" => self.me(&worse.end)["orders"] == json!([]),
            "instead" => worse.amount(&fate["feat"], turns) == wanted(&fate["feat"]),
            other => panic!("{other}"),
        }
    }
}

/// Its type, feat and fate, and each of them with whether it is a fact.
fn kinds(reason: &Value) -> impl Iterator<Item = String> {
    let mood = if reason["foreseen"] == true { "foreseen" } else { "fact" };
    let names = [&reason["type"], &reason["feat"]["type"], &reason["otherwise"]["type"]];
    let names = names.into_iter().filter_map(Value::as_str);
    names.flat_map(move |name| [name.to_owned(), format!("{mood}:{name}")])
}

fn game(set: &str, level: &str, seed: u64) -> History {
    let (set, rng) = (CardSet::built_in(set).unwrap(), &mut SmallRng::seed_from_u64(seed));
    let level: Level = level.parse().unwrap();
    let mut history = History::new(set.clone(), Arc::new(Deal::shuffled(&set, Seat::Red, rng)));
    while let Some(seat) = history.game().active() {
        for action in bot::plan(level, &history.game().known_to(seat), rng) {
            history.apply(&history.game().name(action)).unwrap();
        }
    }
    history
}

/// Sets each decision of a game's `last` turns beside another plan, and checks all that could be said
/// for either. Which of them is better does not matter here, so the deep search is spared.
fn check_game(history: &History, last: usize) -> Vec<Value> {
    let (turns, mut checked) = (Turn::all(history.opening(), history.played()), Vec::new());
    for (index, turn) in turns.iter().enumerate().rev().take(last) {
        for decision in turn.decisions() {
            let knowledge = decision.before.known_to(turn.seat());
            let plans = bot::plans(&knowledge, &mut SmallRng::seed_from_u64(0));
            let Some((plan, _)) = plans.iter().find(|it| it.0 != decision.actions) else {
                continue;
            };
            let other = played_on(&decision, plan);
            let mut comparison = compare(&other, true, turn, &turns[index + 1..]).unwrap();
            for is_better in [true, false] {
                let told = json!(alternative(&other, Some(&comparison)));
                let case = Case::new(history, &turns[index..], &told, is_better);
                for (reason, _) in comparison.all_reasons() {
                    let reason = json!(reason);
                    assert!(case.is_true(&reason), "at {}, {is_better}: {reason}", other.from);
                    checked.push(reason);
                }
                let points = told["points"].as_i64();
                assert!(points.is_none_or(|points| points == case.lead_in("/score/total")));
                assert!(points.is_some() || other.after().step.is_in_turn());
                let Comparison { better, worse, .. } = &mut comparison;
                std::mem::swap(better, worse);
            }
        }
    }
    checked
}

fn check_every_kind(set: &str, level: &str, seed: u64) {
    let mut reasons = check_game(&game(set, level, seed), usize::MAX);
    // Few games have a turn that decides a majority.
    reasons.extend((0..10).flat_map(|seed| check_game(&game(set, "normal", seed), 3)));
    let seen: BTreeSet<String> = reasons.iter().flat_map(kinds).collect();
    let all = "fact:gains foreseen:gains blocks majority stock supplies \
        missed fact:later foreseen:later lost no_orders instead \
        completes keeps new_orders agents clears technology church_card builds upgrades";
    let missing: Vec<_> = all.split_whitespace().filter(|&kind| !seen.contains(kind)).collect();
    assert_eq!(missing, [""; 0]);
    assert!(reasons.iter().any(|reason| number(&reason["agents"]) != 0));
}

#[test]
fn every_kind_of_reason_is_true_on_the_standard_set() {
    check_every_kind("standard", "normal", 0);
}

#[test]
fn every_kind_of_reason_is_true_on_meiji() {
    check_every_kind("meiji", "easy", 1);
}
