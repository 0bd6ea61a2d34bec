//! Storing a batch of writes in one transaction.

use sqlx::raw_sql;

use super::{
    connection::{Connection, either},
    updates,
    write::Write,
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

async fn execute(connection: &mut Connection, sql: &'static str) -> sqlx::Result<()> {
    either!(connection, db => raw_sql(sql).execute(db).await.map(drop))
}
