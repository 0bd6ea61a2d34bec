//! Measuring how right the reviews are, on games that the computer plays against itself.

mod blunders;
mod calibration;
mod losses;
mod playout;

use clap::{ValueEnum, value_parser};

use super::batch::{self, Batch};
use crate::{console::print, level::Level};

#[derive(clap::Args)]
pub struct Options {
    check: Check,

    /// How many games to play; for `losses`, at each level
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=100_000))]
    games: u32,

    /// The strongest level that plays
    #[arg(long, value_name = "LEVEL", default_value_t = 8, value_parser = value_parser!(u8).range(1..=10))]
    up_to: u8,

    #[command(flatten)]
    batch: batch::Options,
}

#[derive(Clone, Copy, ValueEnum)]
enum Check {
    /// How the foreseen margins and chances come true, between level players
    Calibration,
    /// The same between players of any two levels
    Mismatches,
    /// Whether a turn that rollouts find 8 points worse is among its player's three costliest
    Blunders,
    /// The loss a turn at each level, and how often a review tells the level from it
    Losses,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    print(&report(options)?)
}

fn report(options: &Options) -> anyhow::Result<String> {
    let Options { check, games, up_to, .. } = *options;
    let levels: Vec<Level> = (1..=up_to).filter_map(Level::new).collect();
    let rounds = if let Check::Losses = check { u32::from(up_to) } else { 1 };
    let batch = Batch::new(&options.batch, (games * rounds).into())?;
    match check {
        Check::Calibration => calibration::check(&batch, games, &levels, true),
        Check::Mismatches => calibration::check(&batch, games, &levels, false),
        Check::Blunders => blunders::check(&batch, games, levels[levels.len() - 1]),
        Check::Losses => losses::check(&batch, games, &levels),
    }
}
