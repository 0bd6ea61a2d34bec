//! A backup on its way: a private folder beside its destination, which no failure leaves for good.

use std::{
    fs::{self, File, OpenOptions},
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use super::sqlite::{create_private, open_lock, private_folder};
use crate::room_id::RoomId;

const EXTENSION: &str = "partial";
const FILE: &str = "backup.db";
/// Locked for as long as the backup runs.
const LOCK: &str = "running";
/// Long enough to make the folder, take its lock and make its file.
const TIME_TO_BEGIN: Duration = Duration::from_secs(60);

/// Dropping it deletes the folder.
pub(super) struct Partial {
    folder: PathBuf,
    lock: Option<File>,
}

impl Partial {
    /// Also clears away what killed backups have left in the same place.
    pub fn beside(destination: &Path) -> io::Result<Self> {
        // Absolute, or SQLite would read a name that begins with `file:` as a URI.
        let destination = std::path::absolute(destination)?;
        let folder = destination.with_added_extension(format!("{}.{EXTENSION}", RoomId::random()));
        if let Some(parent) = folder.parent() {
            clear_abandoned(parent);
        }
        private_folder().create(&folder)?;
        let mut partial = Self { folder, lock: None };
        // Where the disk has no locks, the folder is never taken for abandoned either.
        let _ = partial.lock.insert(open_lock(&partial.folder.join(LOCK))?).lock();
        create_private(&partial.file())?;
        Ok(partial)
    }

    /// Empty at first.
    pub fn file(&self) -> PathBuf {
        self.folder.join(FILE)
    }

    pub fn finish(self, destination: &Path) -> io::Result<()> {
        OpenOptions::new().write(true).open(self.file())?.sync_all()?;
        fs::rename(self.file(), destination)?;
        // The new name is in its folder's data. Windows cannot open a folder, and has no need to.
        if let Some(Ok(parent)) = self.folder.parent().map(File::open) {
            let _ = parent.sync_all();
        }
        Ok(())
    }
}

impl Drop for Partial {
    fn drop(&mut self) {
        self.lock = None;
        let _ = fs::remove_dir_all(&self.folder);
    }
}

/// Deletes what killed backups have left in a folder.
pub(super) fn clear_abandoned(parent: &Path) {
    let paths = parent.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    for abandoned in paths.filter(|path| is_abandoned(path)) {
        let _ = fs::remove_dir_all(abandoned);
    }
}

/// Whether it is named and filled as one of ours, and nobody holds its lock.
fn is_abandoned(folder: &Path) -> bool {
    let mut parts = folder.to_str().unwrap_or_default().rsplit('.');
    parts.next() == Some(EXTENSION)
        && parts.next().is_some_and(|id| id.parse::<RoomId>().is_ok())
        && !folder.is_symlink()
        && (folder.join(FILE).exists() || has_long_been_empty(folder))
        && open_lock(&folder.join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok())
}

/// As a kill in a backup's first or last instant leaves it.
fn has_long_been_empty(folder: &Path) -> bool {
    let changed_at = folder.metadata().and_then(|it| it.modified());
    changed_at.is_ok_and(|at| at.elapsed().is_ok_and(|age| age > TIME_TO_BEGIN))
        && folder.read_dir().is_ok_and(|files| files.flatten().all(|it| it.file_name() == LOCK))
}
