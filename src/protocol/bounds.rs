//! The bounds on what a client sends that an [`ErrorCode`](super::ErrorCode)'s message names.

pub const NAME_CHARACTERS: usize = 24;
pub const CHAT_CHARACTERS: usize = 500;
pub const CHAT_BYTES: usize = 4000;

pub const SHORTEST_KEY: usize = 22;
pub const LONGEST_KEY: usize = 128;
/// How many player keys may hold one seat. A room keeps them all in memory.
pub const KEYS_PER_SEAT: u32 = 16;

/// Of a clock. The most is for its increment too.
pub const LEAST_SECONDS: i64 = 5;
pub const MOST_SECONDS: i64 = 30 * 24 * 60 * 60;
