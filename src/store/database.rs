//! Finding, opening and migrating a database.

use std::{
    fmt,
    fs::File,
    path::{Path, PathBuf},
    str::FromStr,
    sync::Arc,
};

use anyhow::{anyhow, bail};
use sqlx::{
    Connection as _, PgConnection, SqliteConnection, SqlitePool, migrate::MigrateError,
    postgres::PgConnectOptions, query_scalar, raw_sql, sqlite::SqliteJournalMode,
};

use super::{
    connection::{Connection, either},
    error::{Error, with_timeout},
    migrations::{self, LATEST},
    postgres, sqlite,
};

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
            Some(("postgres" | "postgresql", _)) => {
                Ok(Self::Postgres(Box::new(postgres::parse_url(text)?)))
            }
            // A file that has been given such a name still opens.
            _ if postgres::is_other_notation(text) && !Path::new(text).is_file() => {
                bail!(
                    "PostgreSQL can be given only as a URL, with nothing around it: {}",
                    postgres::FORM
                )
            }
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
            Self::Postgres(options) => postgres::describe(options).fmt(f),
        }
    }
}

impl Location {
    pub(super) fn cannot_open(&self, error: Error) -> anyhow::Error {
        let advice = postgres::certificate_advice(&error.to_string());
        let advice = advice.map_or_else(|| self.advice(), String::from);
        anyhow!("cannot open the database {self}: {error}. {advice}")
    }

    pub(super) fn written_by_newer(&self) -> anyhow::Error {
        anyhow!(
            "the database {self} was written by a newer version of yokohama-duel, \
             and is left as it is: run that version or a later one"
        )
    }

    pub fn advice(&self) -> String {
        match self {
            Self::Sqlite(_) => format!(
                "Check that --database names a SQLite file, on a disk with free space, \
                 and that {} may write to it and to its folder.",
                sqlite::this_user()
            ),
            Self::Postgres(_) => "Check that PostgreSQL is running, that the URL is right, \
                                  and that its user may create tables and write to them."
                .to_owned(),
        }
    }

    /// Whether it goes when the container that we run in is replaced.
    pub fn is_ephemeral(&self) -> bool {
        matches!(self, Self::Sqlite(path) if sqlite::is_in_container_layer(path))
    }
}

#[derive(Clone)]
pub(super) enum Database {
    Sqlite { pool: SqlitePool, _lock: Option<Arc<File>> },
    Postgres(Arc<postgres::Pool>),
}

impl Database {
    /// Opens a database to write to it: a SQLite file is created and locked.
    pub async fn open_to_write(location: &Location) -> anyhow::Result<Self> {
        let database = match location {
            Location::Sqlite(path) => {
                let lock = Some(Arc::new(sqlite::lock_and_create(path)?));
                let options = sqlite::options(path).journal_mode(SqliteJournalMode::Wal);
                let pool = with_timeout(sqlite::connect(options)).await;
                Self::Sqlite {
                    pool: pool.map_err(|error| location.cannot_open(error))?,
                    _lock: lock,
                }
            }
            Location::Postgres(_) => Self::open_existing(location).await?,
        };
        database.check_encoding(location).await?;
        Ok(database)
    }

    /// Applies the migrations that it lacks, up to this one.
    pub async fn migrate(&self, location: &Location, schema: i64) -> anyhow::Result<()> {
        let connection = self.connection_for_long_work().await;
        let migrated = match connection.map_err(|error| location.cannot_open(error))? {
            Connection::Sqlite(mut db) => migrate_all_or_nothing(&mut db, schema).await,
            // Under an advisory lock, so that nodes may start together.
            Connection::Postgres(mut db) => migrations::postgres().run_to(schema, &mut *db).await,
        };
        let Err(error) = migrated else { return Ok(()) };
        match error {
            MigrateError::VersionMissing(_) => Err(location.written_by_newer()),
            MigrateError::VersionMismatch(_) => bail!(
                "the database {location} belongs to another program: choose another with --database"
            ),
            error => bail!("cannot set up the database {location}: {error}. {}", location.advice()),
        }
    }

    /// Opens a database as it is, whether or not a server is using it.
    pub async fn open_existing(location: &Location) -> anyhow::Result<Self> {
        let database = match location {
            Location::Sqlite(path) if path.is_file() => {
                sqlite::set_stale_log_aside(path)?;
                let pool = with_timeout(sqlite::connect(sqlite::options(path))).await;
                pool.map(|pool| Self::Sqlite { pool, _lock: None })
            }
            Location::Sqlite(_) => {
                bail!("there is no database at {location}: name it with --database")
            }
            Location::Postgres(options) => {
                with_timeout(postgres::Pool::open((**options).clone())).await.map(Self::Postgres)
            }
        };
        database.map_err(|error| location.cannot_open(error))
    }

