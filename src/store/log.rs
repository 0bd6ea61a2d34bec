//! Reading and writing the rooms' logs.

use sqlx::{PgConnection, Postgres, postgres::PgArguments, query, query::Query, query_as};

use super::{
    Store,
    connection::{Connection, either, to_json},
    error::Error,
    notice,
    row::Row,
    script::Script,
    write::Append,
};
use crate::{room_id::RoomId, time::Millis};

const INSERT_SQLITE: &str = "
    INSERT INTO entries (room, number, at, is_move, body)
    SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4 FROM jsonb_each(?)";

const INSERT_POSTGRES: &str = "
    WITH batch (room, number, at, is_move, body) AS (
        SELECT * FROM unnest($1::text[], $2::int[], $3::bigint[], $4::bool[], $5::text[])
    ), new_rooms AS (
        INSERT INTO rooms (id, created_at) SELECT room, at FROM batch WHERE number = 0
        ON CONFLICT DO NOTHING
    ), new_entries AS (
        INSERT INTO entries (room, number, at, is_move, body)
        SELECT * FROM batch ORDER BY room, number
    )
    SELECT pg_notify($6, $7)";

// In each, an entry that does not follow its log's last goes to a room that cannot exist, and so
// breaks the foreign key.
const APPEND_SQLITE: &str = "
    INSERT INTO log (room, number, at, is_move, body)
    SELECT coalesce((
        SELECT serial FROM rooms CROSS JOIN log
        WHERE rooms.id = value ->> 0 AND log.room = serial
        AND number = (value ->> 1) - 1 AND at = value ->> 5
    ), 0), value ->> 1, value ->> 2, value ->> 3, value ->> 4 FROM jsonb_each(?)";

/// The usual batch, spared the JSON and the temporary table that the statement above needs.
const APPEND_ONE_SQLITE: &str = "
    INSERT INTO log (room, number, at, is_move, body)
    VALUES (coalesce((
        SELECT serial FROM rooms CROSS JOIN log
        WHERE rooms.id = ? AND log.room = serial AND number = ? - 1 AND at = ?
    ), 0), ?, ?, ?, ?)";

const APPEND_POSTGRES: &str = "
    WITH batch (room, number, at, is_move, body, previous_at) AS (
        SELECT * FROM unnest($1::text[], $2::int[], $3::bigint[], $4::bool[], $5::text[], $8::bigint[])
    ), new_entries AS (
        INSERT INTO entries (room, number, at, is_move, body)
        SELECT coalesce((
            SELECT room FROM entries
            WHERE room = batch.room AND number = batch.number - 1 AND at = previous_at
        ), ''), number, at, is_move, body
        -- In one order on every node, so that two batches cannot deadlock.
        FROM batch ORDER BY batch.room
    )
    SELECT pg_notify($6, $7)";

impl Store {
    /// A room's log from entry `first` on. A room that does not exist has none.
    pub async fn read(&self, room: RoomId, first: u32) -> Result<Vec<Row>, Error> {
        self.database.run(async |db| db.read(room, first).await).await
    }

    /// Every room with the time of its last entry, latest first.
    pub async fn rooms_by_last_entry(&self) -> Result<Vec<(RoomId, Millis)>, Error> {
        const SQL: &str = "
            SELECT id, coalesce((
                SELECT at FROM entries WHERE room = rooms.id ORDER BY number DESC LIMIT 1
            ), created_at) AS last_entry
            FROM rooms ORDER BY last_entry DESC, id";
        let connection = &mut self.database.connection_for_long_work().await?;
        let rooms: Vec<(String, Millis)> =
            either!(connection, db => query_as(SQL).fetch_all(db).await?);
        Ok(rooms.into_iter().filter_map(|(id, at)| Some((id.parse().ok()?, at))).collect())
    }
}

impl Connection {
    /// Inserts whole logs in one statement, and so all or none.
    pub async fn insert(&mut self, rows: &[&Row]) -> sqlx::Result<()> {
        match self {
            Self::Sqlite(db) => {
                query(INSERT_SQLITE).bind(rows_as_json(rows)?).execute(&mut **db).await.map(drop)
            }
            Self::Postgres(db) => insert_in_postgres(db, rows).await,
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
}

pub(super) fn insert_in_sqlite(script: &mut Script, rows: &[&Row]) -> sqlx::Result<()> {
    if !rows.is_empty() {
        script.push(INSERT_SQLITE).bind(rows_as_json(rows)?)?;
    }
    Ok(())
}

pub(super) async fn insert_in_postgres(db: &mut PgConnection, rows: &[&Row]) -> sqlx::Result<()> {
    with_rows(INSERT_POSTGRES, rows).execute(db).await.map(drop)
}

pub(super) fn append_in_sqlite(script: &mut Script, appends: &[&Append]) -> sqlx::Result<()> {
    match appends {
        [] => {}
        [Append { row, previous_at }] => {
            script.push(APPEND_ONE_SQLITE);
            script.bind(row.room.to_string())?.bind(row.number)?.bind(previous_at)?;
            script.bind(row.number)?.bind(row.at)?.bind(row.is_move)?.bind(&row.body)?;
        }
        _ => {
            let tuples = appends.iter().map(|Append { row, previous_at }| {
                (row.room, row.number, row.at, row.is_move, &row.body, previous_at)
            });
            script.push(APPEND_SQLITE).bind(to_json(&tuples.collect::<Vec<_>>())?)?;
        }
    }
    Ok(())
}

pub(super) async fn append_in_postgres(
    db: &mut PgConnection,
    appends: &[&Append],
) -> sqlx::Result<()> {
    let (rows, previous): (Vec<_>, Vec<_>) =
        appends.iter().map(|append| (&append.row, append.previous_at)).unzip();
    with_rows(APPEND_POSTGRES, &rows).bind(previous).execute(db).await.map(drop)
}

fn rows_as_json(rows: &[&Row]) -> sqlx::Result<String> {
    let tuples = rows.iter().map(|row| (row.room, row.number, row.at, row.is_move, &row.body));
    to_json(&tuples.collect::<Vec<_>>())
}

/// Binds rows column by column as `$1` to `$5`, and their notification as `$6` and `$7`.
fn with_rows<'a>(sql: &'static str, rows: &[&Row]) -> Query<'a, Postgres, PgArguments> {
    query(sql)
        .bind(rows.iter().map(|row| row.room.to_string()).collect::<Vec<_>>())
        .bind(rows.iter().map(|row| row.number.cast_signed()).collect::<Vec<_>>())
        .bind(rows.iter().map(|row| row.at).collect::<Vec<_>>())
        .bind(rows.iter().map(|row| row.is_move).collect::<Vec<_>>())
        .bind(rows.iter().map(|row| &*row.body).collect::<Vec<_>>())
        .bind(notice::LOG_CHANNEL)
        .bind(notice::log_payload(rows))
}
