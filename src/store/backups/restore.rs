//! Putting a backup in a database's place.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{anyhow, bail, ensure};

use super::name::time_in_name;
use crate::{
    store::{
        copy::snapshot,
        database::{Database, Location},
        partial::Partial,
        sqlite,
    },
    time::now,
};

/// Returns the number of rooms, and where the database that was there is now. Nothing is migrated,
/// so that the version which made the backup can serve it.
pub async fn restore(backup: &Path, target: &Location) -> anyhow::Result<(i64, Option<PathBuf>)> {
    let Location::Sqlite(path) = target else {
        bail!("`restore` is for SQLite: put a backup into PostgreSQL with `copy-to-postgres`");
    };
    ensure!(backup.is_file(), "there is no backup at {}", backup.display());
    let path = path.canonicalize().unwrap_or_else(|_| path.clone());
    ensure!(backup.canonicalize()? != path, "{target} is the database itself: name a backup");
    let _lock = sqlite::lock(&path)?;

    let prepared = async {
        let location = Location::Sqlite(backup.into());
        let source = Database::open_existing(&location).await?;
        source.check_readable(&location).await?;
        let partial = Partial::beside(&path)?;
        let rooms = snapshot(&location, &source, &partial.file()).await;
        source.close().await;
        anyhow::Ok((rooms?, partial))
    };
    let (rooms, partial) =
        prepared.await.map_err(|error| anyhow!("nothing was restored: {error:#}"))?;

    let kept = path.with_added_extension(format!("replaced-{}", time_in_name(now())));
    ensure!(!kept.exists(), "nothing was restored: {} is in the way", kept.display());
    // A host who runs this as root must not lock the server out.
    #[cfg(unix)]
    if let Ok(old) = path.metadata().or_else(|_| backup.metadata()) {
        use std::os::unix::fs::{MetadataExt, lchown};
        for file in [partial.file(), sqlite::beside(&path, ".lock")] {
            let _ = lchown(file, Some(old.uid()), Some(old.gid()));
        }
    }
    // The file goes first: without its log it would open, and lack the last moves.
    for suffix in ["", "-wal", "-shm"] {
        let file = sqlite::beside(&path, suffix);
        if file.exists() {
            fs::rename(&file, sqlite::beside(&kept, suffix))
                .map_err(|error| anyhow!("cannot move {} aside: {error}", file.display()))?;
        }
    }
    partial.finish(&path)?;
    Ok((rooms, kept.exists().then_some(kept)))
}
