//! When each running clock is next to be looked at.

use sqlx::{query_as, query_scalar};

use super::{Store, connection::pooled, error::Error};
use crate::{room_id::RoomId, time::Millis};

impl Store {
    /// The earliest `most` checks, due or not.
    pub async fn next_clock_checks(&self, most: u32) -> Result<Vec<(RoomId, Millis)>, Error> {
        const SQL: &str = "SELECT room, due_at FROM clock_checks ORDER BY due_at LIMIT $1";
        let rows: Vec<(String, Millis)> =
            pooled!(self, db => query_as(SQL).bind(i64::from(most)).fetch_all(db).await)?;
        Ok(rows.into_iter().filter_map(|(id, due_at)| Some((id.parse().ok()?, due_at))).collect())
    }

    pub async fn clock_check(&self, room: RoomId) -> Result<Option<Millis>, Error> {
        const SQL: &str = "SELECT due_at FROM clock_checks WHERE room = $1";
        pooled!(self, db => query_scalar(SQL).bind(room.to_string()).fetch_optional(db).await)
    }
}
