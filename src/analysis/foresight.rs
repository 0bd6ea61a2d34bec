//! What a position is worth, and how much of that the deck decided. Margins are red less blue.

use std::sync::Arc;

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::turn::Turn;
use crate::{
    bot::{Adviser, played},
    game::{Action, CardSet, Game, Knowledge, RULES, Seat, Step},
};

/// How many turns ahead each imagined game is searched. A search favours whoever moves last in it,
/// so odd and even take turns.
const DEPTHS: [u32; 6] = [2, 3, 2, 3, 2, 3];
/// The positions that one search may judge. Only an extravagant card set needs more.
const WORK: u32 = 25_000;
/// The positions that one part of a turn's review may judge: more than the built-in sets have
/// been seen to need. Past it searches are cut short, and later decisions are not weighed.
const TURN_WORK: u32 = 1_000_000;
/// How many draws of orders are imagined to learn what a draw is usually worth.
pub(super) const DRAWS: usize = 32;

/// An adviser for one part of one turn's review.
pub(super) fn adviser(set: &Arc<CardSet>) -> Adviser {
    Adviser::new(set, TURN_WORK)
}

/// Turns a seat's margin into red's, and back.
pub fn sign(seat: Seat) -> f32 {
    if seat == Seat::Red { 1.0 } else { -1.0 }
}

/// The margin if the game ended now.
pub fn running_margin(game: &Game) -> f32 {
    game.score(Seat::Red).total as f32 - game.score(Seat::Blue).total as f32
}

/// The final margin as a search of `turns` turns foresees it, unless that is too much work.
pub(super) fn search(adviser: &Adviser, imagined: &Game, turns: u32) -> Option<f32> {
    let work = WORK.min(adviser.work_left());
    match imagined.active() {
        Some(mover) => Some(sign(mover) * adviser.margin(imagined, turns, work)?),
        None => Some(running_margin(imagined)),
    }
}

/// As [`search`] with no limit, for one or two turns: those have a bound of their own.
pub(super) fn glance(adviser: &Adviser, imagined: &Game, turns: u32) -> f32 {
    let margin = adviser.margin(imagined, turns, u32::MAX);
    margin.map_or_else(|| running_margin(imagined), |margin| sign(imagined.mover) * margin)
}

/// The final margin to expect if both play well from here.
pub(super) fn expected(adviser: &Adviser, game: &Game, rng: &mut impl Rng) -> f32 {
    let knowledge = game.known_to(game.mover);
    let games = DEPTHS.map(|turns| (knowledge.imagine(rng), turns));
    let after = |plan: &[Action]| {
        mean(
            games
                .iter()
                .map(|(game, turns)| search_or_glance(adviser, &played(game, plan), *turns)),
        )
    };
    let searched = after(&[]);
    // The search tries only the likelier turns, and misses long chains of agents at the end.
    let is_late = game.round == RULES.rounds && game.active().is_some();
    let plans = if is_late { adviser.plans(&knowledge, rng) } else { Vec::new() };
    let Some((plan, _)) = plans.first() else { return searched };
    let side = sign(game.mover);
    side * (side * searched).max(side * after(plan))
}

/// By how much the cards that a decision turned up were better for red than those it might have.
/// Over all deals it comes to nothing, however the game is played.
pub(super) fn luck(adviser: &Adviser, decision: &Turn, rng: &mut impl Rng) -> f32 {
    let after = decision.after();
    let (knew, knows) = (decision.before.known_to(decision.seat()), after.known_to(after.mover));
    let might_know =
        |rng: &mut _| played(&knew.imagine(rng), &decision.actions).known_to(after.mover);
    // What a draw of orders is worth shows in the turn itself; a new row of cards takes longer.
    let is_draw = matches!(after.step, Step::Port { .. } | Step::Opening { .. });
    let depths: &[u32] = if is_draw { &[1; DRAWS] } else { &DEPTHS };
    mean(depths.iter().map(|&turns| {
        let (other, seed) = (might_know(rng), rng.random());
        // With one seed, the decks that the decision left alone lie alike in both games.
        let worth = |knowledge: &Knowledge| {
            search_or_glance(
                adviser,
                &knowledge.imagine(&mut Xoshiro256PlusPlus::seed_from_u64(seed)),
                turns,
            )
        };
        if other == knows { 0.0 } else { worth(&knows) - worth(&other) }
    }))
}

fn search_or_glance(adviser: &Adviser, imagined: &Game, turns: u32) -> f32 {
    search(adviser, imagined, turns).unwrap_or_else(|| glance(adviser, imagined, 1))
}

/// Of at least one value.
pub(super) fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, n), it| (sum + it, n + 1.0));
    sum / count
}
