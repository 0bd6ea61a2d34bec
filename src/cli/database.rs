//! The `--database` flag, and the subcommands that copy a database.

use std::path::PathBuf;

use anyhow::bail;

use super::process::stop_signal;
use crate::{
    console::print,
    store::{self, Location},
};

#[derive(clap::Args)]
pub struct Database {
    /// A SQLite file, or a postgres:// URL
    // A string, since clap would print a bad value, or the variable's, with its password.
    #[arg(long, env = "YOKOHAMA_DATABASE", hide_env_values = true, value_name = "PATH_OR_URL")]
    #[arg(default_value = "yokohama-duel.db")]
    database: String,
}

impl Database {
    pub fn location(&self) -> anyhow::Result<Location> {
        self.database.parse().map(Location::or_working_copy)
    }
}

#[derive(clap::Args)]
pub struct Backup {
    /// The SQLite file to write, which must not exist
    file: PathBuf,
    #[command(flatten)]
    database: Database,
}

#[derive(clap::Args)]
pub struct CopyToPostgres {
    /// The SQLite file, which no server may be using
    file: String,
    /// The postgres:// URL of a database with no rooms
    url: String,
}

pub async fn back_up(options: Backup) -> anyhow::Result<()> {
    let (location, stop) = (options.database.location()?, stop_signal()?);
    let rooms = tokio::select! {
        rooms = store::back_up(&location, &options.file) => rooms?,
        // Dropping the work deletes what it has written.
        () = stop => bail!("interrupted: no backup was made"),
    };
    print(&format!("Backed up {} to {}.", count(rooms), options.file.display()))
}

pub async fn copy_to_postgres(options: CopyToPostgres) -> anyhow::Result<()> {
    let (source, target) = (options.file.parse()?, options.url.parse()?);
    let rooms = store::copy_to_postgres(&source, &target).await?;
    print(&format!("Copied {} to {target}.", count(rooms)))
}

pub fn count(rooms: i64) -> String {
    format!("{rooms} room{}", if rooms == 1 { "" } else { "s" })
}
