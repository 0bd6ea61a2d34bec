//! The statements that read and write logs. Most are the same in both dialects.

use sqlx::{Postgres, Sqlite, pool::PoolConnection, query, query_as, query_scalar};

use super::{
    cluster,
    row::{RoomId, Row},
};

pub(super) enum Connection {
    Sqlite(PoolConnection<Sqlite>),
    Postgres(PoolConnection<Postgres>),
}

/// Compiles one expression for each kind of connection.
macro_rules! either {
    ($connection:expr, $name:ident => $body:expr) => {
        match $connection {
            Connection::Sqlite(pooled) => {
                let $name = &mut **pooled;
                $body
            }
            Connection::Postgres(pooled) => {
                let $name = &mut **pooled;
                $body
            }
        }
    };
}
pub(super) use either;

const INSERT_SQLITE: &str = "
    INSERT INTO entries (room, number, at, is_move, body)
    SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4 FROM jsonb_each($1)";

const INSERT_POSTGRES: &str = "
    WITH batch (room, number, at, is_move, body) AS (
        SELECT * FROM unnest($1::text[], $2::int[], $3::bigint[], $4::bool[], $5::text[])
    ), new_rooms AS (
        INSERT INTO rooms (id, created_at) SELECT room, at FROM batch WHERE number = 0
        ON CONFLICT DO NOTHING
    ), new_entries AS (
        INSERT INTO entries (room, number, at, is_move, body)
        -- In one order on every node, so that two batches cannot deadlock.
        SELECT * FROM batch ORDER BY room, number
    )
    SELECT pg_notify($6, $7)";

impl Connection {
    /// Inserts rows of any rooms in one statement, and so all or none.
    pub async fn insert(&mut self, rows: &[&Row]) -> sqlx::Result<()> {
        match self {
            Self::Sqlite(connection) => {
                let tuples = rows.iter().map(|r| (r.room, r.number, r.at, r.is_move, &r.body));
                let json = serde_json::to_string(&tuples.collect::<Vec<_>>())
                    .map_err(|error| sqlx::Error::Encode(error.into()))?;
                query(INSERT_SQLITE).bind(json).execute(&mut **connection).await.map(drop)
            }
            Self::Postgres(connection) => query(INSERT_POSTGRES)
                .bind(rows.iter().map(|row| row.room.to_string()).collect::<Vec<_>>())
                .bind(rows.iter().map(|row| row.number.cast_signed()).collect::<Vec<_>>())
                .bind(rows.iter().map(|row| row.at).collect::<Vec<_>>())
                .bind(rows.iter().map(|row| row.is_move).collect::<Vec<_>>())
                .bind(rows.iter().map(|row| &*row.body).collect::<Vec<_>>())
                .bind(cluster::LOG_CHANNEL)
                .bind(cluster::log_payload(rows))
                .execute(&mut **connection)
                .await
                .map(drop),
        }
    }

    pub async fn read(&mut self, room: RoomId, first: u32) -> sqlx::Result<Vec<Row>> {
        const SQL: &str = "
            SELECT number, at, is_move, body FROM entries
            WHERE room = $1 AND number >= $2 ORDER BY number";
        let (id, first) = (room.to_string(), first.cast_signed());
        let rows: Vec<(i32, i64, bool, String)> =
            either!(self, db => query_as(SQL).bind(id).bind(first).fetch_all(db).await?);
        let rows = rows.into_iter().map(|(number, at, is_move, body)| Row {
            room,
            number: number.cast_unsigned(),
            at,
            is_move,
            body,
        });
        Ok(rows.collect())
    }

    pub async fn delete_room(&mut self, room: RoomId) -> sqlx::Result<()> {
        const SQL: &str = "DELETE FROM rooms WHERE id = $1";
        either!(self, db => query(SQL).bind(room.to_string()).execute(db).await.map(drop))
    }

    pub async fn put_card_set(&mut self, id: &str, body: &str) -> sqlx::Result<()> {
        const SQL: &str = "INSERT INTO card_sets (id, body) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        either!(self, db => query(SQL).bind(id).bind(body).execute(db).await.map(drop))
    }

    pub async fn card_set(&mut self, id: &str) -> sqlx::Result<Option<String>> {
        const SQL: &str = "SELECT body FROM card_sets WHERE id = $1";
        either!(self, db => query_scalar(SQL).bind(id).fetch_optional(db).await)
    }

    /// Keeps a connection that may be broken out of the pool.
    pub fn discard(self) {
        match self {
            Self::Sqlite(connection) => drop(connection.detach()),
            Self::Postgres(connection) => drop(connection.detach()),
        }
    }
}
