//! `tune`: fitting the evaluation's weights.

mod parameters;
mod regression;
mod tuning;

use clap::value_parser;

use self::tuning::Tuning;
use super::batch::{self, Batch};
use crate::console::print;

#[derive(clap::Args)]
pub struct Options {
    /// How many times to play games and fit the weights to them
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(1..=1_000))]
    generations: u32,

    /// How many games each generation plays
    #[arg(long, value_name = "N", default_value_t = 6_000, value_parser = value_parser!(u32).range(1..=20_000))]
    games: u32,

    /// Tune only the effects that the standard set lacks, so that play on it stays as it is
    #[arg(long)]
    keep_standard: bool,

    #[command(flatten)]
    batch: batch::Options,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let Options { generations, games, .. } = *options;
    let batch = Batch::new(&options.batch, u64::from(generations * games))?;
    let mut tuning = Tuning::new(options.keep_standard);
    for generation in 0..generations {
        let episodes = batch.play(games, |number, set| {
            tuning.play(set, &mut batch.rng(generation * games + number))
        })?;
        tuning.learn(&episodes);
    }
    drop(batch);
    print(&tuning.weights().to_string())
}
