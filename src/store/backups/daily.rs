//! The daily copy, and letting old copies go.

use std::{fs, time::Duration};

use tokio::{runtime::Handle, task::spawn_blocking, time::sleep};
use tokio_util::sync::CancellationToken;

use super::{
    Backups,
    name::{Backup, Kind},
    unwritable,
};
use crate::{
    metrics::METRICS,
    store::{partial::clear_abandoned, sqlite_reader::Reader},
    time::{DAY, MINUTE, Millis, SECOND, now},
};

/// After a failure, and while a new database has nothing to copy.
pub(super) const RETRY_AFTER: Millis = 60 * MINUTE;
/// The copy before an upgrade is kept this long, whatever it holds.
const TIME_TO_GO_BACK: Millis = 7 * DAY;
/// A timer stands still while the machine is suspended, so the time of day is read this often.
const LONGEST_SLEEP: Duration = Duration::from_secs(60);

impl Backups {
    pub async fn keep_until(self, stop: CancellationToken) {
        while !stop.is_cancelled() {
            let (backups, token, started) = (self.clone(), stop.clone(), now());
            // Syncing or deleting a large file blocks a thread, which must not be one that carries moves.
            let work = move || Handle::current().block_on(backups.update(started, &token));
            let next = match spawn_blocking(work).await.unwrap_or_else(|bug| Err(bug.into())) {
                Ok(next) => next,
                Err(_) if stop.is_cancelled() => return,
                Err(error) => {
                    METRICS.backup_failures.inc();
                    tracing::warn!(
                        %error,
                        folder = %self.folder.display(),
                        "cannot back up the database, and will try again in an hour: make room, \
                         keep fewer with --backups, or choose another --backup-dir"
                    );
                    now() + RETRY_AFTER
                }
            };
            // A clock that is set back ends the wait too.
            while (started..next).contains(&now()) && !stop.is_cancelled() {
                stop.run_until_cancelled(sleep(LONGEST_SLEEP)).await;
            }
        }
    }

    /// Does whatever is due, and returns when to do so again.
    pub(super) async fn update(
        &self,
        now: Millis,
        stop: &CancellationToken,
    ) -> anyhow::Result<Millis> {
        clear_abandoned(&self.folder);
        Reader::with(&self.database, stop, async |reader| {
            let tag = self.tag(reader).await?;
            self.delete_old(&tag, now).await;
            let last = self.list(&tag, now).into_iter().next();
            if let Some(last) = &last {
                let made_at = last.made_at / SECOND;
                METRICS.backup_made_at.set(made_at);
                METRICS.backup_current_at.set(made_at.max(METRICS.backup_current_at.get()));
                tracing::info!(file = %last.path.display(), "the last backup");
            }
            match last {
                _ if self.daily == 0 => return Ok(now + DAY),
                Some(last) if now < last.made_at + DAY => return Ok(last.made_at + DAY),
                Some(last) if reader.is_same_as(&last.path).await => {
                    tracing::info!("nothing has changed since the last backup");
                }
                None if reader.is_empty().await? => {
                    // So that a folder which will not do is reported at the first start.
                    self.create_folder().map_err(unwritable)?;
                    METRICS.backup_current_at.set(now / SECOND);
                    return Ok(now + RETRY_AFTER);
                }
                _ => {
                    self.write(reader, &self.name(&tag, now, Kind::Daily)).await?;
                    METRICS.backup_made_at.set(now / SECOND);
                    self.delete_old(&tag, now).await;
                }
            }
            METRICS.backup_current_at.set(now / SECOND);
            Ok(now + DAY)
        })
        .await
    }

    async fn delete_old(&self, tag: &str, now: Millis) {
        let backups = self.list(tag, now);
        for (index, backup) in backups.iter().enumerate() {
            if self.is_due_to_go(backup, &backups[..index], now).await {
                let file = backup.path.display();
                match fs::remove_file(&backup.path) {
                    Ok(()) => tracing::info!(%file, "deleted an old backup"),
                    Err(error) => tracing::warn!(%error, %file, "cannot delete an old backup"),
                }
            }
        }
    }

    async fn is_due_to_go(&self, backup: &Backup, newer: &[Backup], now: Millis) -> bool {
        let newer_of_its_kind = newer.iter().filter(|it| it.kind == backup.kind).count();
        match backup.kind {
            // Turning daily copies off destroys none.
            Kind::Daily if self.daily == 0 => false,
            Kind::Daily if newer_of_its_kind >= self.daily.into() => true,
            Kind::BeforeUpgrade if now - backup.made_at < TIME_TO_GO_BACK => false,
            Kind::BeforeUpgrade if newer_of_its_kind > 0 => true,
            _ => self.holds_a_long_deleted_room(backup, newer, now).await,
        }
    }

    /// On a quiet server seven copies can span months. Counting alone would then keep a deleted game
    /// for as long, so a copy that holds one goes when it would have gone on a busy server.
    ///
    /// A later copy tells what has been deleted. The database cannot: it may just have been restored
    /// from too old a copy, and its host then needs the others.
    async fn holds_a_long_deleted_room(
        &self,
        backup: &Backup,
        newer: &[Backup],
        now: Millis,
    ) -> bool {
        let span = (Millis::from(self.daily) - 1) * DAY;
        let Some(later) = newer.iter().find(|it| now - it.made_at >= span) else { return false };
        let ask = async |later: &mut Reader| Ok(later.lacks_a_room_of(&backup.path).await?);
        Reader::with(&later.path, &CancellationToken::new(), ask).await.unwrap_or(false)
    }
}
