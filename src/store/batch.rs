//! Storing a batch of writes in one transaction.

use sqlx::{PgConnection, SqliteConnection, raw_sql};

use super::{
    connection::Connection,
    log,
    row::Row,
    script::Script,
    updates,
    write::{Append, Update, Write},
};

struct Batch<'a> {
    appends: Vec<&'a Append>,
    new_rooms: Vec<&'a Row>,
    updates: Vec<&'a Update>,
}

pub(super) async fn store(connection: &mut Connection, writes: &[&Write]) -> sqlx::Result<()> {
    let batch = Batch {
        appends: writes.iter().filter_map(|write| write.append.as_ref()).collect(),
        new_rooms: writes.iter().flat_map(|write| &write.new_room).collect(),
        updates: writes.iter().flat_map(|write| &write.updates).collect(),
    };
    match connection {
        Connection::Sqlite(db) => store_in_sqlite(db, batch).await,
        Connection::Postgres(db) => store_in_postgres(db, batch).await,
    }
}

async fn store_in_sqlite(db: &mut SqliteConnection, batch: Batch<'_>) -> sqlx::Result<()> {
    let mut script = Script::default();
    log::append_in_sqlite(&mut script, &batch.appends)?;
    log::insert_in_sqlite(&mut script, &batch.new_rooms)?;
    updates::run_in_sqlite(&mut script, batch.updates)?;
    script.commit(db).await
}

async fn store_in_postgres(db: &mut PgConnection, batch: Batch<'_>) -> sqlx::Result<()> {
    let Batch { appends, new_rooms, updates } = batch;
    // Most batches are one statement, which is a transaction by itself and saves two round trips.
    match (&appends[..], &new_rooms[..], &updates[..]) {
        (_, [], []) => return log::append_in_postgres(db, &appends).await,
        ([], _, []) => return log::insert_in_postgres(db, &new_rooms).await,
        _ => {}
    }
    raw_sql("BEGIN").execute(&mut *db).await?;
    let outcome = async {
        if let Some(lock) = lock_on_holders(&updates) {
            raw_sql(lock).execute(&mut *db).await?;
        }
        if !appends.is_empty() {
            log::append_in_postgres(db, &appends).await?;
        }
        if !new_rooms.is_empty() {
            log::insert_in_postgres(db, &new_rooms).await?;
        }
        updates::run_in_postgres(db, updates).await?;
        raw_sql("COMMIT").execute(&mut *db).await.map(drop)
    };
    let outcome = outcome.await;
    if outcome.is_err() {
        // It fails if the error has ended the transaction already.
        let _ = raw_sql("ROLLBACK").execute(db).await;
    }
    outcome
}

/// Puts each revocation wholly before or after whatever gives a seat a holder, on every node, as SQLite's
/// one writer does by itself. It is taken before any row is locked, so it is part of no deadlock.
fn lock_on_holders(updates: &[&Update]) -> Option<&'static str> {
    if updates.iter().any(|it| matches!(it, Update::Revoke { .. } | Update::Rekey { .. })) {
        return Some("SELECT pg_advisory_xact_lock(0, 0)");
    }
    let adds = updates.iter().any(|it| matches!(it, Update::Hold { .. } | Update::Inherit { .. }));
    adds.then_some("SELECT pg_advisory_xact_lock_shared(0, 0)")
}

#[cfg(test)]
mod tests {
    use sqlx::query_scalar;
    use tempfile::TempDir;

    use super::*;
    use crate::{
        game::Seat,
        protocol::AlertKind,
        room_id::RoomId,
        store::{
            AlertId, DueAlert, Holder, Listing, Location, Shelf, connection::either,
            database::Database, migrations::LATEST,
        },
    };

    async fn connect(folder: &TempDir) -> Connection {
        let location = Location::Sqlite(folder.path().join("games.db"));
        let database = Database::open_to_write(&location).await.unwrap();
        database.migrate(&location, LATEST).await.unwrap();
        database.connection().await.unwrap()
    }

    async fn count(connection: &mut Connection, sql: &'static str) -> i64 {
        either!(connection, db => query_scalar(sql).fetch_one(db).await.unwrap())
    }

    fn row(room: RoomId, number: u32) -> Row {
        Row { room, number, at: 0, is_move: false, body: String::new() }
    }

    fn listing(room: RoomId) -> Listing {
        Listing { room, shelf: Shelf::Current, body: String::new(), length: 1, changed_at: 0 }
    }

    fn hold(room: RoomId) -> Update {
        let holder = Holder {
            seat: Seat::Red,
            player: "ann".into(),
            token_hash: String::new(),
            token_room: room,
            since: 0,
            revokes_log_token: false,
            chat_read: 0,
        };
        Update::Hold { holder, through: None, listing: listing(room), most_holders: 1 }
    }

    fn alert(room: RoomId, kind: AlertKind) -> Update {
        Update::Alert(DueAlert { id: AlertId { room, seat: Seat::Red, kind, cause: 0 }, due_at: 0 })
    }

    #[tokio::test]
    async fn a_rematch_gets_its_alert_though_an_earlier_write_of_the_batch_has_one_too() {
        let folder = TempDir::new().unwrap();
        let db = &mut connect(&folder).await;
        let (room, rematch) = (RoomId::random(), RoomId::random());
        let subscribe = Update::Subscribe {
            id: "phone".into(),
            player: "ann".into(),
            body: String::new(),
            created_at: 0,
            most_per_player: 1,
        };
        let create = |room, updates| Write { new_room: vec![row(room, 0)], append: None, updates };
        store(db, &[&create(room, vec![hold(room), subscribe])]).await.unwrap();

        let inherit = Update::Inherit { from: room, listing: listing(rematch) };
        let chat = Write::from(vec![alert(room, AlertKind::Chat)]);
        let begin = create(rematch, vec![inherit, alert(rematch, AlertKind::RematchBegan)]);
        store(db, &[&chat, &begin]).await.unwrap();
        assert_eq!(count(db, "SELECT count(*) FROM seat_alerts").await, 2);
    }

    #[tokio::test]
    async fn a_batch_that_fails_midway_stores_nothing_and_its_script_runs_again() {
        let folder = TempDir::new().unwrap();
        let db = &mut connect(&folder).await;
        let (room, other) = (RoomId::random(), RoomId::random());
        store(db, &[&Write { new_room: vec![row(room, 0)], ..Write::default() }]).await.unwrap();

        let write = |new_room| Write {
            append: Some(Append { row: row(room, 1), previous_at: 0 }),
            new_room: vec![row(new_room, 0)],
            updates: vec![hold(room)],
        };
        const ROWS: &str = "SELECT (SELECT count(*) FROM log) + (SELECT count(*) FROM seats)";
        assert!(store(db, &[&write(room)]).await.is_err());
        assert_eq!(count(db, ROWS).await, 1);
        store(db, &[&write(other)]).await.unwrap();
        assert_eq!(count(db, ROWS).await, 4);
    }
}
