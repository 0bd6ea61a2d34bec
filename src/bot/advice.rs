//! What the computer tells a review: the plans worth weighing, and what a position is worth.

use rand::Rng;

use super::{candidate::candidates, network::Learned, search::Search, turn::Breadth};
use crate::game::{Action, Game, Knowledge};

/// The mover's plans, the best-looking first, each with the margin that it promises at a glance.
/// A plan ends with its first action that shows a hidden card or hands over.
pub fn plans(knowledge: &Knowledge, rng: &mut impl Rng) -> Vec<(Vec<Action>, f32)> {
    let game = knowledge.imagine(rng);
    let found = candidates(&Learned::trained(&game.set), Breadth::WIDE, knowledge, &game, rng);
    found.into_iter().map(|candidate| (candidate.actions, candidate.value)).collect()
}

/// The mover's final margin, as foreseen by a search of `turns` turns, of which one that is under
/// way is the first. `None` if that takes more than `work` positions, or the game is over.
pub fn margin(imagined: &Game, turns: u32, work: u32) -> Option<f32> {
    Search::new(&Learned::trained(&imagined.set), work).margin(imagined, turns)
}
