//! What nodes tell each other about logs, and how PostgreSQL carries it.

use super::row::Row;
use crate::room_id::RoomId;

/// Its payload is words: `room:number` with a room's last entry, or a bare room for a change.
pub(super) const LOG_CHANNEL: &str = "yokohama_log";

/// A reason to read the database again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notice {
    /// The room's log reaches at least this entry.
    Appended(RoomId, u32),
    /// Something besides an append has happened to the room: its seats have other holders, its log
    /// has lost entries, or it has been deleted.
    Changed(RoomId),
    /// Someone came or went on another node.
    Presence(RoomId),
    /// Notices about any room may have been missed.
    Missed,
}

pub(super) fn log_payload(rows: &[&Row]) -> String {
    let rooms = rows.chunk_by(|a, b| a.room == b.room).filter_map(|rows| rows.last());
    rooms.map(|row| format!("{}:{} ", row.room, row.number)).collect()
}

/// Passes over words that it does not know, which a later version may send.
pub(super) fn in_log_payload(payload: &str) -> impl Iterator<Item = Notice> {
    payload.split(' ').filter_map(|word| match word.split_once(':') {
        Some((room, number)) => Some(Notice::Appended(room.parse().ok()?, number.parse().ok()?)),
        None => word.parse().ok().map(Notice::Changed),
    })
}
