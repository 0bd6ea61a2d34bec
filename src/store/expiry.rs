//! Deleting the rooms that have expired.

use std::time::Duration;

use sqlx::{Connection as _, query, query_scalar};
use tokio::time::timeout;

use super::{
    Store,
    connection::{Connection, either},
    error::Error,
    notice::Notice,
    write::Update,
};
use crate::room_id::RoomId;

/// Between deletions, so that a long sweep does not keep moves waiting for SQLite's one lock.
const PAUSE: Duration = Duration::from_millis(10);
/// The search may have to look at every room.
const LONGEST_SEARCH: Duration = Duration::from_secs(10 * 60);
/// How long a sweep waits for a sleeping node to wake.
const LONGEST_SLEEP: Duration = Duration::from_secs(24 * 60 * 60);
const PAGE: i64 = 500;

/// A room expires if its last sign of life is before the cutoff for its kind.
#[derive(Clone, Copy)]
pub struct Cutoffs {
    /// For rooms that nobody joined, counting from their creation.
    pub waiting: i64,
    /// For games, counting from the last move.
    pub begun: Option<i64>,
}

/// A statement about the expired among `rooms`, with the cutoffs as `$1` and `$2`.
macro_rules! about_expired {
    ($verb:literal, $rest:literal) => {
        concat!(
            $verb,
            " FROM rooms WHERE CASE
                WHEN created_at >= $1 AND created_at >= $2 THEN FALSE
                WHEN EXISTS (SELECT 1 FROM entries WHERE room = rooms.id AND number > 0)
                THEN created_at < $2 AND NOT EXISTS (
                    SELECT 1 FROM entries WHERE room = rooms.id AND is_move AND at >= $2)
                ELSE created_at < $1
            END ",
            $rest
        )
    };
}

impl Store {
    /// Deletes the rooms that have expired, but for those that are spared, and counts them in `deleted`.
    pub async fn sweep_rooms<F: Future<Output = bool>>(
        &self,
        cutoffs: Cutoffs,
        is_spared: impl Fn(RoomId) -> F,
        deleted: &mut usize,
    ) -> Result<(), Error> {
        if let Some(cluster) = &self.cluster {
            let _ = timeout(LONGEST_SLEEP, cluster.awake()).await;
        }
        let (database, mut after) = (&self.database, String::new());
        let cutoffs = (cutoffs.waiting, cutoffs.begun.unwrap_or(i64::MIN));
        loop {
            let mut connection = database.connection_for_long_work().await?;
            let page =
                timeout(LONGEST_SEARCH, expired_after(&mut connection, cutoffs, &after)).await;
            drop(connection);
            let page =
                page.map_err(|_| Error::Unreachable("the search took too long".into()))??;
            if page.is_empty() {
                return database
                    .run(async |db| delete_idle_subscriptions(db, cutoffs.0).await)
                    .await;
            }
            for id in page {
                if let Ok(room) = id.parse()
                    && !is_spared(room).await
                    && database.run(async |db| delete(db, cutoffs, &id).await).await?
                {
                    *deleted += 1;
                    let _ = self.notices.send(Notice::Changed(room)).await;
                }
                after = id;
                tokio::time::sleep(PAUSE).await;
            }
        }
    }

    /// Deletes a room that nobody has joined, and returns whether it was one.
    pub async fn delete_invitation(&self, room: RoomId) -> Result<bool, Error> {
        let (any_invitation, id) = ((i64::MAX, i64::MIN), room.to_string());
        let deleted = self.database.run(async |db| delete(db, any_invitation, &id).await).await?;
        // If no node hears of it, the room ends at its next read or write.
        let _ = self.update(vec![Update::Changed { room }]).await;
        Ok(deleted)
    }
}

/// Those of players who have no seat left. A page that comes back subscribes again.
async fn delete_idle_subscriptions(connection: &mut Connection, before: i64) -> sqlx::Result<()> {
    const SQL: &str = "
        DELETE FROM subscriptions WHERE created_at < $1
        AND NOT EXISTS (SELECT 1 FROM seats WHERE seats.player = subscriptions.player)";
    either!(connection, db => query(SQL).bind(before).execute(db).await.map(drop))
}

async fn expired_after(
    connection: &mut Connection,
    (waiting, begun): (i64, i64),
    after: &str,
) -> sqlx::Result<Vec<String>> {
    const SQL: &str = about_expired!("SELECT id", "AND id > $3 ORDER BY id LIMIT $4");
    either!(connection, db => {
        query_scalar(SQL).bind(waiting).bind(begun).bind(after).bind(PAGE).fetch_all(db).await
    })
}

/// Deletes a room unless someone has come back to it in the meantime.
async fn delete(
    connection: &mut Connection,
    (waiting, begun): (i64, i64),
    id: &str,
) -> sqlx::Result<bool> {
    const SQL: &str = about_expired!("DELETE", "AND id = $3");
    let count = match connection {
        Connection::Sqlite(db) => {
            query(SQL).bind(waiting).bind(begun).bind(id).execute(&mut **db).await?.rows_affected()
        }
        Connection::Postgres(db) => {
            let mut transaction = db.begin().await?;
            // Waits for an append under way, which the next statement's snapshot then includes.
            let lock = query("SELECT 1 FROM rooms WHERE id = $1 FOR UPDATE").bind(id);
            lock.execute(&mut *transaction).await?;
            let delete = query(SQL).bind(waiting).bind(begun).bind(id);
            let count = delete.execute(&mut *transaction).await?.rows_affected();
            transaction.commit().await?;
            count
        }
    };
    Ok(count > 0)
}
