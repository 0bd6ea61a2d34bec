//! Long reads of a SQLite file, on a connection and a thread of their own, so that no move waits:
//! copying it, and comparing it with a copy.

use std::{
    fs::{self, File, OpenOptions},
    path::{Path, PathBuf, absolute},
    sync::mpsc,
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use sqlx::{
    AssertSqlSafe, ConnectOptions, Connection as _, SqliteConnection, query, query_scalar, raw_sql,
};
use tokio_util::sync::CancellationToken;

use super::{error::Error, sqlite};

/// SQLite asks whether to go on after this many steps of a statement, which is some 20 rows.
const STEPS: i32 = 100;
const CHECK_EVERY: Duration = Duration::from_millis(10);
/// The write-ahead log cannot be emptied while a copy is being read.
const LARGEST_WAL: u64 = 1 << 30;
/// What the server changes by itself follows from the logs, and so does which rooms there are.
const HOUSEKEEPING: [&str; 4] = ["alerts", "clock_checks", "rooms", "seat_alerts"];
/// Leaves out the blank entry that a health check stores for a moment.
const NOT_A_PROBE: &str = "WHERE body NOT LIKE ' %'";

pub(super) struct Reader {
    db: SqliteConnection,
    path: PathBuf,
    stop: CancellationToken,
}

impl Reader {
    /// Lends `work` a reader, whose statements fail once `stop` is cancelled.
    pub async fn with<T>(
        path: &Path,
        stop: &CancellationToken,
        work: impl AsyncFnOnce(&mut Self) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let path = path.canonicalize()?;
        let db = sqlite::options(&path).connect().await.map_err(Error::from)?;
        let mut reader = Self { db, path, stop: stop.clone() };
        reader.go_on_while(|| true).await?;
        let outcome = work(&mut reader).await;
        let _ = reader.db.close().await;
        outcome
    }

    async fn go_on_while(
        &mut self,
        mut is_well: impl FnMut() -> bool + Send + 'static,
    ) -> Result<(), Error> {
        let stop = self.stop.clone();
        let may_go_on = move || !stop.is_cancelled() && is_well();
        self.db.lock_handle().await?.set_progress_handler(STEPS, may_go_on);
        Ok(())
    }

    /// The bytes in use, which is about the most that a copy takes.
    pub async fn size(&mut self) -> Result<u64, Error> {
        const SQL: &str = "
            SELECT (page_count - freelist_count) * page_size
            FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        Ok(query_scalar(SQL).fetch_one(&mut self.db).await?)
    }

    /// The number of its last migration.
    pub async fn schema(&mut self) -> Result<i64, Error> {
        const SQL: &str = "SELECT max(version) FROM _sqlx_migrations";
        Ok(query_scalar(SQL).fetch_one(&mut self.db).await?)
    }

    /// When it was set up and how many nanoseconds that took: the same in a database and its copies,
    /// and in no other.
    pub async fn identity(&mut self) -> Result<String, Error> {
        const SQL: &str =
            "SELECT installed_on || ' ' || execution_time FROM _sqlx_migrations ORDER BY version";
        Ok(query_scalar(SQL).fetch_one(&mut self.db).await?)
    }

    /// Whether it has neither a room nor an upload.
    pub async fn is_empty(&mut self) -> Result<bool, Error> {
        let sql = format!(
            "SELECT NOT EXISTS (SELECT 1 FROM log {NOT_A_PROBE} UNION ALL SELECT 1 FROM uploads)"
        );
        Ok(query_scalar(AssertSqlSafe(sql)).fetch_one(&mut self.db).await?)
    }

    /// Fills an empty file with the database as it is at one instant. It gives up rather than leave
    /// less than `margin` bytes free.
    pub async fn copy_to(&mut self, file: &Path, margin: u64) -> anyhow::Result<()> {
        let (needed, free) = (self.size().await? + margin, free_space(file));
        ensure!(
            free >= needed,
            "it needs {} MiB of free space, and the disk has {} MiB",
            needed.div_ceil(1 << 20),
            free >> 20
        );
        let mut progress = Progress {
            file: OpenOptions::new().write(true).open(file)?,
            path: file.into(),
            source: self.path.clone(),
            margin,
            checked_at: Instant::now(),
        };
        let (report, fault) = mpsc::channel();
        self.go_on_while(move || progress.check().map_err(|error| report.send(error)).is_ok())
            .await?;
        let name = file.to_str().context("its name is not Unicode")?;
        let outcome = query("VACUUM INTO $1").bind(name).execute(&mut self.db).await;
        self.go_on_while(|| true).await?;
        if wal_size(&self.path) > sqlite::WAL_BYTES {
            // Or the next commit would have to fold in all that was written meanwhile.
            let _ = raw_sql("PRAGMA wal_checkpoint(PASSIVE)").execute(&mut self.db).await;
        }
        outcome.map(drop).map_err(|error| fault.try_recv().unwrap_or(Error::from(error).into()))
    }

    /// Whether a copy has the same rows, housekeeping aside. One that cannot be read has not.
    pub async fn is_same_as(&mut self, copy: &Path) -> bool {
        let compare = async |db: &mut SqliteConnection| {
            const TABLES: &str = "SELECT name FROM main.sqlite_schema WHERE type = 'table'";
            let mut tables: Vec<String> = query_scalar(TABLES).fetch_all(&mut *db).await?;
            tables.retain(|table| !HOUSEKEEPING.contains(&table.as_str()));
            for table in tables {
                let filter = if table == "log" { NOT_A_PROBE } else { "" };
                let table = format!("\"{}\"", table.replace('"', "\"\""));
                let sql = format!(
                    "SELECT CASE WHEN count(*) = (SELECT count(*) FROM copy.{table} {filter})
                     THEN count(*) = (
                        SELECT count(*) FROM main.{table} AS a NATURAL JOIN copy.{table} AS b {filter})
                     ELSE FALSE END FROM main.{table} {filter}"
                );
                if !query_scalar(AssertSqlSafe(sql)).fetch_one(&mut *db).await? {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        self.ask_about(copy, compare).await.unwrap_or(false)
    }

    pub async fn lacks_a_room_of(&mut self, copy: &Path) -> sqlx::Result<bool> {
        const SQL: &str =
            "SELECT EXISTS (SELECT 1 FROM copy.rooms WHERE id NOT IN (SELECT id FROM main.rooms))";
        self.ask_about(copy, async |db| query_scalar(SQL).fetch_one(db).await).await
    }

    /// Asks a question in which the file is the schema `copy`.
    async fn ask_about(
        &mut self,
        file: &Path,
        ask: impl AsyncFnOnce(&mut SqliteConnection) -> sqlx::Result<bool>,
    ) -> sqlx::Result<bool> {
        let file = absolute(file)?;
        query("ATTACH $1 AS copy").bind(file.to_string_lossy()).execute(&mut self.db).await?;
        let answer = ask(&mut self.db).await;
        raw_sql("DETACH copy").execute(&mut self.db).await?;
        answer
    }
}

/// A copy that is being written.
struct Progress {
    file: File,
    path: PathBuf,
    source: PathBuf,
    margin: u64,
    checked_at: Instant,
}

impl Progress {
    fn check(&mut self) -> anyhow::Result<()> {
        if self.checked_at.elapsed() < CHECK_EVERY {
            return Ok(());
        }
        // A little at a time, since a move's fsync can have to wait for all that the disk is owed.
        self.file.sync_data()?;
        ensure!(free_space(&self.path) >= self.margin, "the disk has nearly filled meanwhile");
        let wal = wal_size(&self.source);
        ensure!(wal < LARGEST_WAL, "it is so slow that the write-ahead log has reached 1 GiB");
        self.checked_at = Instant::now();
        Ok(())
    }
}

fn wal_size(database: &Path) -> u64 {
    fs::metadata(sqlite::beside(database, "-wal")).map_or(0, |wal| wal.len())
}

fn free_space(place: &Path) -> u64 {
    // Some network disks do not know their size, and say 0.
    let disk = fs4::statvfs(place).ok().filter(|disk| disk.total_space() > 0);
    disk.map_or(u64::MAX, |disk| disk.available_space())
}
