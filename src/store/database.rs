//! Finding, opening and migrating a database.

use std::{
    fmt,
    fs::{File, OpenOptions, TryLockError},
    path::{Path, PathBuf},
    str::FromStr,
    sync::Arc,
    time::Duration,
};

use anyhow::{anyhow, bail};
use sqlx::{
    ConnectOptions, Connection as _, PgConnection, PgPool, SqlitePool,
    migrate::MigrateError,
    pool::PoolOptions,
    postgres::PgConnectOptions,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous},
};

use super::{
    connection::Connection,
    error::{Error, with_timeout},
};

/// One for the writer, and the rest for reading.
const CONNECTIONS: u32 = 4;

/// What `--database` names.
#[derive(Clone)]
pub enum Location {
    Sqlite(PathBuf),
    Postgres(Box<PgConnectOptions>),
}

impl FromStr for Location {
    type Err = anyhow::Error;

    /// An error does not repeat the text, which may hold a password.
    fn from_str(text: &str) -> anyhow::Result<Self> {
        match text.split_once("://") {
            Some(("postgres" | "postgresql", _)) => match PgConnectOptions::from_str(text) {
                Ok(options) => Ok(Self::Postgres(Box::new(options.disable_statement_logging()))),
                Err(error) => bail!(
                    "the PostgreSQL URL is not valid ({error}): \
                     write it as postgres://user:password@host:5432/database"
                ),
            },
            Some((scheme, _)) => {
                bail!("a database cannot be at a {scheme}:// URL: give a file or a postgres:// URL")
            }
            None if text.is_empty() || text == ":memory:" || text.starts_with("file:") => {
                bail!("games are kept on disk: give the database a plain file name")
            }
            None => Ok(Self::Sqlite(text.into())),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(f),
            Self::Postgres(options) => {
                let name = options.get_database().unwrap_or(options.get_username());
                write!(f, "postgres://{}:{}/{name}", options.get_host(), options.get_port())
            }
        }
    }
}

#[derive(Clone)]
pub(super) enum Database {
    Sqlite { pool: SqlitePool, _lock: Option<Arc<File>> },
    Postgres(PgPool),
}

impl Database {
    /// Opens a database to write to it: a SQLite file is created and locked, and either kind is
    /// migrated.
    pub async fn open_and_migrate(location: &Location) -> anyhow::Result<Self> {
        let database = match location {
            Location::Sqlite(path) => {
                let lock = Some(Arc::new(lock(path)?));
                let options = sqlite_options(path)
                    .create_if_missing(true)
                    .journal_mode(SqliteJournalMode::Wal);
                Self::Sqlite { pool: connect(location, options).await?, _lock: lock }
            }
            Location::Postgres(_) => Self::open_existing(location).await?,
        };
        let migrated = match &database {
            Self::Sqlite { pool, .. } => sqlx::migrate!("migrations/sqlite").run(pool).await,
            // Under an advisory lock, so that nodes may start together.
            Self::Postgres(pool) => sqlx::migrate!("migrations/postgres").run(pool).await,
        };
        let Err(error) = migrated else { return Ok(database) };
        database.close().await;
        match error {
            MigrateError::VersionMissing(_) => bail!(
                "the database {location} was written by a newer version of yokohama-duel, \
                 and is left as it is: run that version or a later one"
            ),
            MigrateError::VersionMismatch(_) => bail!(
                "the database {location} belongs to another program: choose another with --database"
            ),
            error => bail!("cannot set up the database {location}: {error}. {}", advice(location)),
        }
    }

    /// Opens a database as it is, whether or not a server is using it.
    pub async fn open_existing(location: &Location) -> anyhow::Result<Self> {
        Ok(match location {
            Location::Sqlite(path) if !path.is_file() => {
                bail!("there is no database at {location}: name it with --database")
            }
            Location::Sqlite(path) => {
                Self::Sqlite { pool: connect(location, sqlite_options(path)).await?, _lock: None }
            }
            Location::Postgres(options) => {
                Self::Postgres(connect(location, PgConnectOptions::clone(options)).await?)
            }
        })
    }

    pub async fn connection(&self) -> sqlx::Result<Connection> {
        Ok(match self {
            Self::Sqlite { pool, .. } => Connection::Sqlite(pool.acquire().await?),
            Self::Postgres(pool) => Connection::Postgres(pool.acquire().await?),
        })
    }

