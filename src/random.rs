//! The chance in live games: deals, who begins, and the computer's choices.
//!
//! It is the system's, except that a debug build takes a seed from its environment, so that a test
//! that has failed can be run again on the same games. No request can set or read that seed.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    sync::{
        LazyLock,
        atomic::{AtomicU64, Ordering},
    },
};

use rand::{SeedableRng, rngs::StdRng};

static TEST_SEED: LazyLock<Option<String>> = LazyLock::new(|| {
    let seed = std::env::var("YOKOHAMA_TEST_SEED").ok();
    seed.filter(|seed| cfg!(debug_assertions) && !seed.is_empty())
});

pub fn is_seeded() -> bool {
    TEST_SEED.is_some()
}

pub fn for_deal() -> StdRng {
    static DEALS: AtomicU64 = AtomicU64::new(0);
    generator("deal", DEALS.fetch_add(1, Ordering::Relaxed))
}

/// For the computer's plan in the state `seq`, which may be begun and dropped any number of times.
pub fn for_plan(seq: u64) -> StdRng {
    generator("plan", seq)
}

fn generator(purpose: &str, number: u64) -> StdRng {
    let Some(seed) = &*TEST_SEED else { return rand::make_rng() };
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    StdRng::seed_from_u64(hasher.hash_one((seed, purpose, number)))
}
