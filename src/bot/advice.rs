//! What the computer tells a review: the plans worth weighing, and what a position is worth.

use std::{cell::Cell, sync::Arc};

use rand::Rng;

use super::{
    breadth::Breadth,
    candidate::candidates_of,
    evaluation::{Evaluation, Weights},
    network::Learned,
    search::Search,
    sequence::reordered,
    turn::Turns,
};
use crate::game::{Action, CardSet, Game, Knowledge};

/// What one question by itself may take: far more than it does on a built-in set.
const QUESTION_WORK: u32 = 300_000;

/// The best judge, with a count of the positions that it may still judge. One question is bounded
/// by itself, but a card set decides how many a turn raises: so whoever asks in a loop stops once
/// the adviser [is spent](Self::is_spent).
pub struct Adviser {
    judge: Learned<'static>,
    work_left: Cell<u32>,
}

impl Adviser {
    pub fn new(set: &Arc<CardSet>, work: u32) -> Self {
        Self { judge: Learned::trained(set), work_left: work.into() }
    }

    pub fn work_left(&self) -> u32 {
        self.work_left.get()
    }

    pub fn is_spent(&self) -> bool {
        self.work_left() == 0
    }

    /// The mover's plans, the best-looking first, each with the margin that it promises at a glance.
    /// A plan ends with its first action that shows a hidden card or hands over.
    pub fn plans(&self, knowledge: &Knowledge, rng: &mut impl Rng) -> Vec<(Vec<Action>, f32)> {
        let (game, mut turns) = (knowledge.imagine(rng), Turns::new(&self.judge));
        let found = candidates_of(&mut turns, Breadth::WIDE, knowledge, &game, rng);
        self.spend(turns.work);
        found.into_iter().map(|it| (self.in_best_order(&game, it.actions), it.value)).collect()
    }

    /// The plan that looks best with no look past it, for a turn that is only foreseen.
    pub fn foresee(&self, knowledge: &Knowledge, rng: &mut impl Rng) -> Vec<Action> {
        let game = knowledge.imagine(rng);
        let evaluation = Evaluation::new(Weights::tuned(), &game.set);
        let mut turns = Turns::new(&evaluation);
        let found = candidates_of(&mut turns, Breadth::FORESEEN, knowledge, &game, rng);
        self.spend(turns.work);
        found.into_iter().next().map(|it| it.actions).unwrap_or_default()
    }

    /// The mover's final margin, as foreseen by a search of `turns` turns, of which one that is
    /// under way is the first. `None` if that takes more than `work` positions, or the game is over.
    pub fn margin(&self, imagined: &Game, turns: u32, work: u32) -> Option<f32> {
        let mut search = Search::new(&self.judge, work);
        let margin = search.margin(imagined, turns);
        self.spend(search.work_done());
        margin
    }

    pub(super) fn in_best_order(&self, game: &Game, plan: Vec<Action>) -> Vec<Action> {
        if self.is_spent() {
            return plan;
        }
        let (plan, work) = reordered(game, plan);
        self.spend(work);
        plan
    }

    fn spend(&self, work: u32) {
        self.work_left.update(|left| left.saturating_sub(work));
    }
}

/// [`Adviser::plans`], for one question alone.
pub fn plans(knowledge: &Knowledge, rng: &mut impl Rng) -> Vec<(Vec<Action>, f32)> {
    Adviser::new(knowledge.set(), QUESTION_WORK).plans(knowledge, rng)
}
