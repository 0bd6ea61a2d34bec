//! The stamp at the end of a network's file, which says what features it was trained on.
//!
//! It is the mean of every input, and of the evaluation's margin, over some fixed games of the
//! built-in sets. So it follows what the inputs mean, and not only how many there are.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{sample::Sample, training::blank};
use crate::{
    bot::network::{
        Learned,
        layers::{INPUTS, STAMP},
    },
    game::{Action, CardSet, Deal, Game, Seat},
};

const GAMES_A_SET: usize = 100;

/// The stamp of this build's features.
pub fn current() -> Vec<f32> {
    let (mut sums, mut count) = (vec![0.0; STAMP], 0.0);
    // No network is asked, since the one that ships may not fit these features.
    let network = blank();
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(0);
    for set in CardSet::BUILT_IN.into_iter().filter_map(CardSet::built_in) {
        let judge = Learned::new(&network, &set);
        for _ in 0..GAMES_A_SET {
            let mut game = Game::new(set.clone(), &Deal::shuffled(&set, Seat::Red, rng));
            while let Some(seat) = game.active() {
                let Sample { inputs, linear, .. } = Sample::of(&judge, &game, seat);
                for &(input, amount) in &inputs {
                    sums[usize::from(input)] += f64::from(amount);
                }
                sums[INPUTS] += f64::from(linear);
                count += 1.0;
                game.play(any_action(&game, rng), &mut ());
            }
        }
    }
    sums.into_iter().map(|sum| (sum / count) as f32).collect()
}

/// The places at which two stamps differ by more than the order of a sum could explain.
pub fn differences(stamp: &[f32], other: &[f32]) -> Vec<usize> {
    let is_same = |&place: &usize| {
        let pair = stamp.get(place).zip(other.get(place));
        pair.is_some_and(|(a, b)| (a - b).abs() <= 1e-5 * (1.0 + a.abs()))
    };
    (0..stamp.len().max(other.len())).filter(|place| !is_same(place)).collect()
}

/// By lot, so that the games do not depend on any judge. They pass only when they must.
fn any_action(game: &Game, rng: &mut impl Rng) -> Action {
    let mut actions = game.legal_actions();
    if actions.len() > 1 {
        actions.retain(|&action| action != Action::Pass);
    }
    actions[rng.next_u32() as usize % actions.len()]
}
