//! A database from another version: migrating an older one behind a backup, and turning a newer one
//! away.

use std::path::{PathBuf, absolute};

use anyhow::{anyhow, bail};

use super::{
    backups::{Backups, restore_command},
    database::{Database, Location},
    migrations::LATEST,
};
use crate::VERSION;

/// Opens a database for a server, and tells the host whatever that did to it.
pub(super) async fn open(
    location: &Location,
    backups: Option<&Backups>,
) -> anyhow::Result<Database> {
    let database = Database::open_to_write(location).await?;
    let outcome = upgrade(&database, location, backups).await;
    if outcome.is_err() {
        database.close().await;
    }
    outcome.map(|()| database)
}

async fn upgrade(
    database: &Database,
    location: &Location,
    backups: Option<&Backups>,
) -> anyhow::Result<()> {
    let schema = database.schema().await.map_err(|error| location.cannot_open(error))?;
    let backup = match (schema, backups) {
        (Some(schema), _) if schema > LATEST => return Err(refuse_newer(location, backups).await),
        (Some(..LATEST), Some(backups)) => back_up(location, backups).await?,
        _ => None,
    };
    database.migrate(location, LATEST).await?;
    match (schema, backup) {
        (None, _) => announce_new(location, backups),
        (Some(from), Some(backup)) => tracing::info!(
            from,
            to = LATEST,
            "migrated the database. To go back, stop the server, run {} with this version, and then \
             start the older one.",
            restore_command(&backup, location)
        ),
        (Some(from @ ..LATEST), None) => tracing::info!(
            from,
            to = LATEST,
            "migrated the database. An older version now needs a backup from before."
        ),
        _ => {}
    }
    Ok(())
}

async fn back_up(location: &Location, backups: &Backups) -> anyhow::Result<Option<PathBuf>> {
    let folder = backups.folder.display();
    // A large database takes a while, in which nobody is served.
    tracing::info!(%folder, "backing up the database before migrating it");
    match backups.make_before_upgrade().await {
        Ok(backup) => Ok(Some(backup)),
        Err(error) if backups.is_required => bail!(
            "version {VERSION} must migrate the database {location}, and cannot first back it up \
             in {folder}: {error}. The database is unchanged. Mend that, choose another folder with \
             --backup-dir, or go on with no way back: --upgrade-without-backup, or \
             YOKOHAMA_UPGRADE_WITHOUT_BACKUP=1."
        ),
        Err(error) => {
            tracing::warn!(%error, %folder, "cannot back up the database, and migrating all the same");
            Ok(None)
        }
    }
}

/// A host who has upgraded into another folder or volume would otherwise hear of it from players.
fn announce_new(location: &Location, backups: Option<&Backups>) {
    let database = match location {
        Location::Sqlite(path) => Location::Sqlite(absolute(path).unwrap_or(path.clone())),
        Location::Postgres(_) => location.clone(),
    };
    tracing::info!(
        %database,
        "made a new, empty database. If you expected your games, stop the server: they are in \
         another folder, volume or --database."
    );
    if let Some(backup) = backups.and_then(Backups::newest_of_its_name) {
        tracing::warn!(
            "there are backups of an earlier database of this name. To have its games back, stop \
             the server and run {}.",
            restore_command(&backup, location)
        );
    }
}

async fn refuse_newer(location: &Location, backups: Option<&Backups>) -> anyhow::Error {
    let backup = match backups {
        Some(backups) => backups.newest_up_to(LATEST).await,
        None => None,
    };
    let way = match (backup, location) {
        (Some(backup), _) => format!("run {}", restore_command(&backup, location)),
        (None, Location::Sqlite(_)) => "`restore` a backup from before it".into(),
        (None, Location::Postgres(_)) => "load a backup from before it into a new database".into(),
    };
    let refusal = location.written_by_newer();
    anyhow!("{refusal}. To go back to {VERSION}, losing all play since the upgrade, {way}.")
}

/// Says what a server of this version would do to the database, and changes nothing.
pub async fn check_upgrade(
    location: &Location,
    backups: Option<&Backups>,
) -> anyhow::Result<String> {
    let mut schema = None;
    if !matches!(location, Location::Sqlite(path) if !path.exists()) {
        let database = Database::open_existing(location).await?;
        let found = database.schema().await;
        database.close().await;
        schema = found.map_err(|error| location.cannot_open(error))?;
    }
    Ok(match schema {
        None => {
            format!("There is no database at {location}: version {VERSION} will make an empty one.")
        }
        Some(LATEST) => format!(
            "Version {VERSION} will not migrate the database {location}: it has schema {LATEST} already."
        ),
        Some(from @ ..LATEST) => format!(
            "Version {VERSION} will migrate the database {location} from schema {from} to {LATEST}, \
             after which an older version will not start on it.\n{}",
            match backups {
                Some(backups) => format!("It backs it up first, in {}.", backups.folder.display()),
                None => "It makes no backup: run `yokohama-duel backup FILE` first.".into(),
            }
        ),
        Some(_) => return Err(refuse_newer(location, backups).await),
    })
}
