//! Card sets, as JSON under its SHA-256: the host's for good, and uploads until they expire.

use sqlx::{Connection as _, query, query_scalar};

use super::connection::{Connection, either};
use crate::time::Millis;

impl Connection {
    pub async fn card_set(&mut self, id: &str) -> sqlx::Result<Option<String>> {
        const SQL: &str = "SELECT body FROM card_sets WHERE id = $1";
        either!(self, db => query_scalar(SQL).bind(id).fetch_optional(db).await)
    }

    pub async fn has_card_set(&mut self, id: &str) -> sqlx::Result<bool> {
        const SQL: &str = "SELECT EXISTS (SELECT 1 FROM card_sets WHERE id = $1)";
        either!(self, db => query_scalar(SQL).bind(id).fetch_one(db).await)
    }

    pub async fn put_card_set(&mut self, id: &str, body: &str) -> sqlx::Result<()> {
        const SQL: &str = "INSERT INTO card_sets (id, body) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        either!(self, db => query(SQL).bind(id).bind(body).execute(db).await.map(drop))
    }

    pub async fn keep_card_set(&mut self, id: &str, body: &str) -> sqlx::Result<()> {
        const SQL: &str = "DELETE FROM uploads WHERE id = $1";
        either!(self, db => query(SQL).bind(id).execute(db).await.map(drop))?;
        self.put_card_set(id, body).await
    }

    /// On PostgreSQL, uploads at the same instant do not see each other, and may pass `room` by
    /// their own size.
    pub async fn add_upload(
        &mut self,
        id: &str,
        body: &str,
        now: Millis,
        room: i64,
    ) -> sqlx::Result<bool> {
        const SET: &str = "
            INSERT INTO card_sets (id, body) SELECT $1, $2
            WHERE (SELECT coalesce(sum(bytes), 0) FROM uploads) <= $3 ON CONFLICT DO NOTHING";
        const UPLOAD: &str = "INSERT INTO uploads (id, bytes, used_at) VALUES ($1, $2, $3)";
        let bytes = body.len() as i64;
        either!(self, db => {
            let mut transaction = db.begin().await?;
            let set = query(SET).bind(id).bind(body).bind(room - bytes);
            let is_added = set.execute(&mut *transaction).await?.rows_affected() > 0;
            if is_added {
                query(UPLOAD).bind(id).bind(bytes).bind(now).execute(&mut *transaction).await?;
            }
            transaction.commit().await.map(|()| is_added)
        })
    }

    pub async fn renew_upload(&mut self, id: &str, now: Millis) -> sqlx::Result<()> {
        const SQL: &str = "UPDATE uploads SET used_at = $2 WHERE id = $1";
        either!(self, db => query(SQL).bind(id).bind(now).execute(db).await.map(drop))
    }

    /// Deletes a few, so that moves do not wait long for SQLite's one lock. Returns how many.
    pub async fn delete_unused_uploads(&mut self, before: Millis) -> sqlx::Result<usize> {
        // PostgreSQL reads the outer condition again if the row is renewed meanwhile.
        const UPLOADS: &str = "
            DELETE FROM uploads WHERE used_at < $1 AND id IN (
                SELECT id FROM uploads AS upload WHERE used_at < $1
                AND NOT EXISTS (SELECT 1 FROM room_sets WHERE card_set = upload.id) LIMIT 16)
            RETURNING id";
        const SET: &str = "DELETE FROM card_sets WHERE id = $1";
        either!(self, db => {
            let mut transaction = db.begin().await?;
            let expired = query_scalar(UPLOADS).bind(before);
            let ids: Vec<String> = expired.fetch_all(&mut *transaction).await?;
            for id in &ids {
                query(SET).bind(id).execute(&mut *transaction).await?;
            }
            transaction.commit().await.map(|()| ids.len())
        })
    }
}
