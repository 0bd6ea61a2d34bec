//! Learning the evaluation's weights by self-play.
//!
//! Each generation plays games with the weights so far, and then fits new weights to what came of
//! every position in them: TD(λ), solved by least squares.

use std::sync::Arc;

use rand::Rng;

use super::{
    candidate::{best_blurred, candidates},
    evaluation::{Evaluation, Survey, Weights},
    judge::Judge,
    regression::Regression,
    turn::Breadth,
};
use crate::game::{Action, CardSet, Deal, Game, RULES, Seat, Step};

/// How far a position is valued by the end of its game, rather than by the next position.
const LAMBDA: f32 = 0.7;
/// Play is blurred by this many points, so that it also tries what the weights underrate.
const BLUR: f32 = 2.5;
/// What a generation's games still count for in the next.
const MEMORY: f64 = 0.5;
/// How firmly each weight is held near zero, and near the same weight in the next stage.
const RIDGE: f64 = 10.0;
const SMOOTHING: f32 = 10.0;

pub(crate) struct Tuning {
    weights: Weights,
    regression: Regression,
}

/// The positions of one game, each with the margin that it turned out to be worth.
pub(crate) struct Lesson(Vec<Position>);

/// A turn that could end, from the side of the seat that plays it.
struct Position {
    seat: Seat,
    standing: Survey,
    rival_holdings: Survey,
    margin: f32,
    /// What blurred choices cost the seat since the position before, less what they cost its rival.
    regret: f32,
}

impl Tuning {
    /// Starts from the weights that ship.
    pub fn new() -> Self {
        Self { weights: Weights::tuned().clone(), regression: Regression::new(Weights::PARAMETERS) }
    }

    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// Plays one game with the weights so far.
    pub fn play(&self, set: Arc<CardSet>, rng: &mut impl Rng) -> Lesson {
        let judge = Evaluation::new(&self.weights, &set);
        let deal = Deal::shuffled(&set, Seat::Red, rng);
        let mut game = Game::new(set, &deal);
        let (mut positions, mut red_regret) = (Vec::new(), 0.0);
        while let Some(seat) = game.active() {
            let knowledge = game.known_to(seat);
            let imagined = knowledge.imagine(rng);
            let candidates = candidates(&judge, Breadth::NARROW, &knowledge, &imagined, rng);
            let Some(chosen) = best_blurred(&candidates, BLUR, rng) else { break };
            red_regret += sign(seat) * (candidates[0].value - chosen.value);
            for &action in &chosen.actions {
                if is_worth_learning(&game, action) {
                    positions.push(Position {
                        seat,
                        standing: judge.survey_standing(&game, seat),
                        rival_holdings: judge.survey_holdings(&game, seat.rival()),
                        margin: judge.margin(&game, seat),
                        regret: sign(seat) * std::mem::take(&mut red_regret),
                    });
                }
                game.play(action, &mut ());
            }
        }
        apply_hindsight(&mut positions);
        Lesson(positions)
    }

    /// Fits the weights to one more generation of games.
    pub fn learn(&mut self, lessons: &[Lesson]) {
        self.regression.fade(MEMORY);
        for position in lessons.iter().flat_map(|lesson| &lesson.0) {
            let mut inputs = [0.0; Weights::PARAMETERS];
            let mut unexplained = position.margin;
            for (survey, sign) in [(&position.standing, 1.0), (&position.rival_holdings, -1.0)] {
                unexplained -= sign * survey.points;
                for (first, share) in Weights::blend(survey.stage) {
                    let inputs = inputs[first..].iter_mut().zip(survey.features.values());
                    inputs.for_each(|(input, amount)| *input += sign * share * amount);
                }
            }
            self.regression.add(&inputs, unexplained);
        }
        for (earlier, later) in Weights::neighbours() {
            let mut inputs = [0.0; Weights::PARAMETERS];
            (inputs[earlier], inputs[later]) = (SMOOTHING, -SMOOTHING);
            self.regression.add(&inputs, 0.0);
        }
        self.weights = Weights::from_parameters(&self.regression.solve(RIDGE));
    }
}

/// Agents are mostly used at once, so their worth shows only if the positions before that count too.
fn is_worth_learning(game: &Game, action: Action) -> bool {
    // The last turn is judged by the score alone, which an agent is no part of.
    let is_last_turn = game.round == RULES.rounds && game.me().next_card().is_none();
    match action {
        Action::EndTurn => true,
        Action::UseAgent { .. } => game.step == Step::Finish && !is_last_turn,
        _ => false,
    }
}

/// Replaces each margin with what followed it, as if no choice had been blurred. The last one is
/// the game's result, and stays.
fn apply_hindsight(positions: &mut [Position]) {
    let mut red_future = None;
    for position in positions.iter_mut().rev() {
        let (sign, foreseen) = (sign(position.seat), position.margin);
        position.margin = red_future.map_or(foreseen, |future| sign * future);
        let blended = LAMBDA * position.margin + (1.0 - LAMBDA) * foreseen;
        red_future = Some(sign * (blended + position.regret));
    }
}

/// Turns a seat's margin into red's, and back.
fn sign(seat: Seat) -> f32 {
    if seat == Seat::Red { 1.0 } else { -1.0 }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn a_lesson_brings_the_weights_closer_to_what_it_teaches() {
        let mut tuning = Tuning::new();
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        let lessons = [(); 3].map(|()| tuning.play(CardSet::standard(), rng));
        let error = |weights: &Weights| -> f32 {
            let judge = Evaluation::new(weights, &CardSet::standard());
            let miss = |position: &Position| {
                let foreseen =
                    judge.weigh(&position.standing) - judge.weigh(&position.rival_holdings);
                (position.margin - foreseen).powi(2)
            };
            lessons.iter().flat_map(|lesson| &lesson.0).map(miss).sum()
        };
        let before = error(tuning.weights());
        tuning.learn(&lessons);
        assert!(error(tuning.weights()) < before);
    }
}
