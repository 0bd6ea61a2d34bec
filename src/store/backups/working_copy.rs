//! Serving a backup with `--database`. A server would migrate it and write to it, and another would
//! in time delete it as old, so a working copy beside it is served instead.

use std::path::Path;

use super::is_backup;
use crate::store::{copy::back_up, database::Location};

const EXTENSION: &str = "served";

pub(super) fn is_one(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == EXTENSION) && is_backup(&path.with_extension(""))
}

impl Location {
    /// For a backup that has been served, its working copy, so that every command sees the same games.
    pub fn or_working_copy(self) -> Self {
        let Self::Sqlite(path) = &self else { return self };
        let copy = path.with_added_extension(EXTENSION);
        if is_one(&copy) && copy.is_file() { Self::Sqlite(copy) } else { self }
    }

    /// What a server should open, which for a backup is made at its first start.
    pub async fn for_server(self) -> anyhow::Result<Self> {
        if let Self::Sqlite(path) = &self
            && is_backup(path)
        {
            back_up(&self, &path.with_added_extension(EXTENSION)).await?;
        }
        let location = self.or_working_copy();
        if matches!(&location, Self::Sqlite(path) if is_one(path)) {
            tracing::warn!(
                "this is a backup, and is left as it is: moves go to {location}, which is not \
                 backed up. To go on from a backup for good, use `yokohama-duel restore`."
            );
        }
        Ok(location)
    }
}
