//! Whole copies of a database: a backup, and the move from SQLite to PostgreSQL.

use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use futures_util::{TryStreamExt, stream::BoxStream};
use sqlx::{AssertSqlSafe, query, query_as, query_scalar, raw_sql};
use tokio_util::sync::CancellationToken;

use super::{
    backups::is_backup,
    connection::{Connection, either},
    database::{Database, Location},
    migrations::LATEST,
    partial::Partial,
    sqlite::{self, this_user},
    sqlite_reader::Reader,
};

/// A table whose columns are the same in both databases, and never null.
struct Table {
    name: &'static str,
    texts: &'static [&'static str],
    numbers: &'static [&'static str],
}

/// What is copied after the logs, each table after those that it refers to.
const TABLES: [Table; 12] = [
    Table { name: "uploads", texts: &["id"], numbers: &["bytes", "used_at"] },
    Table { name: "room_sets", texts: &["room", "card_set"], numbers: &[] },
    Table {
        name: "seats",
        texts: &["room", "seat", "player", "token_hash", "token_room", "shelf", "listing"],
        numbers: &["since", "is_sole", "chat_read", "was_hidden", "length", "changed_at"],
    },
    Table { name: "revoked_keys", texts: &["player", "replacement"], numbers: &[] },
    Table { name: "subscriptions", texts: &["id", "player", "body"], numbers: &["created_at"] },
    Table {
        name: "alerts",
        texts: &["room", "subscription", "kind", "body"],
        numbers: &["cause", "due_at", "attempts"],
    },
    Table {
        name: "seat_alerts",
        texts: &["room", "seat", "kind", "sent_to"],
        numbers: &["cause", "due_at", "attempts"],
    },
    Table { name: "clock_checks", texts: &["room"], numbers: &["due_at"] },
    Table { name: "reviews", texts: &["room", "body"], numbers: &["version"] },
    Table { name: "played_like", texts: &["room", "body"], numbers: &[] },
    Table { name: "hints", texts: &["room"], numbers: &["round", "turn"] },
    Table { name: "secrets", texts: &["name", "value"], numbers: &[] },
];

/// Writes the database as it is at one instant to a new SQLite file, while a server may be using
/// it. Returns the number of rooms.
pub async fn back_up(source: &Location, file: &Path) -> anyhow::Result<i64> {
    let name = file.display();
    ensure!(!file.exists(), "{name} already exists: choose another name, or delete it first");
    let database = Database::open_existing(source).await?;
    // SQLite copies itself whole, whichever version wrote it.
    if let Location::Postgres(_) = source {
        database.check_readable(source).await?;
    }

    let partial = Partial::beside(file)
        .map_err(|error| anyhow!("cannot write {name} as {}: {error}", this_user()))?;
    let outcome = async {
        let rooms = snapshot(source, &database, &partial.file()).await?;
        partial.finish(file)?;
        anyhow::Ok(rooms)
    };
    let outcome = outcome.await.map_err(|error| anyhow!("cannot back up to {name}: {error:#}"));
    database.close().await;
    outcome
}

/// Fills an empty file, which gets the source's schema, so that the version before can read it too.
pub(super) async fn snapshot(
    source: &Location,
    database: &Database,
    file: &Path,
) -> anyhow::Result<i64> {
    if let Location::Sqlite(path) = source {
        let copy = async |reader: &mut Reader| reader.copy_to(file, 0).await;
        Reader::with(path, &CancellationToken::new(), copy).await?;
    }
    let location = Location::Sqlite(file.into());
    let target = Database::open_existing(&location).await?;
    if let Location::Postgres(_) = source {
        target.migrate(&location, database.check_readable(source).await?).await?;
        copy(database, &target).await?;
    }
    let rooms = count_rooms(&mut target.connection().await?).await;
    target.close().await;
    Ok(rooms?)
}

/// Copies a SQLite database that no server is using into an empty PostgreSQL one, all or nothing.
/// Returns the number of rooms.
pub async fn copy_to_postgres(source: &Location, target: &Location) -> anyhow::Result<i64> {
    let (Location::Sqlite(path), Location::Postgres(_)) = (source, target) else {
        bail!("give a SQLite file to copy from, and a postgres:// URL to copy to");
    };
    let mut from = Database::open_existing(source).await?;
    let _lock = (!is_backup(path)).then(|| sqlite::lock(path)).transpose()?;
    // An older file is migrated in a copy, and so remains the way back.
    let mut scratch = None;
    if from.check_readable(source).await? < LATEST {
        let failure = |error| anyhow!("cannot make a copy of {source} to migrate: {error:#}");
        let file = scratch.insert(Partial::beside(path).map_err(|it| failure(anyhow!(it)))?).file();
        snapshot(source, &from, &file).await.map_err(failure)?;
        from.close().await;
        from = Database::open_existing(&Location::Sqlite(file)).await?;
        from.migrate(source, LATEST).await?;
    }
    let to = Database::open_to_write(target).await?;
    to.migrate(target, LATEST).await?;
    let outcome = copy(&from, &to).await;
    from.close().await;
    outcome.map_err(|error| anyhow!("nothing was copied to {target}: {error:#}"))
}

async fn copy(source: &Database, target: &Database) -> anyhow::Result<i64> {
    let mut source = source.connection_for_long_work().await?;
    let mut target = target.connection_for_long_work().await?;
    let outcome = copy_in_transactions(&mut source, &mut target).await;
    if outcome.is_err() {
        // Closing a connection rolls its transaction back.
        source.discard();
        target.discard();
    }
    outcome
}

