//! Over two thousand seeded random games, with every invariant checked at every step. Tests are built
//! with overflow checks, so these games also show that no sum overflows.

use std::{ops::Range, sync::Arc};

use rand::{SeedableRng, rngs::SmallRng, seq::IndexedRandom};

use super::{invariants::*, sets};
use crate::game::{Action, CardSet, Game, Seat};

fn play(set: &Arc<CardSet>, seeds: Range<u64>) {
    for seed in seeds {
        // The harness shows this only for a test that fails.
        println!("seed {seed}");
        play_one(set, &mut SmallRng::seed_from_u64(seed));
    }
}

fn play_one(set: &Arc<CardSet>, rng: &mut SmallRng) {
    let deal = sets::random_deal(set, rng);
    let mut game = Game::new(set.clone(), &deal);
    let (mut books, mut tallies) = (stocks(&game), points_and_agents(&game));
    let (mut legal, mut events, mut cards_placed) = (Vec::new(), Vec::new(), 0);

    for _ in 0..=set.most_actions() {
        game.list_legal(&mut legal);
        assert_sound_list(&game, &legal);
        let chosen = legal.choose(rng).copied();
        let arbitrary = arbitrary_action(set, chosen.unwrap_or(Action::Pass), rng);
        assert_accepted_exactly_if_listed(&game, &legal, arbitrary);
        let Some(action) = chosen else { break };

        assert_eq!(game.resolve(&game.name(action)), Ok(action));
        assert_eq!(game.check(action), Ok(()));
        game.play(action, &mut events);
        cards_placed += u32::from(matches!(action, Action::Place { .. }));

        events.iter().for_each(|event| post_points_and_agents(&mut tallies, event));
        assert_eq!(tallies, points_and_agents(&game), "after {action:?}");
        events.drain(..).for_each(|event| post(&mut books, set, &event));
        assert_eq!(books, stocks(&game), "the events of {action:?} do not explain the stocks");
        assert_no_card_is_lost_or_doubled(&game, &deal);
        assert_sound_board(&game);
    }

    assert_eq!((game.active(), cards_placed), (None, 32));
    let [red, blue] = Seat::BOTH.map(|seat| game.score(seat).total);
    let winner = (red != blue).then_some(if red > blue { Seat::Red } else { Seat::Blue });
    assert_eq!(game.outcome().map(|outcome| outcome.winner), Some(winner));
}

#[test]
fn the_standard_set() {
    play(&CardSet::standard(), 0..400);
}

#[test]
fn the_meiji_set() {
    play(&CardSet::built_in("meiji").unwrap(), 0..300);
}

#[test]
fn every_effect_of_format_2() {
    play(&sets::rich(), 0..300);
}

#[test]
fn the_plain_set() {
    play(&sets::plain(), 0..300);
}

#[test]
fn the_shortest_decks_with_zeros_everywhere() {
    play(&sets::barren(), 0..280);
}

#[test]
fn the_largest_decks_and_amounts() {
    play(&sets::lavish(), 0..20);
    play(&sets::lavish_in_format_2(), 0..2);
}

#[test]
fn a_hundred_invented_sets() {
    (0..100).for_each(|number| play(&sets::invented(number), 7 * number..7 * (number + 1)));
}
