//! A room's line in its players' lists. It is written with every entry that could change it, so that
//! a list reads no log. It is only a copy: one that is behind its log is made again.

use serde::{Deserialize, Serialize};

use super::{clock::Clock, entry::Entry, state::Room};
use crate::{
    game::{BySeat, Seat},
    protocol::{Overview, bounds::KEYS_PER_SEAT},
    room_id::RoomId,
    store::{HeldSeat, Holder, Listing, Shelf, Update},
    time::Millis,
};

#[derive(Serialize, Deserialize)]
pub struct Line {
    pub overview: Overview,
    pub chat_sent: BySeat<u32>,
    pub clock: Option<Clock>,
    pub last_move: Millis,
    /// Whether it was taken up from another game. Release 2 did not say.
    is_retry: Option<bool>,
}

impl Line {
    pub fn of(room: &Room) -> Self {
        Self {
            overview: room.overview(),
            chat_sent: room.chat.sent,
            clock: room.clock.clone(),
            last_move: room.times.last_move,
            is_retry: Some(room.origin.is_some() && room.repeats == 0),
        }
    }

    pub fn is_retry(&self) -> bool {
        self.is_retry == Some(true)
    }

    /// Whether it says all that this version would. Only a game against the computer can be a retry.
    pub fn is_complete(&self) -> bool {
        let players = Seat::BOTH.map(|seat| self.overview.players[seat].as_ref());
        self.is_retry.is_some() || players.iter().flatten().all(|it| it.computer.is_none())
    }

    /// Whether the log has moved on without it. A node of release 1 writes no lines, so that happens
    /// during a deploy.
    pub fn is_behind(&self, held: &HeldSeat) -> bool {
        held.unlisted.as_deref().is_some_and(|body| match Entry::parse(body) {
            Ok(entry) if entry.is_listed() => true,
            Ok(Entry::Action { seat, .. } | Entry::Undo { seat }) => {
                self.overview.active != Some(seat)
            }
            _ => true,
        })
    }
}

impl Room {
    /// How many messages each seat has been sent.
    pub fn to_read(&self) -> BySeat<u32> {
        BySeat::from_fn(|seat| self.chat.sent[seat.rival()])
    }

    /// Where it belongs in the list of someone who has nothing to catch up on.
    pub fn shelf(&self) -> Shelf {
        if self.is_settled() { Shelf::Past } else { Shelf::Current }
    }
}

pub fn listing(room: &Room, shelf: Shelf) -> Listing {
    let body = serde_json::to_string(&Line::of(room)).expect("lines serialize");
    Listing { room: room.id, shelf, body, length: room.length, changed_at: room.times.last_entry }
}

/// Brings the room up to date in all its holders' lists.
pub fn list(room: &Room) -> Update {
    // Once there is a rematch, that is the game to come back to.
    let shelf = if room.rematch.room.is_some() { Shelf::Past } else { Shelf::Current };
    let is_offered = room.finished().is_ok() && !room.is_settled();
    Update::List { listing: listing(room, shelf), to_read: room.to_read(), is_offered }
}

/// Gives a seat a holder, with the room in their list. `through` is the player who let them in, unless
/// the token in the log did.
pub fn hold(room: &Room, holder: Holder, through: Option<String>) -> Update {
    let listing = listing(room, room.shelf());
    Update::Hold { holder, through, listing, most_holders: KEYS_PER_SEAT }
}

/// Gives a rematch's seats to the holders of the game before.
pub fn inherit(rematch: &Room, from: RoomId) -> Update {
    Update::Inherit { from, listing: listing(rematch, rematch.shelf()) }
}
