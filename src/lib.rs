//! A self-hosted server for playing the board game Yokohama Duel in two browsers.
//!
//! The product is the `yokohama-duel` binary. As a library the crate offers only the core of its
//! rules engine, in [`game`].

mod analysis;
mod bot;
mod cli;
mod console;
mod cost;
mod expiry;
pub mod game;
mod hash;
mod lab;
#[cfg(test)]
mod layering;
mod lesson;
mod level;
mod live;
mod metrics;
mod players;
mod protocol;
mod push;
mod random;
mod reviews;
mod room;
mod room_id;
mod sets;
mod statistics;
mod store;
mod throttle;
mod time;
mod web;
mod workers;

#[doc(hidden)]
pub use cli::run;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The cores that this process may use: at least one.
fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
