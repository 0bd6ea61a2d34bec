//! Card sets, as JSON under its SHA-256: the host's for good, and uploads until they expire.

use sqlx::{Connection as _, query, query_scalar};

use super::{
    Store,
    connection::{Connection, either, pooled},
    error::Error,
};
use crate::time::{Millis, now};

/// Uploads are deleted a few at a time, so that moves do not wait long for SQLite's one lock.
const DELETED_AT_ONCE: i64 = 16;

impl Store {
    pub async fn card_set(&self, id: &str) -> Result<Option<String>, Error> {
        self.database.run(async |db| db.card_set(id).await).await
    }

    pub async fn has_card_set(&self, id: &str) -> Result<bool, Error> {
        const SQL: &str = "SELECT EXISTS (SELECT 1 FROM card_sets WHERE id = $1)";
        pooled!(self, db => query_scalar(SQL).bind(id).fetch_one(db).await)
    }

    /// Keeps a card set for good, even if it came as an upload.
    pub async fn keep_card_set(&self, id: &str, body: &str) -> Result<(), Error> {
        const SQL: &str = "DELETE FROM uploads WHERE id = $1";
        pooled!(self, db => query(SQL).bind(id).execute(db).await.map(drop))?;
        self.database.run(async |db| db.put_card_set(id, body).await).await
    }

    /// Stores a card set and returns true, unless it is there or the uploads would pass `capacity`
    /// bytes. On PostgreSQL, uploads at the same instant do not see each other, and may pass it.
    pub async fn add_upload(&self, id: &str, body: &str, capacity: i64) -> Result<bool, Error> {
        const SET: &str = "
            INSERT INTO card_sets (id, body) SELECT $1, $2
            WHERE (SELECT coalesce(sum(bytes), 0) FROM uploads) <= $3 ON CONFLICT DO NOTHING";
        const UPLOAD: &str = "INSERT INTO uploads (id, bytes, used_at) VALUES ($1, $2, $3)";
        let bytes = body.len() as i64;
        pooled!(self, db => {
            let mut transaction = db.begin().await?;
            let set = query(SET).bind(id).bind(body).bind(capacity - bytes);
            let is_added = set.execute(&mut *transaction).await?.rows_affected() > 0;
            if is_added {
                query(UPLOAD).bind(id).bind(bytes).bind(now()).execute(&mut *transaction).await?;
            }
            transaction.commit().await.map(|()| is_added)
        })
    }

    /// Puts off a card set's expiry, if it has one.
    pub async fn renew_upload(&self, id: &str) -> Result<(), Error> {
        const SQL: &str = "UPDATE uploads SET used_at = $2 WHERE id = $1";
        pooled!(self, db => query(SQL).bind(id).bind(now()).execute(db).await.map(drop))
    }

    /// Deletes the uploads that no room has and that were last used before this. Returns how many.
    pub async fn sweep_uploads(&self, before: Millis) -> Result<usize, Error> {
        let mut deleted = 0;
        loop {
            match self.delete_unused_uploads(before).await? {
                0 => return Ok(deleted),
                count => deleted += count,
            }
        }
    }

    async fn delete_unused_uploads(&self, before: Millis) -> Result<usize, Error> {
        // PostgreSQL reads the outer condition again if the row is renewed meanwhile.
        const UPLOADS: &str = "
            DELETE FROM uploads WHERE used_at < $1 AND id IN (
                SELECT id FROM uploads AS upload WHERE used_at < $1
                AND NOT EXISTS (SELECT 1 FROM room_sets WHERE card_set = upload.id) LIMIT $2)
            RETURNING id";
        const SET: &str = "DELETE FROM card_sets WHERE id = $1";
        pooled!(self, db => {
            let mut transaction = db.begin().await?;
            let expired = query_scalar(UPLOADS).bind(before).bind(DELETED_AT_ONCE);
            let ids: Vec<String> = expired.fetch_all(&mut *transaction).await?;
            for id in &ids {
                query(SET).bind(id).execute(&mut *transaction).await?;
            }
            transaction.commit().await.map(|()| ids.len())
        })
    }
}

/// What copying a database needs too.
impl Connection {
    pub async fn card_set(&mut self, id: &str) -> sqlx::Result<Option<String>> {
        const SQL: &str = "SELECT body FROM card_sets WHERE id = $1";
        either!(self, db => query_scalar(SQL).bind(id).fetch_optional(db).await)
    }

    pub async fn put_card_set(&mut self, id: &str, body: &str) -> sqlx::Result<()> {
        const SQL: &str = "INSERT INTO card_sets (id, body) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        either!(self, db => query(SQL).bind(id).bind(body).execute(db).await.map(drop))
    }
}
