use std::{cell::Cell, collections::BTreeSet, sync::Arc};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Chance, seq::IndexedRandom};
use serde_json::{Value, json};

use super::*;
use crate::{
    game::{Area, CardSet, Deal, Player, Resource, Seat, Step},
    statistics::mean_and_error,
};

type Planner = fn(&Knowledge, &mut Chance) -> Vec<Action>;

const EASY: Planner = |knowledge, rng| plan(Level::EASY, knowledge, rng);
const NORMAL: Planner = |knowledge, rng| plan(Level::NORMAL, knowledge, rng);
const HARD: Planner = |knowledge, rng| plan(Level::HARD, knowledge, rng);
const RANDOM: Planner =
    |knowledge, rng| vec![*knowledge.imagine(rng).legal_actions().choose(rng).unwrap()];
const QUICK: Planner = |knowledge, rng| plan_quickly(knowledge, rng);
const FIRST: Planner = |knowledge, rng| plan(Level::new(1).unwrap(), knowledge, rng);
const NINTH: Planner = |knowledge, rng| plan(Level::new(9).unwrap(), knowledge, rng);
const TENTH: Planner = |knowledge, rng| plan(Level::BEST, knowledge, rng);
/// `hard` and the top level with little work, for tests of many positions.
const HASTY: Planner =
    |knowledge, rng| plan_in_style(Style::Searching { work: 500 }, knowledge, rng);
const LEARNED: Planner =
    |knowledge, rng| plan_in_style(Style::Learned { work: 500 }, knowledge, rng);

fn deal(set: Arc<CardSet>, rng: &mut Chance) -> Game {
    let deal = Deal::shuffled(&set, Seat::Red, rng);
    Game::new(set, &deal)
}

/// Plays a plan in the true game, and checks that it is legal and ends where a plan must.
fn follow(game: &mut Game, plan: &[Action]) {
    assert!(!plan.is_empty(), "no plan at {:?}", game.step);
    for (played, &action) in (1..).zip(plan) {
        assert!(
            played == plan.len() || !game.is_irreversible(action),
            "{plan:?} goes past {action:?}"
        );
        assert_eq!(game.apply(action), Ok(()), "{action:?} of {plan:?}");
    }
}

fn move_once(game: &mut Game, planner: Planner, rng: &mut Chance) {
    let plan = planner(&game.known_to(game.mover), rng);
    follow(game, &plan);
}

/// Every position of a game, those in the middle of a plan too.
fn positions(set: Arc<CardSet>, planner: Planner, rng: &mut Chance) -> Vec<Game> {
    let (mut game, mut positions) = (deal(set, rng), Vec::new());
    while let Some(seat) = game.active() {
        for action in planner(&game.known_to(seat), rng) {
            positions.push(game.clone());
            follow(&mut game, &[action]);
        }
    }
    positions
}

fn altered(alter: impl FnOnce(&mut Value)) -> Arc<CardSet> {
    let mut set = serde_json::to_value(CardSet::standard()).unwrap();
    alter(&mut set);
    Arc::new(CardSet::from_json(&set).unwrap())
}

fn cards(kind: &str, count: u32, card: impl Fn(u32) -> Value) -> Value {
    let with_id = |number| {
        let mut card = card(number);
        card["id"] = format!("{kind}-{number}").into();
        card
    };
    (0..count).map(with_id).collect()
}

/// Everything is as large as the format allows, and much of it is free.
fn lavish_set() -> Arc<CardSet> {
    altered(|set| {
        set["open_areas"] = json!(["chinatown", "port", "laboratory", "church"]);
        set["orders"] = cards("order", 128, |n| json!({"pay": {"tea": n % 3}, "points": n % 99}));
        set["technologies"] = cards("technology", 128, |n| {
            let exchange = json!({"kind": "exchange", "pay": {"yen": n % 2}, "gain": {"tea": 99}});
            json!({"industry": 0, "effect": exchange})
        });
        let rate = |n: u32| json!({"pay": {"fish": n % 2}, "gain": {"yen": n, "fish": 99 - n}});
        let rates: Value = (0..32).map(rate).collect();
        set["areas"]["chinatown"] = json!({"trades": [99], "rates": rates});
        set["areas"]["port"] = json!({"draw": [99], "keep": [60]});
    })
}

