//! Deleting a room from outside the server, and how a running server hears of it.
//!
//! PostgreSQL notifies the nodes. SQLite cannot, so a deletion changes a number in the file's
//! header, which the server looks at for as long as it has a socket open.

use std::{collections::HashSet, time::Duration};

use sqlx::{AssertSqlSafe, Connection as _, SqlitePool, query, query_scalar, raw_sql};
use tokio::sync::{mpsc, watch};

use super::{
    Store,
    connection::Connection,
    error::{Error, with_timeout},
    notice::{LOG_CHANNEL, Notice},
};
use crate::room_id::RoomId;

const LOOK_EVERY: Duration = Duration::from_secs(1);

impl Store {
    /// Deletes a room, and has every server that holds it let it go.
    pub async fn delete_room(&self, room: RoomId) -> Result<(), Error> {
        self.database.run(async |db| delete(db, room).await).await
    }
}

/// The other tables follow by their foreign keys.
async fn delete(connection: &mut Connection, room: RoomId) -> sqlx::Result<()> {
    let room = room.to_string();
    match connection {
        Connection::Sqlite(db) => {
            let mut transaction = db.begin().await?;
            let delete = query("DELETE FROM rooms WHERE id = $1").bind(room);
            delete.execute(&mut *transaction).await?;
            let mark = format!("PRAGMA user_version = {}", rand::random_range(1..i32::MAX));
            raw_sql(AssertSqlSafe(mark)).execute(&mut *transaction).await?;
            transaction.commit().await
        }
        Connection::Postgres(db) => {
            const SQL: &str = "
                WITH sockets AS (DELETE FROM presence WHERE room = $1)
                DELETE FROM rooms WHERE id = $1 RETURNING pg_notify($2, id)";
            query(SQL).bind(room).bind(LOG_CHANNEL).execute(&mut **db).await.map(drop)
        }
    }
}

/// A server's watch on its SQLite file. It holds the rooms that have a socket.
pub(super) struct Watch(watch::Sender<HashSet<RoomId>>);

impl Watch {
    pub async fn start(pool: SqlitePool, notices: mpsc::Sender<Notice>) -> Self {
        let (sender, mut rooms) = watch::channel(HashSet::new());
        let read_mark = async move || {
            let read = query_scalar::<_, i32>("PRAGMA user_version").fetch_one(&pool);
            with_timeout(read).await.ok()
        };
        let mut last = read_mark().await;
        tokio::spawn(async move {
            while rooms.wait_for(|rooms| !rooms.is_empty()).await.is_ok() {
                tokio::time::sleep(LOOK_EVERY).await;
                if let Some(mark) = read_mark().await
                    && last.replace(mark) != Some(mark)
                {
                    let _ = notices.send(Notice::Missed).await;
                }
            }
        });
        Self(sender)
    }

    pub fn set_occupied(&self, room: RoomId, is_occupied: bool) {
        self.0.send_if_modified(|rooms| match is_occupied {
            true => rooms.insert(room),
            false => rooms.remove(&room),
        });
    }
}
