//! Learning the evaluation's weights by self-play.
//!
//! Each generation plays games with the weights so far, and then fits new weights to what came of
//! every position in them: TD(λ), solved by least squares.

use std::sync::Arc;

use rand::{Rng, RngExt};

use super::regression::Regression;
use crate::{
    bot::{
        breadth::Breadth,
        candidate::{best_blurred, candidates},
        evaluation::{Evaluation, Survey, Weights},
    },
    game::{Action, CardSet, Deal, Game, RULES, Seat, Step},
};

/// How far a position is valued by the end of its game, rather than by the next position.
const LAMBDA: f32 = 0.7;
/// Play is blurred by this many points, so that it also tries what the weights underrate.
const BLUR: f32 = 2.5;
/// Now and then it is blurred by much more, or a weight that starts far too low is never put right.
const GAMBLE_BLUR: f32 = 15.0;
const GAMBLE_CHANCE: f64 = 0.06;
/// How many times the weights are fitted to one generation. A fit carries the result only a few
/// turns back, and a card that is taken in the first round pays until the last.
const FITS: u32 = 6;
/// How firmly each weight is held near what it was, and near the same weight in the next stage.
const RIDGE: f64 = 10.0;
const SMOOTHING: f32 = 10.0;

pub struct Tuning {
    weights: Weights,
    /// Whether to leave alone the weights that decide play on the standard set.
    keeps_standard: bool,
}

/// The positions of one game, in order.
pub struct Episode(Vec<Position>);

/// A turn that could end, from the side of the seat that plays it.
struct Position {
    seat: Seat,
    standing: Survey,
    rival_holdings: Survey,
    /// What blurred choices cost the seat since the position before, less what they cost its rival.
    regret: f32,
}

impl Tuning {
    /// Starts from the weights that ship.
    pub fn new(keeps_standard: bool) -> Self {
        Self { weights: Weights::tuned().clone(), keeps_standard }
    }

    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// Plays one game with the weights so far.
    pub fn play(&self, set: Arc<CardSet>, rng: &mut impl Rng) -> Episode {
        let judge = Evaluation::new(&self.weights, &set);
        let deal = Deal::shuffled(&set, Seat::Red, rng);
        let mut game = Game::new(set, &deal);
        let (mut positions, mut red_regret) = (Vec::new(), 0.0);
        while let Some(seat) = game.active() {
            let knowledge = game.known_to(seat);
            let imagined = knowledge.imagine(rng);
            let candidates = candidates(&judge, Breadth::NARROW, &knowledge, &imagined, rng);
            let blur = if rng.random_bool(GAMBLE_CHANCE) { GAMBLE_BLUR } else { BLUR };
            let Some(chosen) = best_blurred(&candidates, blur, rng) else { break };
            red_regret += sign(seat) * (candidates[0].value - chosen.value);
            for &action in &chosen.actions {
                if is_worth_learning(&game, action) {
                    positions.push(Position {
                        seat,
                        standing: judge.survey_standing(&game, seat),
                        rival_holdings: judge.survey_holdings(&game, seat.rival()),
                        regret: sign(seat) * std::mem::take(&mut red_regret),
                    });
                }
                game.play(action, &mut ());
            }
        }
        Episode(positions)
    }

    /// Fits the weights to a generation of games.
    pub fn learn(&mut self, episodes: &[Episode]) {
        (0..FITS).for_each(|_| self.fit(episodes));
    }

