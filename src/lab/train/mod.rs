//! `train`: teaching the network of the top levels.

mod adam;
mod episode;
mod sample;
mod stamp;
#[cfg(test)]
mod tests;
mod training;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow};
use clap::value_parser;

use self::training::Training;
use super::batch::{self, Batch};
use crate::{
    bot::network::Network,
    console::{print, read_set},
    game::CardSet,
};

#[derive(clap::Args)]
pub struct Options {
    /// Where to write the network, after each generation
    #[arg(value_name = "FILE")]
    output: PathBuf,

    /// How many times to play games and study them; 0 only gives `--from` a new stamp
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(0..=100_000))]
    #[arg(requires_if("0", "from"))]
    generations: u32,

    /// How many games each generation plays
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = value_parser!(u32).range(1..=20_000))]
    games: u32,

    /// Go on from this network, instead of starting anew
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    /// A third card set, to take turns with `--set` and `meiji`
    #[arg(long, value_name = "FILE")]
    also: Option<PathBuf>,

    #[command(flatten)]
    batch: batch::Options,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let Options { generations, games, .. } = *options;
    let stamp = stamp::current();
    let from = options.from.as_deref().map(|path| read(path, &stamp)).transpose()?;
    let mut training = Training::new(from);
    let save = |network: &Network| {
        fs::write(&options.output, to_bytes(network, &stamp))
            .map_err(|error| anyhow!("cannot write {}: {error}", options.output.display()))
    };
    let meiji = CardSet::built_in("meiji").context("the set `meiji` is not built in")?;
    let batch = Batch::new(&options.batch, u64::from(generations * games))?;
    let mut sets = vec![meiji, batch.set.clone()];
    if let Some(path) = &options.also {
        sets.push(read_set(Some(path))?);
    }
    let mut rng = batch.rng(u32::MAX);
    for generation in 0..generations {
        let episodes = batch.play(games, |number, _| {
            let set = CardSet::clone(&sets[number as usize % sets.len()]).into();
            training.play(set, &mut batch.rng(generation * games + number))
        })?;
        let error = training.error(&episodes);
        training.learn(episodes, generation as f32 / generations as f32, &mut rng);
        save(training.network())?;
        batch
            .note(|| print(&format!("generation {}: off by {error:.3} points", generation + 1)))?;
    }
    save(training.network())
}

/// A network of other features is still a good start, if it has as many inputs.
fn read(path: &Path, current: &[f32]) -> anyhow::Result<Network> {
    let name = path.display();
    let bytes = fs::read(path).map_err(|error| anyhow!("cannot read {name}: {error}"))?;
    let (network, stamp) =
        Network::read(&bytes).with_context(|| format!("{name} is no network of this version"))?;
    if !stamp::differences(&stamp, current).is_empty() {
        tracing::warn!(
            "{name} does not have the stamp of these features, and may need long training"
        );
    }
    Ok(network)
}

fn to_bytes(network: &Network, stamp: &[f32]) -> Vec<u8> {
    let numbers = network.rows.iter().flat_map(|row| &row.0).chain(stamp);
    numbers.flat_map(|number| number.to_le_bytes()).collect()
}
