mod client;
mod database;
mod push;
mod relay;
mod server;
mod table;

use std::time::{Duration, Instant};

pub use self::{client::*, database::*, push::*, relay::*, server::*, table::*};

/// Only ever waited out by a test that fails.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Waits for something that no message announces.
pub async fn eventually(what: &str, mut is_so: impl AsyncFnMut() -> bool) {
    let started = Instant::now();
    while !is_so().await {
        assert!(started.elapsed() < PATIENCE, "still waiting until {what}");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}
