//! Computer opponents. They are handed a seat's [`Knowledge`], never the game.
//!
//! A [`judge`] values positions, [`turn`] finds the best ways to play one turn, [`candidate`]
//! makes plans of them, and [`search`] compares those several turns ahead. [`tuning`] learns the
//! weights of the [`evaluation`] by self-play.

mod candidate;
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
use serde::{Deserialize, Serialize};

pub(crate) use self::tuning::Tuning;
use self::{
    candidate::{best_blurred, candidates},
    evaluation::{Evaluation, Weights},
    judge::Judge,
    market::Market,
    search::{Effort, Search},
    turn::Breadth,
};
use crate::game::{Action, Game, Knowledge, Step};

/// By how many points `easy` may misjudge a turn.
const EASY_BLUR: f32 = 7.0;
const HARD_EFFORT: Effort = Effort { work: 30_000, candidates: 10, replies: 4, doubt: 4.0 };

/// How strongly the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Level {
    Easy,
    Normal,
    Hard,
}

/// The next actions of the seat that is to move, in order: at least one, and none past an action
/// that shows a hidden card or hands over.
pub(crate) fn plan(level: Level, knowledge: &Knowledge, rng: &mut impl Rng) -> Vec<Action> {
    let game = knowledge.imagine(rng);
    let judge = Evaluation::new(Weights::tuned(), &game.set);
    match level {
        Level::Easy => plan_one_turn(&judge, Breadth::NARROW, EASY_BLUR, knowledge, &game, rng),
        Level::Normal => plan_one_turn(&judge, Breadth::NARROW, 0.0, knowledge, &game, rng),
        Level::Hard => plan_ahead(&judge, HARD_EFFORT, knowledge, &game, rng),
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
    plan_one_turn(&Market::new(&game.set), Breadth::WIDE, BLUR, knowledge, &game, rng)
}

fn plan_one_turn(
    judge: &impl Judge,
    breadth: Breadth,
    blur: f32,
    knowledge: &Knowledge,
    imagined: &Game,
    rng: &mut impl Rng,
) -> Vec<Action> {
    let candidates = candidates(judge, breadth, knowledge, imagined, rng);
    best_blurred(&candidates, blur, rng).map(|best| best.actions.clone()).unwrap_or_default()
}

fn plan_ahead(
    judge: &impl Judge,
    mut effort: Effort,
    knowledge: &Knowledge,
    imagined: &Game,
    rng: &mut impl Rng,
) -> Vec<Action> {
    // What is left of a turn once a hidden card has shown is the smaller decision.
    if imagined.step.is_in_turn() && imagined.step != Step::Place {
        effort.work /= 4;
    }
    let candidates = candidates(judge, Breadth::WIDE, knowledge, imagined, rng);
    let best = Search::new(judge, effort).choose(imagined, candidates);
    best.map(|best| best.actions).unwrap_or_default()
}
