//! Which alert an entry calls for. It is queued in the entry's own commit, so there is one for each
//! cause however many nodes run, and a restart loses none.

use super::{entry::Entry, state::Room, text};
use crate::{
    game::Seat,
    protocol::{Alert, AlertKind},
    store::Update,
    time::{Millis, SECOND},
};

/// How long a page that is showing the room has to call an alert off.
const DELAY: Millis = 5 * SECOND;
/// Longer, so that a run of messages makes one alert.
const CHAT_DELAY: Millis = 10 * SECOND;

/// The alert for an entry that has made `before` into `after`.
pub fn for_entry(before: &Room, entry: &Entry, after: &Room) -> Vec<Update> {
    let (seat, kind, text) = match *entry {
        Entry::Joined { .. } => match before.free_seat() {
            Some(guest) => (guest.rival(), AlertKind::Joined, None),
            None => return Vec::new(),
        },
        Entry::Action { seat, .. } => match after.mover() {
            Ok(mover) if mover == seat => return Vec::new(),
            Ok(mover) => (mover, AlertKind::Turn, None),
            Err(_) => (seat.rival(), AlertKind::Ended, None),
        },
        Entry::Resigned { seat } => (seat.rival(), AlertKind::Resigned, None),
        Entry::TimedOut { seat } => (seat, AlertKind::Ended, None),
        Entry::Chat { seat, ref text, .. } => {
            (seat.rival(), AlertKind::Chat, Some(text::excerpt(text)))
        }
        Entry::Rematch { seat, room: None, .. } => (seat.rival(), AlertKind::Rematch, None),
        _ => return Vec::new(),
    };
    to_seat(after, seat, kind, text)
}

/// An alert about the room's last entry, for everyone who holds the seat.
pub fn to_seat(room: &Room, seat: Seat, kind: AlertKind, text: Option<String>) -> Vec<Update> {
    // The computer moves only while a page is open, and that page says so itself.
    if room.computer(seat.rival()).is_some() {
        return Vec::new();
    }
    let (name, your_turn) = (room.name(seat.rival()), room.mover() == Ok(seat));
    let alert = Alert { room: room.id, kind, name, your_turn, text, language: None };
    let body = serde_json::to_string(&alert).expect("alerts serialize");
    let delay = if kind == AlertKind::Chat { CHAT_DELAY } else { DELAY };
    let alerts = room.holders_of(seat).map(|holder| Update::Alert {
        room: room.id,
        player: holder.player.clone(),
        kind: format!("{kind:?}"),
        cause: room.length - 1,
        body: body.clone(),
        due_at: room.times.last_entry + delay,
    });
    alerts.collect()
}
