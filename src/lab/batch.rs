//! Playing many seeded games on all cores.

use std::{
    panic,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    thread,
};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{console::read_set, game::CardSet};

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// The card set: a file, `meiji` or `standard` [default: standard]
    #[arg(long, value_name = "FILE")]
    set: Option<PathBuf>,

    /// The same seed gives the same games, on any number of threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,

    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub struct Batch {
    pub set: Arc<CardSet>,
    seed: u32,
    threads: usize,
    /// It shows on a terminal only, and clears itself when dropped.
    progress: ProgressBar,
}

impl Batch {
    pub fn new(options: &Options, games: u64) -> anyhow::Result<Self> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
        Ok(Self {
            set: read_set(options.set.as_deref())?,
            seed: options.seed,
            threads: options.threads.map_or_else(crate::cores, usize::from),
            progress: ProgressBar::new(games).with_style(style),
        })
    }

    /// One of the seed's many independent streams of chance.
    pub fn rng(&self, stream: u32) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(u64::from(self.seed) << 32 | u64::from(stream))
    }

    /// Takes the progress bar out of the way while something is printed.
    pub fn note<T>(&self, print: impl FnOnce() -> T) -> T {
        self.progress.suspend(print)
    }

    /// What `play` returns for each number below `games`, in that order.
    pub fn play<T: Send>(
        &self,
        games: u32,
        play: impl Fn(u32, Arc<CardSet>) -> T + Sync,
    ) -> anyhow::Result<Vec<T>> {
        let next = AtomicU32::new(0);
        let work = || {
            // A search clones games by the million, and threads must not share the count of an `Arc`.
            let set = Arc::new(CardSet::clone(&self.set));
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let results = numbers
                .take_while(|&number| number < games)
                .map(|number| (number, play(number, set.clone())));
            results.inspect(|_| self.progress.inc(1)).collect::<Vec<_>>()
        };
        let mut results = Vec::new();
        thread::scope(|scope| {
            let start = |_| thread::Builder::new().spawn_scoped(scope, work);
            let helpers: Result<Vec<_>, _> = (1..self.threads).map(start).collect();
            let helpers = helpers.context("cannot start that many threads")?;
            results = work();
            for helper in helpers {
                results.extend(helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
            }
            anyhow::Ok(())
        })?;
        results.sort_by_key(|&(number, _)| number);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
