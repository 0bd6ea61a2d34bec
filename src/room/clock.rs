//! A game's clock. It is worked out from the log's timestamps.

use std::iter::successors;

use serde::{Deserialize, Serialize};

use super::state::Room;
use crate::{
    game::{BySeat, Seat},
    protocol::{
        ClockState, ErrorCode, TimeControl,
        bounds::{LEAST_SECONDS, MOST_SECONDS},
    },
    time::{DAY, MINUTE, Millis, SECOND},
};

/// A check that is later than this shows an outage. Anything less is a restart.
const OUTAGE: Millis = 10 * SECOND;
/// In one turn. A host that is asleep at every deadline must not keep a win from being claimed for ever.
const MOST_EXTENSIONS: u32 = 3;
/// After so long, a player who is waiting for their rival may have left.
pub const PATIENCE: Millis = MINUTE;
/// For a player who has made a move. Staying away must not save a lost game.
const LONGEST_WAIT: Millis = DAY;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    pub control: TimeControl,
    /// As of `since`.
    left: BySeat<Millis>,
    running: Option<Seat>,
    since: Millis,
    /// It stands still until this player has seen the game, and has waited for them since then.
    awaits: Option<(Seat, Millis)>,
    /// How often the mover has been given time in this turn.
    #[serde(default)]
    extensions: u32,
}

impl Clock {
    pub fn new(control: TimeControl) -> Result<Self, ErrorCode> {
        let TimeControl { seconds, increment } = control;
        if !((LEAST_SECONDS..=MOST_SECONDS).contains(&seconds)
            && (0..=MOST_SECONDS).contains(&increment))
        {
            return Err(ErrorCode::BadClock);
        }
        let left = BySeat::from_fn(|_| seconds * SECOND);
        Ok(Self { control, left, running: None, since: 0, awaits: None, extensions: 0 })
    }

    fn full(&self) -> Millis {
        self.control.seconds * SECOND
    }

    /// With this much left, a player is warned.
    fn low(&self) -> Millis {
        self.full() / 5
    }

    /// Never below nothing, so a player who ran out and was spared still gains their increment.
    pub fn left(&self, seat: Seat, now: Millis) -> Millis {
        // Two nodes' clocks may disagree, and a machine's may be set back.
        let spent =
            if self.running == Some(seat) { now.saturating_sub(self.since).max(0) } else { 0 };
        (self.left[seat] - spent).max(0)
    }

    /// When this seat's time ends, if it is theirs that runs.
    pub fn runs_out_at(&self, seat: Seat) -> Millis {
        self.since + self.left[seat]
    }

    pub fn hand_over(&mut self, next: Option<Seat>, now: Millis) {
        let handing_over = self.running;
        self.stop(now);
        if let Some(seat) = handing_over {
            self.left[seat] = (self.left[seat] + self.control.increment * SECOND).min(self.full());
        }
        self.running = next.filter(|_| self.awaits.is_none());
    }

    pub fn stop(&mut self, now: Millis) {
        self.left = BySeat::from_fn(|seat| self.left(seat, now));
        (self.running, self.since, self.extensions) = (None, now, 0);
    }

    pub fn wait_for(&mut self, seat: Option<Seat>, now: Millis) {
        self.awaits = seat.map(|seat| (seat, now));
    }

    /// Starts it, unless `seat` has come so late that their rival will have left. It does not wait for a
    /// mover who has seen this turn already, or they could come and go for ever.
    pub fn end_wait(&mut self, seat: Seat, mover: Seat, turn_began: Millis, now: Millis) {
        let waits_again = self.awaits.is_some_and(|(awaited, since)| {
            let is_late = awaited == seat && now - since > self.full().max(PATIENCE);
            is_late && (seat == mover || since <= turn_began)
        });
        self.wait_for(waits_again.then_some(seat.rival()), now);
        self.hand_over(Some(mover), now);
    }

    /// How long before its end it is looked at. An outage shows only from the first check that it
    /// holds up, so they come closer together as less is left.
    fn checks(&self) -> impl Iterator<Item = Millis> {
        let earliest = self.low().max(2 * OUTAGE);
        let doubling = successors(Some(OUTAGE / 2), |left| Some(left * 2));
        doubling.take_while(move |&left| left < earliest).chain([self.low(), 0])
    }

    /// What the mover should have left, if the check that was due at `due_at` is only being made now.
    /// They get about as long as nobody could move, since neither player has sat and waited for it.
    pub fn time_after_outage(&self, due_at: Millis, now: Millis) -> Option<Millis> {
        let (left, late) = (self.left(self.running?, now), now - due_at);
        let fair =
            if left == 0 { late.clamp(self.low(), self.full()) } else { late.min(self.low()) };
        let is_outage = late > OUTAGE && due_at >= self.since;
        (is_outage && fair > left && self.extensions < MOST_EXTENSIONS).then_some(fair)
    }

    pub fn extend(&mut self, seat: Seat, left: Millis, now: Millis) {
        (self.left[seat], self.since) = (left, now);
        self.extensions += 1;
    }

    pub fn state(&self, now: Millis) -> ClockState {
        let left = BySeat::from_fn(|seat| self.left(seat, now));
        let (awaits, extended) = (self.awaits.map(|(seat, _)| seat), self.extensions > 0);
        ClockState { control: self.control, left, running: self.running, awaits, extended }
    }
}

impl Room {
    /// The clock, if it is running for this seat.
    pub(super) fn running_clock(&self, seat: Seat) -> Option<&Clock> {
        self.clock.as_ref().filter(|clock| clock.running == Some(seat))
    }

    pub(super) fn is_low_on_time(&self, seat: Seat, now: Millis) -> bool {
        self.running_clock(seat).is_some_and(|clock| clock.left(seat, now) <= clock.low())
    }

    pub(super) fn was_low_before(&self, seat: Seat, at: Millis) -> bool {
        self.running_clock(seat).is_some_and(|clock| clock.runs_out_at(seat) - clock.low() < at)
    }

    pub(super) fn has_run_out(&self, seat: Seat, now: Millis) -> bool {
        self.running_clock(seat).is_some_and(|clock| clock.left(seat, now) == 0)
    }

    /// When the time of the player to move ends.
    pub fn runs_out_at(&self) -> Option<Millis> {
        Some(self.clock.as_ref()?.runs_out_at(self.mover().ok()?))
    }

    /// The seat that has to see the game before the clock starts.
    pub fn awaited(&self) -> Option<Seat> {
        self.clock.as_ref()?.awaits.map(|(seat, _)| seat)
    }

    /// Whether the clock's wait is over if this seat sees the game now.
    pub(super) fn ends_wait(&self, seat: Seat, now: Millis) -> bool {
        self.clock.as_ref().and_then(|clock| clock.awaits).is_some_and(|(awaited, since)| {
            awaited == seat || self.has_acted[awaited] && now - since > LONGEST_WAIT
        })
    }

    /// When next, after `now`, the clock is to be looked at. The computer claims no win.
    pub(super) fn next_clock_check(&self, now: Millis) -> Option<Millis> {
        let mover = self.mover().ok().filter(|_| self.is_between_people())?;
        let clock = self.running_clock(mover)?;
        let end = clock.runs_out_at(mover);
        clock.checks().map(|left| end - left).filter(|&at| at > now).min()
    }
}
