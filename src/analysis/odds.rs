//! The chance of winning that a foreseen margin gives: a logistic curve that narrows as the turns
//! run out. It is fitted to `check-review calibration --set meiji --games 1000 --seed 2`, in which
//! levels 1 to 8 each play themselves.

use crate::game::{Game, RULES, Seat, Step};

/// The square of [`spread`]: what is uncertain to the last, what each turn to come adds, and what
/// each pair of them does, since an early gain is put to work again.
const LAST_VARIANCE: f32 = 1.0;
const TURN_VARIANCE: f32 = 5.0;
const PAIR_VARIANCE: f32 = 0.2;

/// Red's chance of winning between level players, a draw counting as half.
pub fn win_chance(expected: f32, game: &Game) -> f32 {
    match game.outcome() {
        Some(outcome) => outcome.winner.map_or(0.5, |seat| f32::from(seat == Seat::Red)),
        None => (1000.0 / (1.0 + (-expected / spread(game)).exp())).round() / 1000.0,
    }
}

/// The lead, in points, that makes the odds of winning `e` to one.
pub fn spread(game: &Game) -> f32 {
    let played_this_round = match game.step {
        Step::Upgrade => RULES.turns,
        _ => game.turn.saturating_sub(1),
    };
    let turns_left = (RULES.rounds + 1 - game.round) * RULES.turns - played_this_round;
    let to_come = turns_left.saturating_sub(1) as f32;
    (LAST_VARIANCE + TURN_VARIANCE * to_come + PAIR_VARIANCE * to_come * to_come).sqrt()
}
