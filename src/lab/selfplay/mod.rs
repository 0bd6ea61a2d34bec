//! Computer against computer, to measure the levels and the balance of a card set.

mod contestant;
mod duel;
mod opening;
mod report;
mod statistics;
mod table;
#[cfg(test)]
mod tests;

use clap::value_parser;

use self::{contestant::Contestant, duel::Duel, opening::Opening, report::Report};
use super::batch::{self, Batch};
use crate::{
    console::print,
    game::{BySeat, Deal, Seat},
};

/// The most deals whose first move is judged. Each takes as long as ten games of `quick`.
const OPENINGS: u32 = 200;

#[derive(clap::Args)]
pub struct Options {
    /// One player: `level-1` to `level-10`, `easy`, `normal`, `hard`, or a yardstick: `random` (any
    /// legal action), `greedy` (by the running score) or `quick` (`hard` with no look ahead)
    #[arg(value_name = "PLAYER", default_value = "hard")]
    red: Contestant,

    /// The other
    #[arg(value_name = "RIVAL", default_value = "hard")]
    blue: Contestant,

    /// How many games to play. Two different players play each deal from both seats
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=100_000))]
    games: u32,

    #[command(flatten)]
    batch: batch::Options,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    print(&play(options)?.to_string())
}

fn play(options: &Options) -> anyhow::Result<Report> {
    let contestants = BySeat { red: options.red, blue: options.blue };
    // A player who met itself on one deal twice would play much the same game twice.
    let games_a_deal = if options.red == options.blue { 1 } else { 2 };
    let openings = options.games.min(OPENINGS);
    let batch = Batch::new(&options.batch, (options.games + openings).into())?;
    let duels = batch.play(options.games, |number, set| {
        let mut rng = batch.rng(number / games_a_deal);
        let first = if number % 2 == 0 { Seat::Red } else { Seat::Blue };
        let deal = Deal::shuffled(&set, first, &mut rng);
        Duel::play(set, &deal, contestants, &mut rng)
    })?;
    let duels = duels.into_iter().collect::<Result<_, _>>()?;
    let openings = batch.play(openings, |deal, set| Opening::judge(set, &mut batch.rng(deal)))?;
    let openings = openings.into_iter().flatten().collect();
    Ok(Report { set: batch.set, contestants, duels, openings })
}
