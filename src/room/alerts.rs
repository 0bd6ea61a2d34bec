//! Which seat should look at a room, and what to tell it.
//!
//! An alert is queued in the commit of its cause, so there is one however many nodes run, and a
//! restart loses none. It has no words until it is sent, and by then there may be nothing to say.

use super::{entry::Entry, state::Room, text};
use crate::{
    game::Seat,
    protocol::{Alert, AlertKind},
    store::{AlertId, DueAlert},
    time::{Millis, SECOND},
};

/// How long a page that is showing the room has to call an alert off.
const DELAY: Millis = 5 * SECOND;
/// Longer, so that a run of messages makes one alert.
const CHAT_DELAY: Millis = 10 * SECOND;

/// The alert for an entry that has made `before` into `after`.
pub fn for_entry(before: &Room, entry: &Entry, after: &Room) -> Option<DueAlert> {
    let to_move = |seat| match after.is_low_on_time(seat, after.times.last_entry) {
        true => (seat, AlertKind::LowTime),
        false => (seat, AlertKind::Turn),
    };
    let (seat, kind) = match *entry {
        Entry::Joined { .. } => (before.free_seat()?.rival(), AlertKind::Joined),
        Entry::Action { seat, .. } => match after.mover() {
            Ok(mover) if mover == seat => return None,
            Ok(mover) => to_move(mover),
            Err(_) => (seat.rival(), AlertKind::Ended),
        },
        Entry::TimeGiven { seat, .. } => to_move(seat),
        Entry::Resigned { seat } => (seat.rival(), AlertKind::Resigned),
        Entry::TimedOut { seat } => (seat, AlertKind::Ended),
        Entry::Chat { seat, .. } => (seat.rival(), AlertKind::Chat),
        Entry::Rematch { seat, room: None, .. } => (seat.rival(), AlertKind::Rematch),
        _ => return None,
    };
    for_last_entry(after, seat, kind)
}

pub fn for_last_entry(room: &Room, seat: Seat, kind: AlertKind) -> Option<DueAlert> {
    let delay = if kind == AlertKind::Chat { CHAT_DELAY } else { DELAY };
    due(room, seat, kind, room.times.last_entry + delay)
}

/// The alert for what has become of the clock since a check of it fell due.
pub fn for_clock(room: &Room, due_at: Millis, now: Millis) -> Option<DueAlert> {
    let mover = room.mover().ok()?;
    if room.has_run_out(mover, now) {
        return due(room, mover.rival(), AlertKind::OutOfTime, now);
    }
    let has_got_low = room.is_low_on_time(mover, now) && !room.was_low_before(mover, due_at);
    due(room, mover, AlertKind::LowTime, now).filter(|_| has_got_low)
}

fn due(room: &Room, seat: Seat, kind: AlertKind, due_at: Millis) -> Option<DueAlert> {
    let id = AlertId { room: room.id, seat, kind, cause: room.length - 1 };
    // The computer moves only while a page is open, and that page says so itself.
    room.is_between_people().then_some(DueAlert { id, due_at })
}

impl Room {
    /// What an alert of this kind has to tell a seat now: nothing, if that is no longer true or news.
    pub fn alert(&self, seat: Seat, kind: AlertKind, now: Millis) -> Option<Alert> {
        let (rival, your_turn, rematch) = (seat.rival(), self.mover() == Ok(seat), &self.rematch);
        let is_news = match kind {
            AlertKind::Turn => your_turn && !self.is_low_on_time(seat, now),
            AlertKind::LowTime => self.is_low_on_time(seat, now),
            AlertKind::OutOfTime => self.has_run_out(rival, now),
            AlertKind::Joined | AlertKind::RematchBegan => {
                self.mover().is_ok() && !self.has_acted[seat]
            }
            AlertKind::Chat => self.chat_read(seat) < self.chat.sent[rival],
            // Whoever has asked for a rematch knows the result.
            AlertKind::Resigned | AlertKind::Ended => {
                self.finished().is_ok() && !rematch.offers.contains(&seat)
            }
            AlertKind::Rematch => rematch.offers == [rival],
        };
        let line = self.chat.last_from(rival).filter(|_| kind == AlertKind::Chat);
        let text = line.map(|line| text::excerpt(&line.text));
        let name = self.name(rival);
        is_news.then_some(Alert { room: self.id, kind, name, your_turn, text, language: None })
    }
}