/// Nothing gives anything.
fn barren_set() -> Arc<CardSet> {
    altered(|set| {
        set["orders"] = cards("order", 6, |_| json!({"pay": {"boosts": 99}, "points": 0}));
        set["church_cards"] = cards("church", 9, |_| json!({"faith": 99, "points": 0}));
        set["bonuses"] = cards("bonus", 4, |_| json!({"gains": [{}, {}, {}]}));
        for area in ["fishery", "tea_plantation", "silk_mill", "copper_mine", "bank"] {
            set["areas"][area]["gain"] = json!([0]);
        }
        set["areas"]["chinatown"] = json!({"trades": [0], "rates": []});
        set["areas"]["port"] = json!({"draw": [0], "keep": [0]});
        set["areas"]["customs"]["clear"] = json!([0]);
        set["areas"]["laboratory"]["yen_per_industry"] = json!(99);
    })
}

/// What the mover is asked, and whether an agent is a choice too. The match is exhaustive so that a
/// new step cannot be forgotten.
fn situation(game: &Game) -> &'static str {
    let has_agent = game.me().agents > 0;
    match game.step {
        Step::Opening { .. } => "opening",
        Step::Place if has_agent => "place or agent",
        Step::Place => "place",
        Step::Port { .. } => "port",
        Step::Chinatown { .. } => "chinatown",
        Step::Laboratory { .. } => "laboratory",
        Step::Station { .. } => "station",
        Step::Church { .. } => "church",
        Step::Bonus { .. } => "bonus",
        Step::Build { .. } => "build",
        Step::Finish if has_agent => "finish or agent",
        Step::Finish => "finish",
        Step::Upgrade => "upgrade",
        Step::Over => unreachable!("nobody is asked anything"),
    }
}

#[test]
fn every_player_can_take_over_at_every_step() {
    let mut untried = BTreeSet::from([
        "opening",
        "place",
        "place or agent",
        "port",
        "chinatown",
        "laboratory",
        "station",
        "church",
        "bonus",
        "build",
        "finish",
        "finish or agent",
        "upgrade",
    ]);
    let rng = &mut Chance::seed_from_u64(1);
    for _ in 0..50 {
        for position in positions(CardSet::standard(), RANDOM, rng) {
            if untried.remove(situation(&position)) {
                for planner in [EASY, NORMAL, HASTY, LEARNED, FIRST, QUICK] {
                    move_once(&mut position.clone(), planner, rng);
                }
            }
        }
    }
    assert!(untried.is_empty(), "{untried:?} never came up");
}

#[test]
fn the_true_order_of_the_decks_cannot_change_a_choice() {
    let rng = &mut Chance::seed_from_u64(2);
    let positions = positions(CardSet::standard(), NORMAL, rng);
    for (number, game) in (0..).zip(positions.iter().step_by(9)) {
        let other = game.known_to(game.mover).imagine(rng);
        assert_ne!(game.order_deck, other.order_deck);
        for planner in [EASY, NORMAL, [HASTY, LEARNED][number as usize % 2]] {
            let [here, there] = [game, &other].map(|game| {
                planner(&game.known_to(game.mover), &mut Chance::seed_from_u64(number))
            });
            assert_eq!(here, there);
        }
    }
}

#[test]
fn a_set_with_nothing_to_gain_is_played_to_the_end() {
    let rng = &mut Chance::seed_from_u64(3);
    let mut game = deal(barren_set(), rng);
    while game.active().is_some() {
        move_once(&mut game, [EASY, NORMAL, HASTY, LEARNED, FIRST][rng.random_range(0..5)], rng);
    }
    assert_eq!(game.round, 4);
}

/// Counts the positions that a judge is asked about.
struct Counted<J>(J, Cell<u32>);

impl<J: Judge> Judge for Counted<J> {
    type Baseline = J::Baseline;

    fn baseline(&self, game: &Game, seat: Seat) -> J::Baseline {
        self.0.baseline(game, seat)
    }

    fn margin_against(&self, baseline: &J::Baseline, game: &Game, seat: Seat) -> f32 {
        self.1.update(|count| count + 1);
        self.0.margin_against(baseline, game, seat)
    }
}

#[test]
fn work_is_bounded_on_the_largest_set() {
    let rng = &mut Chance::seed_from_u64(4);
    let mut game = deal(lavish_set(), rng);
    let judge = Counted(Learned::trained(&game.set), Cell::new(0));
    while game.turn == 0 {
        move_once(&mut game, RANDOM, rng);
    }
    game.players.red.agents = 4;
    let knowledge = game.known_to(Seat::Red);
    let plan = plan_ahead(&judge, 2_000, &knowledge, &knowledge.imagine(rng), rng);
    follow(&mut game, &plan);
    assert!(judge.1.get() < 50_000, "{} positions", judge.1.get());
}

