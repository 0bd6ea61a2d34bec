use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::{course::Course, line::Line, reasons::Comparison, *};
use crate::{
    bot::{self, played},
    game::{
        Area, Bundle, Card, CardSet, Deal, History, Order, Resource, Seat, Step,
        tests::sets::{self, random_game},
    },
    protocol::{Feat, Otherwise, Reason},
};

fn rng(seed: u64) -> SmallRng {
    SmallRng::seed_from_u64(seed)
}

fn turns_of(history: &History) -> Vec<Turn> {
    Turn::all(history.opening(), history.played())
}

/// Red's first turn on the standard set, or with `is_last` the game's last.
pub(super) fn position(is_last: bool) -> Game {
    let set = CardSet::standard();
    let mut game = Game::new(set.clone(), &Deal::shuffled(&set, Seat::Red, &mut rng(1)));
    while game.step != Step::Place || is_last && (game.round, game.turn) != (4, 8) {
        game = played(&game, &bot::plan_quickly(&game.known_to(game.mover), &mut rng(1)));
    }
    game
}

pub(super) fn visit(area: Area) -> [Action; 2] {
    [Action::Place { area, boost: false }, Action::EndTurn]
}

/// The reasons for one plan over another, neither of which was played.
fn between(before: &Game, better: &[Action], worse: &[Action]) -> Vec<Reason> {
    let [better, worse] = Line::pair(before, [better, worse], &rng(0).random()).unwrap();
    Comparison { before, better, worse }.reasons()
}

#[test]
fn turns_and_their_decisions_cover_the_game_in_order() {
    for (seed, set) in (0..).zip(sets::assorted().take(12)) {
        let history = random_game(set, seed);
        let turns = turns_of(&history);
        let decisions: Vec<Turn> = turns.iter().flat_map(Turn::decisions).collect();
        for parts in [&turns, &decisions] {
            let (mut game, mut count) = (history.opening(), 0);
            for part in parts {
                assert_eq!((part.from, &part.before), (count, &game));
                (game, count) = (part.after(), count + part.actions.len());
            }
            assert_eq!(&game, history.game());
        }
        let at = |step| turns.iter().filter(|turn| turn.before.step == step).count();
        assert_eq!((at(Step::Opening { keep: 2 }), at(Step::Place)), (2, 32));
        assert_eq!(turns.len(), 34 + at(Step::Upgrade));
    }
}

#[test]
fn a_turn_is_judged_alike_whatever_lay_in_the_decks() {
    let history = random_game(CardSet::standard(), 3);
    for turn in turns_of(&history).into_iter().take(3) {
        // Only its first decision was made without seeing more.
        let turn = turn.decisions().remove(0);
        let before = turn.before.known_to(turn.seat()).imagine(&mut rng(9));
        assert_ne!(before, turn.before);
        let [one, other] = [&turn, &Turn { before, ..turn.clone() }].map(|turn| {
            let verdict = verdicts(turn).remove(0);
            (verdict.loss(), verdict.lead(), verdict.best().to_vec())
        });
        assert_eq!(one, other);
    }
}

#[test]
fn a_search_is_refused_once_the_effort_for_a_turn_is_spent() {
    let game = position(false);
    let adviser = &Adviser::new(&game.set, 3_000);
    let answers = (0..100).map_while(|_| foresight::search(adviser, &game, 3)).count();
    assert!((1..100).contains(&answers) && adviser.is_spent(), "{answers}");
}

#[test]
fn futures_are_given_up_once_their_effort_is_spent() {
    let game = position(false);
    let line = |adviser: &Adviser| Line::new(adviser, &game, &visit(Area::Bank), &rng(0).random());
    let ample = &Adviser::new(&game.set, u32::MAX);
    assert!(line(ample).is_some());
    let work = u32::MAX - ample.work_left();
    assert!(work > 1000 && line(&Adviser::new(&game.set, work / 2)).is_none(), "{work}");
}

