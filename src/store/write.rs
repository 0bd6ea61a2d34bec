//! What one commit stores: entries of logs, and the changes to other tables that go with them.

use serde::Serialize;

use super::row::Row;
use crate::{
    game::{BySeat, Seat},
    protocol::AlertKind,
    room_id::RoomId,
    time::Millis,
};

/// It is stored whole or not at all.
#[derive(Default)]
pub struct Write {
    /// The first entries of a room.
    pub new_room: Vec<Row>,
    pub append: Option<Append>,
    pub updates: Vec<Update>,
}

/// The next entry of a log. It is refused unless the log still ends with the entry that the writer
/// takes to be its last, so a log can have no gap.
pub struct Append {
    pub row: Row,
    pub previous_at: Millis,
}

impl Write {
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.new_room.iter().chain(self.append.iter().map(|append| &append.row))
    }
}

impl From<Vec<Update>> for Write {
    fn from(updates: Vec<Update>) -> Self {
        Self { updates, ..Self::default() }
    }
}

/// A change to a table besides the log. A player is the hash of a key. Each variant serializes as
/// the object that its statement reads.
#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum Update {
    /// Gives a seat another holder, unless it has that one already, or `most_holders`, or what let the
    /// holder in has been revoked. If the holder's own key has, the whole write fails.
    Hold {
        #[serde(flatten)]
        holder: Holder,
        /// The player whose key or token let the holder in, or none for the token in the log.
        through: Option<String>,
        #[serde(flatten)]
        listing: Listing,
        most_holders: u32,
    },
    /// Gives a rematch's seats to whoever holds them in the room `from` as this is committed.
    Inherit {
        from: RoomId,
        #[serde(flatten)]
        listing: Listing,
    },
    /// Replaces a room's line in the lists of all its holders. It is current for whoever has not read
    /// `to_read` messages. Only that, or a rematch on offer, recalls it for one who has hidden it.
    List {
        #[serde(flatten)]
        listing: Listing,
        to_read: BySeat<u32>,
        is_offered: bool,
    },
    /// Writes a line again in this version's form, and leaves it on its shelves.
    Rewrite(Listing),
    /// Moves a game in one player's list, and counts its messages as read.
    Shelve {
        room: RoomId,
        player: String,
        shelf: Shelf,
        to_read: BySeat<u32>,
    },
    /// A page of this seat is showing the room, so its alerts are called off. If the room's listing
    /// is no later than `settled_at`, a length of its log, the game is put away.
    Seen {
        room: RoomId,
        seat: Seat,
        chat_read: u32,
        settled_at: u32,
    },
    /// Hands a seat to another key, which may hold it already, and takes it from whoever else came to
    /// hold it later.
    Rekey {
        room: RoomId,
        seat: Seat,
        player: String,
        replacement: String,
        token_hash: String,
    },
    Revoke {
        player: String,
        replacement: String,
    },
    /// Past `most_per_player`, the player's oldest subscriptions give way.
    Subscribe {
        id: String,
        player: String,
        body: String,
        created_at: Millis,
        most_per_player: u32,
    },
    Unsubscribe {
        id: String,
        player: String,
    },
    /// Queues an alert, if its seat has a subscription. It takes the place of one of the same kind.
    Alert(DueAlert),
    PostponeAlert {
        #[serde(flatten)]
        alert: DueAlert,
        sent_to: String,
    },
    DropAlert(AlertId),
    /// Takes over the alerts that nodes of version 0.2 have queued and not sent.
    AdoptAlerts {
        due_by: Millis,
    },
    /// Says when a room's clock is next to be looked at.
    WatchClock {
        room: RoomId,
        due_at: Millis,
    },
    /// Does nothing unless that check is still the room's next, so that only one node's counts.
    ClockChecked {
        room: RoomId,
        due_at: Millis,
        next_at: Option<Millis>,
        alert: Option<DueAlert>,
    },
    /// Keeps a card set, if it is an upload, for as long as this room.
    UseSet {
        room: RoomId,
        set: String,
    },
    /// Tells no node, so it is for a room that none holds.
    DeleteRoom {
        room: RoomId,
    },
    /// Has every node that holds the room read it again.
    Changed {
        room: RoomId,
    },
}

/// A player's claim to a seat. The migration explains each field.
#[derive(Clone, Serialize)]
pub struct Holder {
    pub seat: Seat,
    pub player: String,
    pub token_hash: String,
    pub token_room: RoomId,
    pub since: Millis,
    /// Whether the token in the log opens the seat no longer. Its column is `is_sole`.
    pub revokes_log_token: bool,
    pub chat_read: u32,
}

/// A room's line in its players' lists.
#[derive(Clone, Serialize)]
pub struct Listing {
    pub room: RoomId,
    pub shelf: Shelf,
    pub body: String,
    /// How many entries it takes into account.
    pub length: u32,
    pub changed_at: Millis,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Shelf {
    Current,
    Past,
    Hidden,
}

/// A reason for a seat to look at its room.
#[derive(Clone, Copy, Serialize)]
pub struct AlertId {
    pub room: RoomId,
    pub seat: Seat,
    pub kind: AlertKind,
    /// The number of the entry that caused it.
    pub cause: u32,
}

#[derive(Clone, Copy, Serialize)]
pub struct DueAlert {
    #[serde(flatten)]
    pub id: AlertId,
    pub due_at: Millis,
}