async fn copy_in_transactions(from: &mut Connection, to: &mut Connection) -> anyhow::Result<i64> {
    begin(from).await?;
    begin(to).await?;
    let taken = count_rooms(to).await?;
    ensure!(taken == 0, "it must be empty, and it already holds {taken} rooms");

    const SETS: &str = "SELECT id FROM card_sets";
    let sets: Vec<String> = either!(from, db => query_scalar(SETS).fetch_all(db).await?);
    for id in sets {
        let body = from.card_set(&id).await?.context("a card set has gone")?;
        to.put_card_set(&id, &body).await?;
    }
    const ROOMS: &str = "SELECT id, created_at FROM rooms";
    let rooms: Vec<(String, i64)> = either!(from, db => query_as(ROOMS).fetch_all(db).await?);
    for (id, created_at) in rooms {
        copy_room(from, to, &id, created_at).await.with_context(|| format!("room {id}"))?;
    }
    for table in &TABLES {
        copy_table(from, to, table).await.with_context(|| format!("table {}", table.name))?;
    }

    let copied = count_rooms(to).await?;
    for connection in [to, from] {
        either!(connection, db => raw_sql("COMMIT").execute(db).await.map(drop))?;
    }
    Ok(copied)
}

async fn copy_room(
    from: &mut Connection,
    to: &mut Connection,
    id: &str,
    created_at: i64,
) -> anyhow::Result<()> {
    const SQL: &str = "INSERT INTO rooms (id, created_at) VALUES ($1, $2)";
    either!(to, db => query(SQL).bind(id).bind(created_at).execute(db).await.map(drop))?;
    let rows = from.read(id.parse()?, 0).await?;
    Ok(to.insert(&rows.iter().collect::<Vec<_>>()).await?)
}

async fn copy_table(from: &mut Connection, to: &mut Connection, table: &Table) -> sqlx::Result<()> {
    let Table { name, texts, numbers } = *table;
    // The backup that is made before an upgrade reads an older version's database.
    let stored = from.columns(name).await?;
    if stored.is_empty() {
        return Ok(());
    }
    let is_stored = |column: &&str| stored.iter().any(|it| it == column);
    let [texts, numbers]: [Vec<&str>; 2] =
        [texts, numbers].map(|columns| columns.iter().copied().filter(is_stored).collect());
    let (texts, numbers) = (&texts[..], &numbers[..]);
    // A server that was once started on the target has left its own secrets there.
    let clear = AssertSqlSafe(format!("DELETE FROM {name}"));
    either!(to, db => query(clear).execute(db).await.map(drop))?;

    let (columns, count) = ([texts, numbers].concat().join(", "), texts.len() + numbers.len());
    let blanks: Vec<_> = (1..=count).map(|number| format!("${number}")).collect();
    let insert = format!("INSERT INTO {name} ({columns}) VALUES ({})", blanks.join(", "));
    let select = AssertSqlSafe(format!("SELECT {columns} FROM {name}"));
    // Row by row, since the reviews alone may be larger than the machine's memory.
    let mut rows: BoxStream<sqlx::Result<(Vec<String>, Vec<i64>)>> = either!(from, db => {
        let rows = query(select).try_map(move |row| {
            let words = (0..texts.len()).map(|at| sqlx::Row::try_get(&row, at));
            let figures = (texts.len()..count).map(|at| sqlx::Row::try_get(&row, at));
            Ok((words.collect::<Result<_, _>>()?, figures.collect::<Result<_, _>>()?))
        });
        rows.fetch(db)
    });
    while let Some((words, figures)) = rows.try_next().await? {
        either!(to, db => {
            let insert = words.into_iter().fold(query(AssertSqlSafe(&*insert)), |it, word| it.bind(word));
            let insert = figures.into_iter().fold(insert, |it, figure| it.bind(figure));
            insert.execute(db).await.map(drop)
        })?;
    }
    Ok(())
}

/// Begins a transaction that sees the database as it is at one instant.
async fn begin(connection: &mut Connection) -> sqlx::Result<()> {
    let sql = match connection {
        Connection::Sqlite(_) => "BEGIN",
        Connection::Postgres(_) => "BEGIN ISOLATION LEVEL REPEATABLE READ",
    };
    either!(connection, db => raw_sql(sql).execute(db).await.map(drop))
}

async fn count_rooms(connection: &mut Connection) -> sqlx::Result<i64> {
    either!(connection, db => query_scalar("SELECT count(*) FROM rooms").fetch_one(db).await)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn every_column_of_every_table_is_copied() {
        let folder = tempfile::tempdir().unwrap();
        let location = Location::Sqlite(folder.path().join("games.db"));
        let database = Database::open_to_write(&location).await.unwrap();
        database.migrate(&location, LATEST).await.unwrap();
        let Database::Sqlite { pool, .. } = database else {
            panic!("a file is SQLite");
        };
        let sql = "
            SELECT it.name || '.' || field.name FROM sqlite_schema AS it, pragma_table_info(it.name) AS field
            WHERE it.type = 'table' AND it.name NOT IN ('_sqlx_migrations', 'card_sets', 'rooms', 'log')
            ORDER BY 1";
        let stored: Vec<String> = query_scalar(sql).fetch_all(&pool).await.unwrap();
        let columns = TABLES.iter().flat_map(|Table { name, texts, numbers }| {
            texts.iter().chain(*numbers).map(move |column| format!("{name}.{column}"))
        });
        let mut copied: Vec<String> = columns.collect();
        copied.sort();
        assert_eq!(copied, stored);
    }
}