#[test]
fn luck_is_nothing_where_no_card_shows_and_evens_out_where_one_does() {
    let before = position(false);
    let luck = |before: Game, actions: &[Action]| {
        foresight::luck(
            &adviser(&before.set),
            &Turn { from: 4, before, actions: actions.to_vec() },
            &mut rng(0),
        )
    };
    assert_eq!(luck(before.clone(), &visit(Area::Bank)), 0.0);

    let knowledge = before.known_to(Seat::Red);
    let draws =
        (0..40).map(|seed| luck(knowledge.imagine(&mut rng(seed)), &visit(Area::Port)[..1]));
    let draws: Vec<f32> = draws.collect();
    let size = foresight::mean(draws.iter().map(|luck| luck.abs()));
    assert!(size > 0.2 && foresight::mean(draws).abs() < size * 0.75);
}

#[test]
fn an_order_left_undone_at_the_end_costs_its_points_and_is_named() {
    let mut before = position(true);
    let (seat, set) = (before.mover, before.set.clone());
    let card = before.order_deck.remove(0);
    let me = &mut before.players[seat];
    (me.orders, me.stock, me.agents) = ([card].into_iter().collect(), set[card].pay, 0);
    let mut turn = Turn { from: 200, before, actions: Vec::new() };
    while turn.after().active().is_some() {
        let legal = turn.after().legal_actions().into_iter();
        let is_idle = |action: &Action| !matches!(action, Action::CompleteOrder(_));
        let ends = |action: &Action| matches!(action, Action::Pass | Action::EndTurn);
        turn.actions.extend(legal.filter(is_idle).min_by_key(|action| !ends(action)));
    }

    let review = review_turn(&turn, &[]);
    let goods: u32 = set[card].pay.iter().map(|(_, amount)| amount).sum();
    assert!(review.loss >= (set[card].points - goods) as f32, "{}", review.loss);
    assert!(review.better.unwrap().contains(&turn.before.name(Action::CompleteOrder(card))));
    assert_eq!(review.expected, running_margin(&turn.after()));
    let feat = Feat::Completes { card: set.id(card) };
    let reason = Reason::Gains { feat, turns: 0, otherwise: Otherwise::Missed, foreseen: false };
    assert!(review.alternative.unwrap().reasons.contains(&reason));
}

#[test]
fn reasons_tell_of_what_differs_and_of_nothing_else() {
    let mut game = position(false);
    let set = game.set.clone();
    let needs_fish = |&card: &Card<Order>| set[card].pay[Resource::Fish] == 2;
    let card = game.order_deck.iter().copied().find(needs_fish).unwrap();
    game.order_deck.retain(|&other| other != card);
    let mut stock = set[card].pay;
    stock -= Bundle::of(Resource::Fish, 1);
    (game.players.red.orders, game.players.red.stock) = ([card].into_iter().collect(), stock);

    let [place, end] = visit(Area::Fishery);
    let (good, idle) = ([place, Action::CompleteOrder(card), end], visit(Area::Customs));
    let completes = |reason: &Reason| matches!(reason, Reason::Gains { feat, turns: 0, .. } if *feat == Feat::Completes { card: set.id(card) });
    assert!(between(&game, &good, &idle).iter().any(completes));
    assert!(!between(&game, &idle, &good).iter().any(completes));
    assert_eq!(between(&game, &good, &good), []);
}

#[test]
fn far_less_of_something_else_is_no_reason() {
    // The game's last turn, with nothing to do but gather at power 1.
    let (mut game, new) = (position(true), position(false).players.blue);
    for seat in Seat::BOTH {
        let power_cards = game.players[seat].power_cards;
        game.players[seat] = new;
        game.players[seat].orders.clear();
        for (card, was) in game.players[seat].power_cards.iter_mut().zip(power_cards) {
            (card.power, card.area) = (1, was.area.and(Some(Area::Customs)));
        }
    }
    let (silk, yen) = (visit(Area::SilkMill), visit(Area::Bank));
    let tells_of_stock = |better, worse| {
        let reasons = between(&game, better, worse);
        reasons.iter().any(|reason| matches!(reason, Reason::Stock { .. }))
    };
    assert!(tells_of_stock(&yen, &silk) && !tells_of_stock(&silk, &yen));
}