/// Plays each of eight deals from both seats. A player no stronger than its rival would lead by
/// two standard errors less than one time in 25. Margins tell that in fewer games than wins do.
#[track_caller]
fn assert_beats(stronger: Planner, weaker: Planner) {
    let rng = &mut Chance::seed_from_u64(5);
    let mut margins = Vec::new();
    for _ in 0..8 {
        let dealt = deal(CardSet::standard(), rng);
        for seat in Seat::BOTH {
            let mut game = dealt.clone();
            while let Some(mover) = game.active() {
                move_once(&mut game, if mover == seat { stronger } else { weaker }, rng);
            }
            margins.push(game.score(seat).total as f32 - game.score(seat.rival()).total as f32);
        }
    }
    let (mean, error) = mean_and_error(&margins);
    assert!(mean > 2.0 * error, "{margins:?}");
}

#[test]
fn the_first_level_beats_random_play_from_both_seats() {
    assert_beats(FIRST, RANDOM);
}

/// The engine is the judge: once the visit is over, the player has something that they had not.
#[test]
fn the_first_level_goes_nowhere_for_nothing() {
    let rng = &mut Chance::seed_from_u64(6);
    let (mut temptations, mut visits) = (0, 0);
    for _ in 0..4 {
        let mut placing = None;
        for game in positions(CardSet::standard(), FIRST, rng) {
            if game.step == Step::Place {
                let customs = Action::Place { area: Area::Customs, boost: false };
                let has_no_imports = game.me().stock[Resource::Imports] == 0;
                temptations += u32::from(has_no_imports && game.check(customs).is_ok());
                placing = Some(*game.me());
            } else if let Some(before) = placing.take_if(|_| game.step == Step::Finish) {
                let cards = |it: &Player| {
                    it.orders.len()
                        + it.completed.len()
                        + it.technologies.len()
                        + it.church_cards.len()
                };
                let buildings = |it: &Player| it.shops.count() + it.trading_houses.count();
                let after = game.me();
                let has_gained = !before.stock.covers(&after.stock)
                    || cards(after) > cards(&before)
                    || buildings(after) > buildings(&before);
                assert!(has_gained, "round {}, turn {}", game.round, game.turn);
                visits += 1;
            }
        }
    }
    assert_eq!(visits, 4 * 32);
    assert!(temptations >= 40, "only {temptations} chances to go to customs with no imports");
}

#[test]
fn normal_beats_easy_from_both_seats() {
    assert_beats(NORMAL, EASY);
}

/// `hard` is `quick` with a look ahead, which the next test values: its whole games are too slow.
#[test]
fn quick_beats_normal_from_both_seats() {
    assert_beats(QUICK, NORMAL);
}

#[test]
fn the_ninth_level_beats_quick_from_both_seats() {
    assert_beats(NINTH, QUICK);
}

#[test]
fn a_foreseen_turn_takes_less_work_and_is_hardly_worse() {
    let (set, rng) = (CardSet::built_in("meiji").unwrap(), &mut Chance::seed_from_u64(0));
    let judge = Learned::trained(&set);
    let games = (0..10).flat_map(|_| positions(set.clone(), QUICK, rng));
    let (mut narrow, mut foreseen) = (turn::Turns::new(&judge), turn::Turns::new(&judge));
    let shortfall = |game: Game| {
        let best = narrow.best(&game, Breadth::NARROW)[0].value;
        f64::from(best - foreseen.best(&game, Breadth::FORESEEN)[0].value)
    };
    let shortfalls: Vec<_> = games.filter(|it| it.step == Step::Place).map(shortfall).collect();
    let mean = shortfalls.iter().sum::<f64>() / shortfalls.len() as f64;
    assert!(mean < 0.1, "{mean} points a turn");
    assert!(foreseen.work < narrow.work * 17 / 20, "{} of {}", foreseen.work, narrow.work);
}

/// Whole games of the tenth level are too slow, so each plays the same endings against `quick`.
#[test]
fn looking_ahead_ends_a_game_better_than_the_best_looking_turn() {
    let mut totals = [0; 4];
    for seed in 0..6 {
        let rng = &mut Chance::seed_from_u64(seed);
        let mut ending = deal(CardSet::standard(), rng);
        // From the last turn but two, and but three, so that each seat is tried.
        while (ending.round, ending.turn) < (4, 6 - seed as u32 % 2) {
            move_once(&mut ending, EASY, rng);
        }
        let seat = ending.mover;
        for (total, planner) in totals.iter_mut().zip([QUICK, HARD, NINTH, TENTH]) {
            let mut game = ending.clone();
            while let Some(mover) = game.active() {
                move_once(&mut game, if mover == seat { planner } else { QUICK }, rng);
            }
            let points = |seat| game.score(seat).total as i64;
            *total += points(seat) - points(seat.rival());
        }
    }
    let [quick, hard, ninth, tenth] = totals;
    assert!(hard > quick && ninth > quick && tenth > quick && tenth >= ninth, "{totals:?}");
}
