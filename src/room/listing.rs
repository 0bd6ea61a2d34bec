//! A room's line in its players' lists. It is written with every entry that could change it, so that
//! a list reads no log. It is only a copy: one that is behind its log is made again.

use serde::{Deserialize, Serialize};

use super::{clock::Clock, entry::Entry, state::Room};
use crate::{
    game::BySeat,
    protocol::Overview,
    store::{HeldSeat, Listing, Shelf},
    time::Millis,
};

#[derive(Serialize, Deserialize)]
pub struct Line {
    pub overview: Overview,
    pub chat_sent: BySeat<u32>,
    pub clock: Option<Clock>,
    pub last_move: Millis,
}

impl Line {
    pub fn of(room: &Room) -> Self {
        Self {
            overview: room.overview(),
            chat_sent: room.chat.sent,
            clock: room.clock.clone(),
            last_move: room.times.last_move,
        }
    }

    /// The line as it is stored, unless the log has moved on without it. An older node writes no
    /// lines, so that happens during a deploy.
    pub fn if_current(held: &HeldSeat) -> Option<Self> {
        let line: Self = serde_json::from_str(&held.listing.body).ok()?;
        let Some(body) = &held.unlisted else { return Some(line) };
        let is_same_turn = match Entry::parse(body).ok()? {
            entry if entry.is_listed() => false,
            Entry::Action { seat, .. } | Entry::Undo { seat } => line.overview.active == Some(seat),
            _ => false,
        };
        is_same_turn.then_some(line)
    }
}

pub fn listing(room: &Room, shelf: Shelf) -> Listing {
    let body = serde_json::to_string(&Line::of(room)).expect("lines serialize");
    Listing { room: room.id, shelf, body, length: room.length, changed_at: room.times.last_entry }
}
