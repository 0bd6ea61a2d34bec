//! Computer opponents. They are handed a seat's [`Knowledge`], never the game.
//!
//! A [`judge`] values positions, [`turn`] finds the best ways to play one turn, [`candidate`]
//! makes plans of them, and [`search`] compares those several turns ahead. The levels' judge is the
//! [`evaluation`], whose weights [`tuning`] learns by self-play.

mod candidate;
mod easy;
mod evaluation;
mod judge;
mod market;
mod regression;
mod search;
mod shortlist;
#[cfg(test)]
mod tests;
mod tuning;
mod turn;

use rand::{Rng, seq::IndexedRandom};

pub(crate) use self::tuning::Tuning;
use self::{
    candidate::{Candidate, best_blurred, candidates},
    evaluation::{Evaluation, Weights},
    judge::Judge,
    market::Market,
    search::Search,
    turn::Breadth,
};
use crate::{
    game::{Action, Game, Knowledge, Step},
    level::Level,
};

/// The positions that `hard` judges in looking ahead. It counts these and never time, so that a
/// seeded game is repeatable.
const HARD_WORK: u32 = 30_000;
/// By how many points `normal` may misjudge a turn.
const NORMAL_BLUR: f32 = 8.0;

/// The next actions of the seat that is to move, in order: at least one, and none past an action
/// that shows a hidden card or hands over.
pub(crate) fn plan(level: Level, knowledge: &Knowledge, rng: &mut impl Rng) -> Vec<Action> {
    let game = knowledge.imagine(rng);
    let judge = Evaluation::new(Weights::tuned(), &game.set);
    let quickly = |rng: &mut _| candidates(&judge, Breadth::NARROW, knowledge, &game, rng);
    match level {
        Level::Easy => actions(easy::choose(&quickly(rng), rng)),
        Level::Normal => actions(best_blurred(&quickly(rng), NORMAL_BLUR, rng)),
        Level::Hard => plan_ahead(&judge, HARD_WORK, knowledge, &game, rng),
    }
}

/// A yardstick for the levels: any one legal action.
pub(crate) fn plan_randomly(knowledge: &Knowledge, rng: &mut impl Rng) -> Vec<Action> {
    knowledge.imagine(rng).legal_actions().choose(rng).copied().into_iter().collect()
}

/// A yardstick for the levels: the best whole turn by the running score, with stock valued at
/// market rates.
pub(crate) fn plan_greedily(knowledge: &Knowledge, rng: &mut impl Rng) -> Vec<Action> {
    /// Enough to choose by lot among equals, and no more.
    const BLUR: f32 = 0.001;
    let game = knowledge.imagine(rng);
    let candidates = candidates(&Market::new(&game.set), Breadth::WIDE, knowledge, &game, rng);
    actions(best_blurred(&candidates, BLUR, rng))
}

/// A yardstick for the levels: the turn that looks best, with no look past it.
pub(crate) fn plan_quickly(knowledge: &Knowledge, rng: &mut impl Rng) -> Vec<Action> {
    let game = knowledge.imagine(rng);
    let judge = Evaluation::new(Weights::tuned(), &game.set);
    actions(candidates(&judge, Breadth::NARROW, knowledge, &game, rng).first())
}

fn plan_ahead(
    judge: &impl Judge,
    work: u32,
    knowledge: &Knowledge,
    imagined: &Game,
    rng: &mut impl Rng,
) -> Vec<Action> {
    // What is left of a turn once a hidden card has shown is the smaller decision.
    let is_resumed = imagined.step.is_in_turn() && imagined.step != Step::Place;
    let search = Search::new(judge, if is_resumed { work / 4 } else { work });
    let candidates = candidates(judge, Breadth::WIDE, knowledge, imagined, rng);
    actions(search.choose(&candidates, knowledge, rng))
}

/// There is no candidate only when the game is over.
fn actions(chosen: Option<&Candidate>) -> Vec<Action> {
    chosen.map(|candidate| candidate.actions.clone()).unwrap_or_default()
}
