//! The copies that a server on SQLite keeps by itself: one before a migration, and one a day.

mod daily;
mod name;
mod restore;
#[cfg(test)]
mod tests;
mod working_copy;

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
};

use anyhow::anyhow;
use tokio_util::sync::CancellationToken;

use self::name::{Backup, Kind, TAG_LENGTH};
pub use self::restore::restore;
use super::{
    database::Location,
    partial::Partial,
    sqlite::{private_folder, this_user},
    sqlite_reader::Reader,
};
use crate::{
    hash::sha256_hex,
    time::{DAY, Millis, now},
};

/// What a copy leaves free on its disk, with a tenth of the database's size on top.
const MARGIN: u64 = 32 << 20;

#[derive(Clone)]
pub struct Backups {
    database: PathBuf,
    pub folder: PathBuf,
    /// Whether the host chose the folder, which other databases may then use too.
    is_shared: bool,
    /// How many daily copies to keep.
    pub daily: u16,
    /// Whether a migration waits for its copy.
    pub is_required: bool,
}

impl Backups {
    /// None for a database that is not backed up.
    pub fn of(location: &Location, folder: Option<PathBuf>) -> Option<Self> {
        let Location::Sqlite(database) = location else { return None };
        (!working_copy::is_one(database)).then(|| Self {
            database: database.clone(),
            is_shared: folder.is_some(),
            folder: folder.unwrap_or_else(|| database.with_added_extension("backups")),
            daily: 7,
            is_required: true,
        })
    }

    /// Sees that there is a copy of the database as it is now, and returns its path.
    pub(super) async fn make_before_upgrade(&self) -> anyhow::Result<PathBuf> {
        Reader::with(&self.database, &CancellationToken::new(), async |reader| {
            let (tag, now) = (self.tag(reader).await?, now());
            let new = self.name(&tag, now, Kind::BeforeUpgrade);
            // A migration that fails is tried again at every start.
            if let Some(last) = self.list(&tag, now).into_iter().find(|it| it.kind == new.kind)
                && reader.is_same_as(&last.path).await
            {
                if now - last.made_at < DAY {
                    return Ok(last.path);
                }
                // Its week counts from the upgrade.
                fs::rename(last.path, &new.path)?;
            } else {
                self.write(reader, &new).await?;
            }
            Ok(new.path)
        })
        .await
    }

    /// The newest copy of any database of this name.
    pub(super) fn newest_of_its_name(&self) -> Option<PathBuf> {
        Some(self.list_by_name().into_iter().next()?.path)
    }

    /// The newest of the database's copies that has had no later migration than this.
    pub(super) async fn newest_up_to(&self, schema: i64) -> Option<PathBuf> {
        let stop = CancellationToken::new();
        let tag = Reader::with(&self.database, &stop, async |it| self.tag(it).await).await.ok()?;
        for Backup { path, .. } in self.list(&tag, Millis::MAX) {
            let found = Reader::with(&path, &stop, async |it| Ok(it.schema().await?)).await;
            if found.is_ok_and(|found| found <= schema) {
                return Some(path);
            }
        }
        None
    }

    /// A new database in a lost one's place gets another tag, and so never pushes its copies out.
    async fn tag(&self, reader: &mut Reader) -> anyhow::Result<String> {
        let mut identity = reader.identity().await?;
        if self.is_shared {
            // One of two databases may have begun as a copy of the other.
            identity += &self.database.canonicalize()?.to_string_lossy();
        }
        Ok(sha256_hex(identity.as_bytes())[..TAG_LENGTH].into())
    }

    fn stem(&self) -> String {
        self.database.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    fn name(&self, tag: &str, now: Millis, kind: Kind) -> Backup {
        Backup::new(&self.folder, &self.stem(), tag, now, kind)
    }

    /// The newest first.
    fn list_by_name(&self) -> Vec<Backup> {
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
        let mut backups: Vec<_> = files.filter_map(|file| Backup::at(&file.path())).collect();
        backups.retain(|backup| backup.stem == self.stem());
        backups.sort_by_key(|backup| Reverse(backup.made_at));
        backups
    }

    /// This database's own. Those that a wrong clock dated in the future must neither put off the
    /// next copy nor push it out.
    fn list(&self, tag: &str, now: Millis) -> Vec<Backup> {
        let mut backups = self.list_by_name();
        backups.retain(|backup| backup.tag == tag && backup.made_at <= now);
        backups
    }

    async fn write(&self, reader: &mut Reader, backup: &Backup) -> anyhow::Result<()> {
        let partial = self.create_folder().and_then(|()| Partial::beside(&backup.path));
        let partial = partial.map_err(unwritable)?;
        let margin = MARGIN + reader.size().await? / 10;
        reader.copy_to(&partial.file(), margin).await?;
        partial.finish(&backup.path)?;
        tracing::info!(file = %backup.path.display(), "backed up the database");
        Ok(())
    }

    fn create_folder(&self) -> std::io::Result<()> {
        private_folder().recursive(true).create(&self.folder)
    }
}

fn unwritable(error: std::io::Error) -> anyhow::Error {
    anyhow!("{} cannot write there: {error}", this_user())
}

/// What a host types to put a copy in a database's place.
pub(super) fn restore_command(copy: &Path, database: &Location) -> String {
    let [copy, database] = [copy.display().to_string(), database.to_string()]
        .map(|path| if path.contains(' ') { format!("\"{path}\"") } else { path });
    format!("`yokohama-duel restore {copy} --database {database}`")
}

pub(super) fn is_backup(path: &Path) -> bool {
    Backup::at(path).is_some()
}
