//! Whether the first move of a game is a choice.

use std::sync::Arc;

use rand::Rng;

use crate::{
    analysis, bot,
    game::{Area, CardSet, Deal, Game, Seat},
};

/// The first move of one deal, as a review judges it.
pub struct Opening {
    pub best: Area,
    /// The points by which it leads the next area.
    pub lead: f32,
}

impl Opening {
    pub fn judge(set: Arc<CardSet>, rng: &mut impl Rng) -> Option<Self> {
        let deal = Deal::shuffled(&set, Seat::Red, rng);
        let mut game = Game::new(set, &deal);
        while !game.step.is_in_turn() {
            for action in bot::plan_quickly(&game.known_to(game.mover), rng) {
                game.play(action, &mut ());
            }
        }
        let (best, lead) = analysis::best_area(&game.known_to(game.mover), rng)?;
        Some(Self { best, lead })
    }
}
