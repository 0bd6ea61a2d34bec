//! The SQLite file: how it is set up, and kept to one server and one user.

use std::{
    fs::{File, OpenOptions, TryLockError},
    io::{self, ErrorKind},
    path::Path,
    time::Duration,
};

use anyhow::bail;
use sqlx::{
    ConnectOptions, Connection, SqlitePool,
    pool::PoolOptions,
    sqlite::{SqliteConnectOptions, SqliteSynchronous},
};

/// One for the writer, and the rest for reading.
const CONNECTIONS: u32 = 4;
/// The write-ahead log is 4 MiB in normal use. It grows while something reads for long, and is then
/// cut back to this.
const WAL_BYTES: u32 = 8 << 20;

pub(super) fn options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(path)
        .synchronous(SqliteSynchronous::Full)
        // On macOS a plain fsync leaves the data in the drive's cache.
        .pragma("fullfsync", "ON")
        .pragma("journal_size_limit", WAL_BYTES.to_string())
        .pragma("cache_size", "-1024")
        .busy_timeout(Duration::from_secs(2))
        .disable_statement_logging()
}

pub(super) async fn connect(options: SqliteConnectOptions) -> sqlx::Result<SqlitePool> {
    // A pool retries and then reports only a timeout; a connection of its own names the cause.
    options.connect().await?.close().await?;
    let pool = PoolOptions::new().max_connections(CONNECTIONS).test_before_acquire(false);
    Ok(pool.connect_lazy_with(options))
}

/// Keeps a second server off the file, since the two would never hear of each other's moves, and
/// creates the file if it is missing.
pub(super) fn lock_and_create(database: &Path) -> anyhow::Result<File> {
    let name = database.display();
    if database.is_dir() {
        bail!("the database {name} is a folder: give --database a file name");
    }
    let unwritable = |error| {
        anyhow::anyhow!(
            "cannot write the database {name}: {error}. \
             Give --database a file in a folder that exists and that {} may write to.",
            this_user()
        )
    };
    // Beside the real file, however that is reached.
    let path = database.canonicalize().unwrap_or_else(|_| database.into());
    let lock = open_lock(&path.with_added_extension("lock")).map_err(unwritable)?;
    match lock.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => bail!(
            "a running server is using the database {name}: stop it first. \
             To run several servers at once, use PostgreSQL (--database postgres://…)."
        ),
        Err(TryLockError::Error(error)) => {
            bail!("cannot lock the database {name}: {error}. Keep it on a local disk.")
        }
    }
    match create_private(database) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(unwritable(error)),
        _ => Ok(lock),
    }
}

/// For writing, since Windows will not lock a file that is open only for appending.
pub(super) fn open_lock(path: &Path) -> io::Result<File> {
    OpenOptions::new().create(true).write(true).truncate(false).open(path)
}

/// An empty file that only this user may read. SQLite gives its other files the same mode.
pub(super) fn create_private(path: &Path) -> io::Result<()> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path).map(drop)
}

/// With the id, which is what a container's host needs for `chown`.
pub(super) fn this_user() -> String {
    cfg_select! {
        unix => format!("this user (id {})", rustix::process::geteuid().as_raw()),
        _ => "this user".to_owned(),
    }
}

/// Whether a file is in a container's own layer, and so goes when the container is replaced.
pub(super) fn is_in_container_layer(_path: &Path) -> bool {
    cfg_select! {
        target_os = "linux" => {
            const OVERLAYFS: rustix::fs::FsWord = 0x794C_7630;
            rustix::fs::statfs(_path).is_ok_and(|system| system.f_type == OVERLAYFS)
        }
        _ => false,
    }
}
