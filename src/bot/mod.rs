//! Computer opponents. They are handed a seat's [`Knowledge`], never the game.
//!
//! A [`judge`] values positions, [`turn`] finds the best ways to play one turn, [`candidate`]
//! makes plans of them, and [`search`] compares those several turns ahead. Most levels judge by the
//! [`evaluation`], whose weights were learned by self-play. The lowest see only part of it,
//! through [`short_sight`], and the highest correct it with a [`network`].

mod advice;
pub mod breadth;
pub mod candidate;
pub mod evaluation;
pub mod judge;
pub mod network;
pub mod running_score;
mod search;
mod sequence;
mod short_sight;
mod shortlist;
#[cfg(test)]
mod tests;
mod trials;
pub mod turn;

use rand::Rng;

pub use self::{
    advice::{Adviser, plans},
    candidate::{area_of, played},
    sequence::in_best_order,
    turn::is_free,
};
use self::{
    breadth::Breadth,
    candidate::{Candidate, best_blurred, candidates},
    evaluation::{Evaluation, Weights},
    judge::Judge,
    network::Learned,
    search::Search,
    short_sight::{ShortSight, keep_sensible},
};
use crate::{
    game::{Action, Game, Knowledge, Step},
    level::Level,
};

/// How a level chooses.
#[derive(Clone, Copy)]
enum Style {
    /// It sees this share of what a turn brings later, and misjudges each by up to `blur` points.
    ShortSighted { foresight: f32, blur: f32 },
    /// The turn that looks best to the evaluation, when each is misjudged by up to `blur` points.
    Careless { blur: f32 },
    /// The turn that looks best to the evaluation, with no look past it.
    Quick,
    /// It looks ahead with the evaluation. `work` counts positions and never time, so that a seeded
    /// game is repeatable.
    Searching { work: u32 },
    /// It looks ahead with the network.
    Learned { work: u32 },
}

/// Levels 1 to 10. Those that are `normal` and `hard` are as strong as in release 1.
const LADDER: [Style; 10] = [
    Style::ShortSighted { foresight: 0.0, blur: 18.0 },
    Style::ShortSighted { foresight: 0.05, blur: 6.0 },
    Style::ShortSighted { foresight: 0.24, blur: 7.0 },
    Style::ShortSighted { foresight: 0.43, blur: 8.0 },
    Style::ShortSighted { foresight: 0.62, blur: 8.0 },
    Style::Careless { blur: 8.0 },
    Style::Quick,
    Style::Searching { work: 20_000 },
    Style::Learned { work: 2_000 },
    Style::Learned { work: 100_000 },
];

/// The next actions of the seat that is to move, in order: at least one, and none past an action
/// that shows a hidden card or hands over.
pub fn plan(level: Level, knowledge: &Knowledge, rng: &mut impl Rng) -> Vec<Action> {
    plan_in_style(LADDER[usize::from(level.number()) - 1], knowledge, rng)
}

/// A plan to advise a player with. It has the review's judge, so the two mostly agree.
pub fn advise(knowledge: &Knowledge, rng: &mut impl Rng) -> Vec<Action> {
    let plan = plan_in_style(Style::Learned { work: 20_000 }, knowledge, rng);
    in_best_order(&knowledge.imagine(rng), plan)
}

fn plan_in_style(style: Style, knowledge: &Knowledge, rng: &mut impl Rng) -> Vec<Action> {
    let game = knowledge.imagine(rng);
    let evaluation = Evaluation::new(Weights::tuned(), &game.set);
    match style {
        Style::ShortSighted { foresight, blur } => {
            let judge = ShortSight::new(&game.set, foresight);
            let mut candidates = candidates(&judge, Breadth::NARROW, knowledge, &game, rng);
            keep_sensible(&mut candidates, &game);
            actions(best_blurred(&candidates, blur, rng))
        }
        Style::Careless { blur } => {
            let candidates = candidates(&evaluation, Breadth::NARROW, knowledge, &game, rng);
            actions(best_blurred(&candidates, blur, rng))
        }
        Style::Quick => {
            actions(candidates(&evaluation, Breadth::NARROW, knowledge, &game, rng).first())
        }
        Style::Searching { work } => plan_ahead(&evaluation, work, knowledge, &game, rng),
        Style::Learned { work } => {
            plan_ahead(&Learned::trained(&game.set), work, knowledge, &game, rng)
        }
    }
}

/// The turn that looks best, with no look past it: cheap enough to play whole games out with.
pub fn plan_quickly(knowledge: &Knowledge, rng: &mut impl Rng) -> Vec<Action> {
    plan_in_style(Style::Quick, knowledge, rng)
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
