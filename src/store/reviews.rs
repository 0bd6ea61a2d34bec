//! The reviews of finished games.

use sqlx::{Connection as _, query, query_scalar};

use super::{Store, connection::pooled, error::Error};
use crate::{cost, room_id::RoomId};

impl Store {
    /// A room's review, if one of at least this version is kept.
    pub async fn review(&self, room: RoomId, least: u32) -> Result<Option<String>, Error> {
        const SQL: &str = "SELECT body FROM reviews WHERE room = $1 AND version >= $2";
        let (room, least) = (room.to_string(), i64::from(least));
        let body: Option<String> =
            pooled!(self, db => query_scalar(SQL).bind(room).bind(least).fetch_optional(db).await)?;
        Ok(body.inspect(|body| cost::read(body.len())))
    }

    /// `played_like` is a copy of that part of the body, for the lists of games.
    pub async fn keep_review(
        &self,
        room: RoomId,
        version: u32,
        body: &str,
        played_like: &str,
    ) -> Result<(), Error> {
        // The room may have been deleted meanwhile, and another node may have been quicker.
        const REVIEW: &str = "
            INSERT INTO reviews (room, version, body) SELECT id, $2, $3 FROM rooms WHERE id = $1
            ON CONFLICT (room) DO UPDATE SET version = $2, body = $3 WHERE reviews.version < $2";
        const LEVELS: &str = "
            INSERT INTO played_like (room, body) VALUES ($1, $2)
            ON CONFLICT (room) DO UPDATE SET body = $2";
        let (room, version) = (room.to_string(), i64::from(version));
        pooled!(self, db => {
            let mut transaction = db.begin().await?;
            let review = query(REVIEW).bind(&room).bind(version).bind(body);
            if review.execute(&mut *transaction).await?.rows_affected() > 0 {
                query(LEVELS).bind(&room).bind(played_like).execute(&mut *transaction).await?;
            }
            transaction.commit().await
        })
    }
}