    fn fit(&mut self, episodes: &[Episode]) {
        let mut regression = Regression::new(Weights::PARAMETERS);
        let prior = self.weights.parameters();
        let is_kept = |&parameter: &usize| self.keeps_standard && Weights::is_standard(parameter);
        let kept: Vec<_> = (0..Weights::PARAMETERS).filter(is_kept).collect();
        let samples = episodes.iter().flat_map(|episode| episode.hindsight(&self.weights));
        for (position, margin) in samples {
            let mut inputs = [0.0; Weights::PARAMETERS];
            let mut unexplained = margin;
            for (survey, sign) in [(&position.standing, 1.0), (&position.rival_holdings, -1.0)] {
                unexplained -= sign * survey.points;
                for (first, share) in Weights::blend(survey.stage) {
                    let inputs = inputs[first..].iter_mut().zip(survey.features.values());
                    inputs.for_each(|(input, amount)| *input += sign * share * amount);
                }
            }
            for &parameter in &kept {
                unexplained -= std::mem::take(&mut inputs[parameter]) * prior[parameter];
            }
            regression.add(&inputs, unexplained);
        }
        // The weights of an effect that the set does not have stay as they are.
        let is_seen = |&(a, b): &_| regression.has_seen(a) || regression.has_seen(b);
        let neighbours: Vec<_> = Weights::neighbours().filter(is_seen).collect();
        for (earlier, later) in neighbours {
            let mut inputs = [0.0; Weights::PARAMETERS];
            (inputs[earlier], inputs[later]) = (SMOOTHING, -SMOOTHING);
            regression.add(&inputs, 0.0);
        }
        let fitted = regression.solve(RIDGE, &prior);
        self.weights = Weights::from_parameters(&fitted);
    }
}

impl Episode {
    /// Each position, last first, with the margin that followed it, as if no choice had been
    /// blurred. That of the last is the game's result.
    fn hindsight(&self, weights: &Weights) -> impl Iterator<Item = (&Position, f32)> {
        let mut red_future = None;
        self.0.iter().rev().map(move |position| {
            let (sign, foreseen) = (sign(position.seat), position.margin(weights));
            let margin = red_future.map_or(foreseen, |future| sign * future);
            let blended = LAMBDA * margin + (1.0 - LAMBDA) * foreseen;
            red_future = Some(sign * (blended + position.regret));
            (position, margin)
        })
    }
}

impl Position {
    fn margin(&self, weights: &Weights) -> f32 {
        weights.weigh(&self.standing) - weights.weigh(&self.rival_holdings)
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

/// Turns a seat's margin into red's, and back.
fn sign(seat: Seat) -> f32 {
    if seat == Seat::Red { 1.0 } else { -1.0 }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn a_fit_learns_from_its_episodes_and_keeps_the_weights_that_they_say_nothing_of() {
        let (mut tuning, before) = (Tuning::new(false), Weights::tuned());
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        let episodes = [(); 3].map(|()| tuning.play(CardSet::standard(), rng));
        tuning.fit(&episodes);

        let error = |weights: &Weights| -> f32 {
            let samples = episodes.iter().flat_map(|episode| episode.hindsight(before));
            samples.map(|(position, margin)| (margin - position.margin(weights)).powi(2)).sum()
        };
        assert!(error(tuning.weights()) < error(before));

        // The standard set has no `share` technology.
        let shares = |weights: &Weights| -> Vec<String> {
            let file = weights.to_string();
            file.lines().filter(|line| line.starts_with("shares")).map(Into::into).collect()
        };
        assert_eq!(shares(before).len(), 6);
        assert_eq!(shares(tuning.weights()), shares(before));
    }

    #[test]
    fn a_fit_can_keep_the_weights_that_decide_play_on_the_standard_set() {
        let mut tuning = Tuning::new(true);
        let set = CardSet::built_in("meiji").unwrap();
        let episode = tuning.play(set, &mut Xoshiro256PlusPlus::seed_from_u64(1));
        tuning.fit(&[episode]);
        let (before, after) = (Weights::tuned().parameters(), tuning.weights().parameters());
        let moved: Vec<_> =
            (0..Weights::PARAMETERS).filter(|&it| (before[it] - after[it]).abs() > 1e-3).collect();
        assert!(!moved.is_empty() && !moved.into_iter().any(Weights::is_standard));
    }
}
