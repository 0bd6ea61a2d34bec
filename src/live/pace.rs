//! How often a live room does what it could do too often.

use std::time::Duration;

use tokio::time::Instant;

/// The pause before a room tries a failing database again: a second, doubling up to half a minute.
#[derive(Default)]
pub struct Backoff {
    failures: u32,
    pub is_waiting: bool,
}

impl Backoff {
    /// The pause to begin, unless one is under way. It is jittered, or all rooms would try at once.
    pub fn fail(&mut self) -> Option<Duration> {
        if std::mem::replace(&mut self.is_waiting, true) {
            return None;
        }
        let pause = Duration::from_secs(1 << self.failures);
        self.failures = (self.failures + 1).min(5);
        Some(pause.mul_f32(rand::random_range(0.5..1.0)))
    }

    pub fn succeed(&mut self) {
        self.failures = 0;
    }
}

/// Lets a few reports of presence through at once, and then four a second. A crowd's coming and
/// going would otherwise fill the players' outboxes.
#[derive(Default)]
pub struct Pacer {
    /// When the reports so far would have ended, had each waited its turn.
    caught_up: Option<Instant>,
    pub is_waiting: bool,
}

impl Pacer {
    pub const INTERVAL: Duration = Duration::from_millis(250);
    const BURST: u32 = 8;

    pub fn allows(&mut self, now: Instant) -> bool {
        let caught_up = self.caught_up.map_or(now, |time| time.max(now));
        let is_allowed = caught_up - now < Self::BURST * Self::INTERVAL;
        if is_allowed {
            self.caught_up = Some(caught_up + Self::INTERVAL);
        }
        is_allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pacer_allows_a_burst_and_then_one_for_each_interval() {
        let (mut pacer, start) = (Pacer::default(), Instant::now());
        let mut allowed_at = |time| (0..100).filter(|_| pacer.allows(time)).count();
        assert_eq!(allowed_at(start), 8);
        assert_eq!(allowed_at(start + 2 * Pacer::INTERVAL), 2);
        assert_eq!(allowed_at(start + 100 * Pacer::INTERVAL), 8);
    }

    #[test]
    fn pauses_grow_to_half_a_minute_and_start_again_after_a_success() {
        let mut backoff = Backoff::default();
        for longest in [1, 2, 4, 8, 16, 32, 32].map(Duration::from_secs) {
            assert!((longest / 2..=longest).contains(&backoff.fail().unwrap()));
            assert_eq!(backoff.fail(), None);
            backoff.is_waiting = false;
        }
        backoff.succeed();
        assert!(backoff.fail().unwrap() <= Duration::from_secs(1));
    }
}
