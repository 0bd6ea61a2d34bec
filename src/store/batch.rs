//! Storing a batch of writes in one transaction.

use sqlx::raw_sql;

use super::{
    connection::{Connection, either},
    updates,
    write::{Update, Write},
};

pub(super) async fn store(connection: &mut Connection, writes: &[&Write]) -> sqlx::Result<()> {
    let appends: Vec<_> = writes.iter().filter_map(|write| write.append.as_ref()).collect();
    let new_rooms: Vec<_> = writes.iter().flat_map(|write| &write.new_room).collect();
    let updates: Vec<_> = writes.iter().flat_map(|write| &write.updates).collect();
    // Most batches are one statement, which is a transaction by itself and saves two round trips.
    match (&appends[..], &new_rooms[..], &updates[..]) {
        (_, [], []) => return connection.append(&appends).await,
        ([], _, []) => return connection.insert(&new_rooms).await,
        _ => {}
    }
    execute(connection, "BEGIN").await?;
    let outcome = async {
        if let (Connection::Postgres(_), Some(lock)) = (&connection, lock_on_holders(&updates)) {
            execute(connection, lock).await?;
        }
        if !appends.is_empty() {
            connection.append(&appends).await?;
        }
        if !new_rooms.is_empty() {
            connection.insert(&new_rooms).await?;
        }
        updates::run(connection, updates).await?;
        execute(connection, "COMMIT").await
    };
    let outcome = outcome.await;
    if outcome.is_err() {
        // It fails if the error has ended the transaction already.
        let _ = execute(connection, "ROLLBACK").await;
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

async fn execute(connection: &mut Connection, sql: &'static str) -> sqlx::Result<()> {
    either!(connection, db => raw_sql(sql).execute(db).await.map(drop))
}