    /// The number of its last migration, unless no server has ever been started on it.
    pub async fn schema(&self) -> Result<Option<i64>, Error> {
        const SQL: &str = "SELECT max(version) FROM _sqlx_migrations";
        self.run(async |db| {
            if !(db.has_table("_sqlx_migrations").await? && db.has_table("rooms").await?) {
                return Ok(None);
            }
            either!(db, db => query_scalar(SQL).fetch_one(db).await)
        })
        .await
    }

    /// The same, but it refuses a database that is not ours, or that may have tables which this
    /// version would miss.
    pub async fn check_readable(&self, location: &Location) -> anyhow::Result<i64> {
        match self.schema().await.map_err(|error| location.cannot_open(error))? {
            None => bail!("no server has used the database {location}: name yours with --database"),
            Some(schema) if schema > LATEST => Err(location.written_by_newer()),
            Some(schema) => Ok(schema),
        }
    }

    /// Any other encoding would start, and then fail at the first emoji.
    async fn check_encoding(&self, location: &Location) -> anyhow::Result<()> {
        let ask = query_scalar("SHOW server_encoding");
        let encoding = self.run_on_postgres(async |db| ask.fetch_optional(db).await).await;
        let encoding: Option<String> = encoding.map_err(|error| location.cannot_open(error))?;
        // SQL_ASCII stores whatever bytes it is given.
        if let Some(encoding) = encoding.filter(|name| !matches!(&**name, "UTF8" | "SQL_ASCII")) {
            bail!(
                "the database {location} is in {encoding}, which cannot hold every name. Make one \
                 with CREATE DATABASE … TEMPLATE template0 ENCODING 'UTF8'; `backup` and \
                 `copy-to-postgres` move any games over."
            );
        }
        Ok(())
    }

    pub async fn connection(&self) -> sqlx::Result<Connection> {
        Ok(match self {
            Self::Sqlite { pool, .. } => Connection::Sqlite(pool.acquire().await?),
            Self::Postgres(pool) => Connection::Postgres(pool.acquire().await?),
        })
    }

    /// It does not queue behind readers for a place.
    pub async fn connection_for_writer(&self) -> sqlx::Result<Connection> {
        match self {
            Self::Sqlite { pool, .. } => {
                let mut db = pool.acquire().await?;
                // A statement copies each page before it changes it, in case it fails. Past 64 KiB
                // the copies would go to a temporary file, made anew for each busy commit.
                raw_sql("PRAGMA temp_store = MEMORY").execute(&mut *db).await?;
                Ok(Connection::Sqlite(db))
            }
            Self::Postgres(pool) => pool.acquire_for_writer().await.map(Connection::Postgres),
        }
    }

    /// Its statements may take as long as they need.
    pub async fn connection_for_long_work(&self) -> Result<Connection, Error> {
        let mut connection = with_timeout(self.connection()).await?;
        if let Connection::Postgres(lease) = &mut connection {
            with_timeout(lease.allow_long_work()).await?;
        }
        Ok(connection)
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
            if let Err(Error::Unreachable(_) | Error::Refused(_)) = answer {
                // After a failover the old connection may be alive but read-only.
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
            Self::Postgres(pool) => pool.closing().await,
        }
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite { pool, .. } => pool.close().await,
            Self::Postgres(pool) => pool.close().await,
        }
    }
}

/// So that after a failure the version before still opens it.
async fn migrate_all_or_nothing(
    db: &mut SqliteConnection,
    schema: i64,
) -> Result<(), MigrateError> {
    let mut transaction = db.begin().await?;
    migrations::sqlite().run_to(schema, &mut *transaction).await?;
    Ok(transaction.commit().await?)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No kill can show this: only a power cut tells FULL from NORMAL.
    #[tokio::test]
    async fn sqlite_syncs_its_write_ahead_log_at_every_commit() {
        let folder = tempfile::tempdir().unwrap();
        let location = Location::Sqlite(folder.path().join("games.db"));
        let Database::Sqlite { pool, .. } = Database::open_to_write(&location).await.unwrap()
        else {
            panic!("a file is SQLite");
        };
        let sql = "SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_fullfsync";
        let (mode, level, through_cache): (String, i64, bool) =
            sqlx::query_as(sql).fetch_one(&pool).await.unwrap();
        const FULL: i64 = 2;
        assert_eq!((&*mode, level, through_cache), ("wal", FULL, true));
    }
}