#[test]
fn new_orders_are_explained_by_an_empty_hand() {
    let mut game = position(false);
    let port = &visit(Area::Port)[..1];
    let tells_of_it = |game: &Game| {
        let reasons = between(game, port, &visit(Area::Bank));
        reasons.iter().any(|it| matches!(it, Reason::Gains { otherwise: Otherwise::NoOrders, .. }))
    };
    assert!(!tells_of_it(&game));
    game.players.red.orders.clear();
    assert!(tells_of_it(&game));
}

#[test]
fn the_upgrade_after_a_turn_is_not_told_as_part_of_it() {
    let mut game = position(false);
    while game.turn < 8 {
        game = played(&game, &bot::plan_quickly(&game.known_to(game.mover), &mut rng(1)));
    }
    let seat = game.mover;
    game.players[seat].stock = Bundle::of(Resource::Yen, 30);
    let knowledge = game.known_to(seat);
    let mut course = Course::new(&game).after(&bot::plan_quickly(&knowledge, &mut rng(0)));
    while course.game.step == Step::Upgrade {
        let action = course.game.legal_actions()[0];
        course = course.after(&[action]);
    }
    let upgrade = course.feats(seat).find(|it| matches!(it, Feat::Upgrades { .. })).unwrap();
    assert_eq!(course.when(seat, upgrade), Some(1));
}

#[test]
fn the_other_turn_goes_on_past_a_bonus_card_but_shows_no_orders_that_were_never_drawn() {
    let mut before = position(false);
    before.players.red.power_cards.iter_mut().for_each(|card| card.power = 5);
    let decision = Turn { from: 4, before, actions: Vec::new() };
    let [bank, port] = [Area::Bank, Area::Port].map(|area| visit(area)[0]);
    let bonus = Action::TakeBonus(decision.before.bonus_row[0]);
    let other = alternative::played_on(&decision, &[bank, bonus]);
    assert!(
        other.actions.starts_with(&[bank, bonus]) && other.actions.ends_with(&[Action::EndTurn])
    );
    assert_eq!(alternative::played_on(&decision, &[port]).actions, [port]);
}

#[test]
fn on_other_sets_the_figures_are_sound_and_the_better_turn_is_legal() {
    let sets = [sets::barren(), sets::rich()];
    for (seed, set) in (0..).zip(sets) {
        let turns = turns_of(&random_game(set, seed));
        for turn in [&turns[0], &turns[turns.len() - 1]] {
            let review = review_turn(turn, &[]);
            assert!(review.expected.is_finite() && review.luck.is_finite() && review.loss >= 0.0);
            assert!((0.0..=1.0).contains(&review.win_chance));
            assert_eq!(review.better.is_some(), review.loss > 0.0);
            let (mut game, better) = (turn.before.clone(), review.better.unwrap_or_default());
            for (place, action) in (1..).zip(&better) {
                let action = game.resolve(action).unwrap();
                assert_eq!(game.is_irreversible(action), place == better.len());
                game.apply(action).unwrap();
            }
        }
    }
}

#[test]
fn a_redeal_keeps_all_that_the_seat_has_seen_and_nothing_else() {
    for (seed, set) in (0..).zip(sets::assorted().take(12)) {
        let history = random_game(set.clone(), seed);
        let length = history.played().len();
        for (count, seat) in [0, 3, length / 2, length - 1].into_iter().zip(Seat::BOTH.repeat(2)) {
            let deal = history.redeal(count, seat, &mut rng(seed));
            assert_eq!(deal.named(&set).resolve(&set).as_ref(), Ok(&deal));
            let (mut old, mut new) = (history.opening(), Game::new(set.clone(), &deal));
            for &action in &history.played()[..count] {
                old.apply(action).and(new.apply(action)).unwrap();
                assert_eq!(old.view(Some(seat)), new.view(Some(seat)));
            }
            assert_eq!(old.known_to(seat), new.known_to(seat));
        }
    }

    let history = random_game(CardSet::standard(), 1);
    let (old, first) = (history.deal(), history.deal().first);
    let new = history.redeal(4, first, &mut rng(0));
    assert!(old.orders != new.orders && old.technologies != new.technologies);
    assert_ne!(old.bonuses, new.bonuses);
    // The order that the second player put back was never seen by the first.
    let moved = |seed| history.redeal(4, first, &mut rng(seed)).orders[3..6] != old.orders[3..6];
    assert!((0..4).any(moved));
}
