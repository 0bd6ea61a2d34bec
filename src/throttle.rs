//! Keeps a warning that strangers or a lasting fault can cause from flooding the log.

use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

const PERIOD: Duration = Duration::from_secs(60);

/// Lets one line through a minute.
#[derive(Default)]
pub struct Throttle(Mutex<State>);

#[derive(Default)]
struct State {
    last_line: Option<Instant>,
    unreported: u64,
}

impl Throttle {
    /// Counts an occurrence. If a line is due, returns how many occurrences it stands for.
    pub fn due(&self) -> Option<u64> {
        let mut state = self.0.lock();
        state.unreported += 1;
        if state.last_line.is_some_and(|at| at.elapsed() < PERIOD) {
            return None;
        }
        state.last_line = Some(Instant::now());
        Some(std::mem::take(&mut state.unreported))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn the_next_line_counts_what_was_held_back() {
        let throttle = Throttle::default();
        assert_eq!([throttle.due(), throttle.due(), throttle.due()], [Some(1), None, None]);
        tokio::time::advance(PERIOD).await;
        assert_eq!([throttle.due(), throttle.due()], [Some(3), None]);
    }
}
