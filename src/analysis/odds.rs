//! The chance of winning that a foreseen margin gives.

use crate::game::{Game, RULES, Seat, Step};

/// The square of [`spread`]: what is uncertain to the last, and what each turn to come adds.
const LAST_VARIANCE: f32 = 1.0;
const TURN_VARIANCE: f32 = 7.0;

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
    (LAST_VARIANCE + TURN_VARIANCE * turns_left.saturating_sub(1) as f32).sqrt()
}