    /// Runs something short on a connection from the pool.
    pub async fn run<T>(
        &self,
        work: impl AsyncFnOnce(&mut Connection) -> sqlx::Result<T>,
    ) -> Result<T, Error> {
        // Boxed, or every room's task would carry these kilobytes for life.
        Box::pin(async {
            let mut connection = with_timeout(self.connection()).await?;
            let answer = with_timeout(work(&mut connection)).await;
            if let Err(Error::Unreachable(_)) = answer {
                // The pool would hold its place until TCP gave up, a quarter of an hour later.
                connection.discard();
            }
            answer
        })
        .await
    }

    /// [`Database::run`] for what only PostgreSQL keeps. With SQLite there is nothing.
    pub async fn run_on_postgres<T: Default>(
        &self,
        work: impl AsyncFnOnce(&mut PgConnection) -> sqlx::Result<T>,
    ) -> Result<T, Error> {
        let Self::Postgres(_) = self else { return Ok(T::default()) };
        self.run(async |connection| match connection {
            Connection::Postgres(connection) => work(connection).await,
            Connection::Sqlite(_) => Ok(T::default()),
        })
        .await
    }

    /// Completes when [`Database::close`] is called.
    pub async fn closing(&self) {
        match self {
            Self::Sqlite { pool, .. } => pool.close_event().await,
            Self::Postgres(pool) => pool.close_event().await,
        }
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite { pool, .. } => pool.close().await,
            Self::Postgres(pool) => pool.close().await,
        }
    }
}

fn sqlite_options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(path)
        .synchronous(SqliteSynchronous::Full)
        .pragma("cache_size", "-1024")
        .busy_timeout(Duration::from_secs(2))
        .disable_statement_logging()
}

async fn connect<D: sqlx::Database>(
    location: &Location,
    options: <D::Connection as sqlx::Connection>::Options,
) -> anyhow::Result<sqlx::Pool<D>> {
    // A pool retries and then reports only a timeout; a connection of its own names the cause.
    with_timeout(async { options.connect().await?.close().await }).await.map_err(|error| {
        anyhow!("cannot open the database {location}: {error}. {}", advice(location))
    })?;
    let pool = PoolOptions::new()
        .max_connections(CONNECTIONS)
        // Only a connection over a network can die while it is idle.
        .test_before_acquire(matches!(location, Location::Postgres(_)));
    Ok(pool.connect_lazy_with(options))
}

fn advice(location: &Location) -> &'static str {
    match location {
        Location::Sqlite(_) => {
            "Check that --database names a SQLite file, on a disk with free space, \
             and that this user may write to it and to its folder."
        }
        Location::Postgres(_) => {
            "Check that PostgreSQL is running, that the URL is right, \
             and that its user may create tables."
        }
    }
}

/// Keeps a second server off a SQLite file: the two would never hear of each other's moves.
fn lock(database: &Path) -> anyhow::Result<File> {
    let name = database.display();
    if database.is_dir() {
        bail!("the database {name} is a folder: give --database a file name");
    }
    // Beside the real file, however that is reached.
    let mut path = database.canonicalize().unwrap_or_else(|_| database.into()).into_os_string();
    path.push(".lock");
    let file = OpenOptions::new().create(true).append(true).open(&path).map_err(|error| {
        anyhow!(
            "cannot write the database {name}: {error}. \
             Give --database a file in a folder that exists and that this user may write to."
        )
    })?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => bail!(
            "a running server is using the database {name}: stop it first. \
             To run several servers at once, use PostgreSQL (--database postgres://…)."
        ),
        Err(TryLockError::Error(error)) => {
            bail!("cannot lock the database {name}: {error}. Keep it on a local disk.")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No kill can show this: only a power cut tells FULL from NORMAL.
    #[tokio::test]
    async fn sqlite_syncs_its_write_ahead_log_at_every_commit() {
        let folder = tempfile::tempdir().unwrap();
        let location = Location::Sqlite(folder.path().join("games.db"));
        let Database::Sqlite { pool, .. } = Database::open_and_migrate(&location).await.unwrap()
        else {
            panic!("a file is SQLite");
        };
        let sql = "SELECT * FROM pragma_journal_mode, pragma_synchronous";
        let (mode, level): (String, i64) = sqlx::query_as(sql).fetch_one(&pool).await.unwrap();
        const FULL: i64 = 2;
        assert_eq!((&*mode, level), ("wal", FULL));
    }
}
