//! Planting one bad turn in a well played game, to see whether the review finds it.
//!
//! The bad turn is drawn by lot and judged by playing games out, so the search that reviews it has
//! no say in its choice.

use std::sync::Arc;

use rand::{Rng, RngExt, seq::IndexedRandom};

use super::playout::Playout;
use crate::{
    analysis::{self, running_margin, sign},
    bot,
    game::{Action, BySeat, CardSet, Game, Knowledge, RULES, Step},
    lab::batch::Batch,
    level::Level,
    statistics::mean_and_error,
};

/// The points that a turn must lose to be a blunder.
const BLUNDER: f32 = 8.0;
/// How many turns are drawn in one position before the next is tried.
const TRIES: usize = 3;
/// The rollouts that pass over most of them, and the fresh ones that then measure a blunder.
const SCREENING: usize = 8;
const ROLLOUTS: usize = 64;

struct Planted {
    /// By the rollouts, and by the review.
    cost: f32,
    loss: f32,
    /// How many of the player's other turns the review finds as costly.
    outranked_by: usize,
}

pub fn check(batch: &Batch, games: u32, level: Level) -> anyhow::Result<String> {
    let planted = batch.play(games, |number, set| plant(set, level, &mut batch.rng(number)))?;
    let planted: Vec<Planted> = planted.into_iter().flatten().collect();
    anyhow::ensure!(!planted.is_empty(), "no blunder could be planted: play more games");
    let among = |most| planted.iter().filter(|it| it.outranked_by < most).count();
    let mean = |of: fn(&Planted) -> f32| planted.iter().map(of).sum::<f32>() / planted.len() as f32;
    Ok(format!(
        "{games} games at level {}, {} with a blunder planted\n\
         among the three costliest  {} ({:.0}%)\n\
         the costliest              {}\n\
         mean cost                  {:.1} by {ROLLOUTS} rollouts, {:.1} by the review",
        level.number(),
        planted.len(),
        among(3),
        100.0 * among(3) as f32 / planted.len() as f32,
        among(1),
        mean(|it| it.cost),
        mean(|it| it.loss),
    ))
}

/// Plants a blunder at a turn drawn by lot, or at the first after it that allows one.
fn plant(set: Arc<CardSet>, level: Level, rng: &mut impl Rng) -> Option<Planted> {
    let mut playout = Playout::new(set, BySeat::from_fn(|_| level), rng);
    let earliest = (rng.random_range(1..=RULES.rounds), rng.random_range(1..=RULES.turns));
    let (seat, from, cost) = loop {
        let (game, plan) = (&playout.game, playout.plan(rng));
        let seat = game.active()?;
        let is_due = game.step == Step::Place && (game.round, game.turn) >= earliest;
        match is_due.then(|| blunder(&game.known_to(seat), &plan, rng)).flatten() {
            Some((blunder, cost)) => {
                let from = playout.actions.len();
                playout.play(&blunder);
                break (seat, from, cost);
            }
            None => playout.play(&plan),
        }
    };
    let mut turns = playout.finish(rng);
    turns.retain(|turn| turn.seat() == seat);
    let losses: Vec<f32> = turns.iter().map(analysis::loss).collect();
    let loss = losses[turns.iter().rposition(|turn| turn.from <= from)?];
    let outranked_by = losses.iter().filter(|&&other| other >= loss).count() - 1;
    Some(Planted { cost, loss, outranked_by })
}

fn blunder(
    knowledge: &Knowledge,
    good: &[Action],
    rng: &mut impl Rng,
) -> Option<(Vec<Action>, f32)> {
    let plans = bot::plans(knowledge, rng);
    plans.sample(rng, TRIES).find_map(|(bad, _)| {
        let mut cost = |rollouts| {
            let pair = |_| {
                let game = knowledge.imagine(rng);
                roll_out(game.clone(), good, rng) - roll_out(game, bad, rng)
            };
            mean_and_error(&(0..rollouts).map(pair).collect::<Vec<_>>()).0
        };
        let cost = (cost(SCREENING) >= BLUNDER).then(|| cost(ROLLOUTS))?;
        (cost >= BLUNDER).then(|| (bad.clone(), cost))
    })
}

/// The mover's true final margin when the plan is followed by quick play on both sides.
fn roll_out(mut game: Game, plan: &[Action], rng: &mut impl Rng) -> f32 {
    let (seat, mut plan) = (game.mover, plan.to_vec());
    loop {
        plan.iter().for_each(|&action| game.play(action, &mut ()));
        let Some(mover) = game.active() else { return sign(seat) * running_margin(&game) };
        plan = bot::plan_quickly(&game.known_to(mover), rng);
    }
}
