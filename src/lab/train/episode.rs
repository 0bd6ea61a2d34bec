//! One game of self-play, and what its positions turned out to be worth.

use std::sync::Arc;

use rand::{Rng, RngExt};

use super::sample::Sample;
use crate::{
    bot::{
        breadth::Breadth,
        candidate::{best_blurred, candidates},
        judge::Judge,
        network::{Learned, Network},
    },
    game::{Action, CardSet, Deal, Game, Seat, Step},
};

/// How far a position is valued by the end of its game, rather than by the next position.
const LAMBDA: f32 = 0.7;
/// Play is blurred by this many points, and now and then by many more, so that the network also
/// meets the positions that a search must turn down.
const BLUR: f32 = 2.5;
const GAMBLE_BLUR: f32 = 12.0;
const GAMBLE_CHANCE: f64 = 0.1;

pub struct Episode(Vec<Position>);

struct Position {
    sample: Sample,
    /// 1 if red has acted in it, and -1 if blue has.
    sign: f32,
    /// What red's margin would have gained since the position before, with the best turn and an
    /// ordinary draw. Taking luck and carelessness out leaves far less noise to learn through.
    correction: f32,
}

impl Episode {
    pub fn play(network: &Network, set: Arc<CardSet>, rng: &mut impl Rng) -> Self {
        let judge = Learned::new(network, &set);
        let deal = Deal::shuffled(&set, Seat::Red, rng);
        let (mut game, mut positions) = (Game::new(set, &deal), Vec::new());
        while let Some(seat) = game.active() {
            let sign = if seat == Seat::Red { 1.0 } else { -1.0 };
            let first = positions.len();
            let note = |game: &Game| {
                positions.push(Position {
                    sample: Sample::of(&judge, game, seat),
                    sign,
                    correction: 0.0,
                });
            };
            let hoped = play_turn(&judge, &mut game, note, rng);
            let reached = positions[positions.len() - 1].sample.margin(network);
            positions[first].correction = sign * (hoped - reached);
        }
        Self(positions)
    }

    pub fn samples(&self) -> impl Iterator<Item = &Sample> {
        self.0.iter().map(|position| &position.sample)
    }

    /// Each position that the network has a say in, with the margin that followed it: TD(λ).
    pub fn hindsight(&self, network: &Network) -> impl Iterator<Item = (&Sample, f32)> {
        let mut red_future = None;
        let all = self.0.iter().rev().map(move |Position { sample, sign, correction }| {
            let foreseen = sample.margin(network);
            let margin = red_future.map_or(foreseen, |future| sign * future);
            red_future = Some(sign * (LAMBDA * margin + (1.0 - LAMBDA) * foreseen) + correction);
            (sample, margin)
        });
        all.filter(|(sample, _)| sample.stage > 0)
    }
}

/// Plays until the mover hands over, and notes where it could have stopped and where it did.
/// Returns the margin that the best turn promised.
fn play_turn(
    judge: &impl Judge,
    game: &mut Game,
    mut note: impl FnMut(&Game),
    rng: &mut impl Rng,
) -> f32 {
    let (is_turn, mut hoped) = (game.step.is_in_turn(), None);
    let blur = if rng.random_bool(GAMBLE_CHANCE) { GAMBLE_BLUR } else { BLUR };
    loop {
        let knowledge = game.known_to(game.mover);
        let imagined = knowledge.imagine(rng);
        let candidates = candidates(judge, Breadth::CURIOUS, &knowledge, &imagined, rng);
        let chosen = best_blurred(&candidates, blur, rng).expect("a game under way has a move");
        let hoped = *hoped.get_or_insert(candidates[0].value);
        for &action in &chosen.actions {
            // Agents are mostly used at once, so their worth shows only in the position before.
            if game.step == Step::Finish
                && matches!(action, Action::EndTurn | Action::UseAgent { .. })
            {
                note(game);
            }
            game.play(action, &mut ());
        }
        if !is_turn {
            note(game);
        }
        if !is_turn || chosen.actions.ends_with(&[Action::EndTurn]) {
            return hoped;
        }
    }
}
