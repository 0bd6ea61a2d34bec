//! The turns in which a hint was given, each as its round and its number in that round.

use sqlx::query;

use super::{Store, connection::pooled, error::Error};
use crate::room_id::RoomId;

impl Store {
    pub async fn note_hint(&self, room: RoomId, round: u32, turn: u32) -> Result<(), Error> {
        const SQL: &str = "
            INSERT INTO hints (room, round, turn) SELECT id, $2, $3 FROM rooms WHERE id = $1
            ON CONFLICT DO NOTHING";
        let (room, round, turn) = (room.to_string(), i64::from(round), i64::from(turn));
        pooled!(self, db => query(SQL).bind(room).bind(round).bind(turn).execute(db).await.map(drop))
    }
}
