//! A game's clock. It is worked out from the log's timestamps, so it needs no timer.

use serde::{Deserialize, Serialize};

use crate::{
    game::{BySeat, Seat},
    protocol::{ClockState, ErrorCode, TimeControl},
    time::{DAY, Millis, SECOND},
};

const MOST_SECONDS: i64 = 30 * DAY / SECOND;

#[derive(Clone, Serialize, Deserialize)]
pub struct Clock {
    pub control: TimeControl,
    /// As of `since`.
    left: BySeat<Millis>,
    running: Option<Seat>,
    since: Millis,
}

impl Clock {
    pub fn new(control: TimeControl) -> Result<Self, ErrorCode> {
        let TimeControl { seconds, increment } = control;
        if !((5..=MOST_SECONDS).contains(&seconds) && (0..=MOST_SECONDS).contains(&increment)) {
            return Err(ErrorCode::BadClock);
        }
        Ok(Self { control, left: BySeat::from_fn(|_| seconds * SECOND), running: None, since: 0 })
    }

    /// Never below nothing, so a player who ran out and was spared still gains their increment.
    pub fn left(&self, seat: Seat, now: Millis) -> Millis {
        // Two nodes' clocks may disagree, and a machine's may be set back.
        let spent =
            if self.running == Some(seat) { now.saturating_sub(self.since).max(0) } else { 0 };
        (self.left[seat] - spent).max(0)
    }

    pub fn hand_over(&mut self, next: Option<Seat>, now: Millis) {
        let handing_over = self.running;
        self.stop(now);
        if let Some(seat) = handing_over {
            let TimeControl { seconds, increment } = self.control;
            self.left[seat] = (self.left[seat] + increment * SECOND).min(seconds * SECOND);
        }
        self.running = next;
    }

    pub fn stop(&mut self, now: Millis) {
        self.left = BySeat::from_fn(|seat| self.left(seat, now));
        (self.running, self.since) = (None, now);
    }

    pub fn state(&self, now: Millis) -> ClockState {
        let left = BySeat::from_fn(|seat| self.left(seat, now));
        ClockState { control: self.control, left, running: self.running }
    }
}
