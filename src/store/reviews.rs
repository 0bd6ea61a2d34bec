//! The reviews of finished games.

use sqlx::{query, query_scalar};

use super::connection::{Connection, either};
use crate::room_id::RoomId;

impl Connection {
    pub(super) async fn review(
        &mut self,
        room: RoomId,
        least: u32,
    ) -> sqlx::Result<Option<String>> {
        const SQL: &str = "SELECT body FROM reviews WHERE room = $1 AND version >= $2";
        let (room, least) = (room.to_string(), i64::from(least));
        either!(self, db => query_scalar(SQL).bind(room).bind(least).fetch_optional(db).await)
    }

    pub(super) async fn put_review(
        &mut self,
        room: RoomId,
        version: u32,
        body: &str,
    ) -> sqlx::Result<()> {
        // The room may have been deleted meanwhile, and another node may have been quicker.
        const SQL: &str = "
            INSERT INTO reviews (room, version, body) SELECT id, $2, $3 FROM rooms WHERE id = $1
            ON CONFLICT (room) DO UPDATE SET version = $2, body = $3 WHERE reviews.version < $2";
        let (room, version) = (room.to_string(), i64::from(version));
        either!(self, db => query(SQL).bind(room).bind(version).bind(body).execute(db).await.map(drop))
    }
}
