//! The flags of the server's own backups, and the subcommands around an upgrade.

use std::path::PathBuf;

use anyhow::bail;

use super::{
    database::{Database, count},
    process::stop_signal,
};
use crate::{
    console::print,
    store::{self, Backups, Location},
};

#[derive(clap::Args)]
#[group(id = "backup_options")]
pub struct Options {
    #[command(flatten)]
    folder: Folder,
    /// How many daily backups of a SQLite database to keep, 0 for none [default: 7]
    #[arg(long, env = "YOKOHAMA_BACKUPS", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(..=10_000))]
    backups: Option<u16>,
    /// Migrate a SQLite database even if it cannot be backed up first
    #[arg(long, env = "YOKOHAMA_UPGRADE_WITHOUT_BACKUP")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new())]
    upgrade_without_backup: bool,
}

#[derive(clap::Args)]
struct Folder {
    /// The folder for a SQLite database's backups [default: DATABASE.backups]
    #[arg(long, env = "YOKOHAMA_BACKUP_DIR", value_name = "PATH")]
    backup_dir: Option<PathBuf>,
}

impl Options {
    pub fn for_database(self, location: &Location) -> Option<Backups> {
        let folder = self.folder.backup_dir;
        if let Location::Postgres(_) = location
            && (folder.is_some() || self.backups.is_some_and(|count| count > 0))
        {
            tracing::warn!(
                "ignoring --backups and --backup-dir: the server makes no backups of PostgreSQL. \
                 Use your provider's, pg_dump, or `yokohama-duel backup`."
            );
        }
        let mut backups = Backups::of(location, folder)?;
        backups.daily = self.backups.unwrap_or(backups.daily);
        backups.is_required = !self.upgrade_without_backup;
        Some(backups)
    }
}

#[derive(clap::Args)]
pub struct CheckUpgrade {
    #[command(flatten)]
    database: Database,
    #[command(flatten)]
    folder: Folder,
}

#[derive(clap::Args)]
pub struct Restore {
    /// The backup, which is left as it is
    file: PathBuf,
    #[command(flatten)]
    database: Database,
}

pub async fn check_upgrade(options: CheckUpgrade) -> anyhow::Result<()> {
    let location = options.database.location()?;
    let backups = Backups::of(&location, options.folder.backup_dir);
    print(&store::check_upgrade(&location, backups.as_ref()).await?)
}

pub async fn restore(options: Restore) -> anyhow::Result<()> {
    let (location, stop) = (options.database.location()?, stop_signal()?);
    let (rooms, replaced) = tokio::select! {
        outcome = store::restore(&options.file, &location) => outcome?,
        () = stop => bail!("interrupted: nothing was restored"),
    };
    print(&format!("Restored {} to {location}.", count(rooms)))?;
    let Some(replaced) = replaced else { return Ok(()) };
    print(&format!("What was there is now {}: delete it when you are sure.", replaced.display()))
}
