//! The turns in which a hint was given, each as its round and its number in that round.

use sqlx::{query, query_as};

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

    pub async fn hinted_turns(&self, room: RoomId) -> Result<Vec<(u32, u32)>, Error> {
        const SQL: &str = "SELECT round, turn FROM hints WHERE room = $1";
        let rows: Vec<(i64, i64)> =
            pooled!(self, db => query_as(SQL).bind(room.to_string()).fetch_all(db).await)?;
        Ok(rows.into_iter().map(|(round, turn)| (round as u32, turn as u32)).collect())
    }
}
