use std::{fs, path::PathBuf};

use anyhow::{Context, anyhow};
use clap::value_parser;

use super::{
    batch::{self, Batch},
    print,
};
use crate::{
    bot::{Network, Training},
    game::CardSet,
};

/// The games that are played between two spells of study.
const GENERATION: u32 = 500;
/// One game in so many is on the other built-in set, so that the network meets every effect.
const MEIJI_EVERY: u32 = 3;

#[derive(clap::Args)]
pub struct Options {
    /// Where to write the network, after each generation
    #[arg(value_name = "FILE")]
    output: PathBuf,

    /// How many times to play 500 games and study them
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=100_000))]
    generations: u32,

    /// Go on from this network, instead of starting anew
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    #[command(flatten)]
    batch: batch::Options,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let read = |path: &PathBuf| {
        let name = path.display();
        let bytes = fs::read(path).map_err(|error| anyhow!("cannot read {name}: {error}"))?;
        Network::from_bytes(&bytes).with_context(|| format!("{name} is no network of this version"))
    };
    let mut training = Training::new(options.from.as_ref().map(read).transpose()?);
    let meiji = CardSet::built_in("meiji").context("the set `meiji` is not built in")?;
    let batch = Batch::new(&options.batch, u64::from(options.generations * GENERATION))?;
    let mut rng = batch.rng(u32::MAX);
    for generation in 0..options.generations {
        let lessons = batch.play(GENERATION, |number, set| {
            let set = if number % MEIJI_EVERY == 0 { CardSet::clone(&meiji).into() } else { set };
            training.play(set, &mut batch.rng(generation * GENERATION + number))
        })?;
        let error = training.error(&lessons);
        training.learn(lessons, generation as f32 / options.generations as f32, &mut rng);
        fs::write(&options.output, training.network().to_bytes())
            .map_err(|error| anyhow!("cannot write {}: {error}", options.output.display()))?;
        batch
            .note(|| print(&format!("generation {}: off by {error:.3} points", generation + 1)))?;
    }
    Ok(())
}
