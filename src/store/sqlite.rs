//! The SQLite file: how it is set up, and kept to one server and one user.

use std::{
    fs::{self, DirBuilder, File, OpenOptions, TryLockError},
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{anyhow, bail};
use sqlx::{
    ConnectOptions, Connection, SqlitePool,
    pool::PoolOptions,
    sqlite::{SqliteConnectOptions, SqliteSynchronous},
};

/// One for the writer, and the rest for reading.
const CONNECTIONS: u32 = 4;
/// The write-ahead log is 4 MiB in normal use. It grows while something reads for long, and is then
/// cut back to this.
pub(super) const WAL_BYTES: u64 = 8 << 20;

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

/// Locks the file, and creates it if it is missing.
pub(super) fn lock_and_create(database: &Path) -> anyhow::Result<File> {
    let lock = lock(database)?;
    set_stale_log_aside(database)?;
    match create_private(database) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(unwritable(database, error)),
        _ => Ok(lock),
    }
}

/// Keeps a second server off the file, since the two would never hear of each other's moves.
pub(super) fn lock(database: &Path) -> anyhow::Result<File> {
    let name = database.display();
    if database.is_dir() {
        bail!("the database {name} is a folder: give --database a file name");
    }
    let lock =
        open_lock(&beside(database, ".lock")).map_err(|error| unwritable(database, error))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => bail!(
            "a running server is using the database {name}: stop it first. \
             To run several servers at once, use PostgreSQL (--database postgres://…)."
        ),
        Err(TryLockError::Error(error)) => {
            bail!("cannot lock the database {name}: {error}. Keep it on a local disk.")
        }
    }
}

fn unwritable(database: &Path, error: io::Error) -> anyhow::Error {
    anyhow!(
        "cannot write the database {}: {error}. \
         Give --database a file in a folder that exists and that {} may write to.",
        database.display(),
        this_user()
    )
}

/// A file that goes with a database: beside the real one, however that is reached.
pub(super) fn beside(database: &Path, suffix: &str) -> PathBuf {
    let mut path = database.canonicalize().unwrap_or_else(|_| database.into()).into_os_string();
    path.push(suffix);
    path.into()
}

/// When a backup is copied over a database that crashed, SQLite would play the old write-ahead log
/// into it and ruin it. A backup's header says that it has no such log.
///
/// No connection to the file may be open in this process: closing it here would drop their locks.
pub(super) fn set_stale_log_aside(database: &Path) -> anyhow::Result<()> {
    const WRITE_VERSION: usize = 18;
    const WITHOUT_LOG: u8 = 1;
    let (log, mut header) = (beside(database, "-wal"), [0; WRITE_VERSION + 1]);
    if log.exists()
        && File::open(database).and_then(|mut file| file.read_exact(&mut header)).is_ok()
        && header[WRITE_VERSION] == WITHOUT_LOG
    {
        let stale = log.with_added_extension("stale");
        fs::rename(&log, &stale).map_err(|error| unwritable(database, error))?;
        let _ = fs::remove_file(beside(database, "-shm"));
        tracing::warn!(file = %stale.display(), "set aside the write-ahead log of an earlier database");
    }
    Ok(())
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

/// Makes folders that only this user may open.
pub(super) fn private_folder() -> DirBuilder {
    #[allow(unused_mut, reason = "only Unix has modes")]
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder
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
