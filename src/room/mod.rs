//! Rooms. A room is the fold of its log, and it is in memory only while someone is connected to it.

mod archive;
mod audience;
mod chat;
mod computer;
mod entry;
mod live;
mod lobby;
mod registry;
mod state;
mod text;
mod token;

use std::{sync::Arc, time::Duration};

use tokio::sync::{mpsc, oneshot};

use self::{
    archive::Archive,
    computer::Thinkers,
    live::{Arrival, Command},
    registry::Registry,
};
pub use self::{audience::Outgoing, registry::Visit};
use crate::{
    game::CardSet,
    protocol::{Error, ErrorCode},
    store::{self, Cutoffs, Location, Notice, Store},
};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// How long a room waits for its second player.
const INVITATION_DAYS: u32 = 30;
const SWEEP_EVERY: Duration = Duration::from_secs(60 * 60);

/// Every room of the server, in memory or not.
pub struct Rooms {
    archive: Archive,
    registry: Registry,
    thinkers: Thinkers,
    /// Of the client's files, which snapshots pass on.
    version: &'static str,
}

impl Rooms {
    /// Opens the database. New games will be played with `set`.
    pub async fn open(
        location: &Location,
        set: Arc<CardSet>,
        version: &'static str,
    ) -> anyhow::Result<Arc<Self>> {
        let (notify, mut notices) = mpsc::channel(256);
        let store = Store::open(location, notify).await?;
        let archive = Archive::new(store, set).await.map_err(|error| {
            anyhow::anyhow!(
                "cannot write to the database {location}: {error}. \
                 Check its permissions and its disk's free space."
            )
        })?;
        let rooms = Arc::new(Self {
            archive,
            registry: Registry::default(),
            thinkers: Thinkers::new(),
            version,
        });
        let listener = rooms.clone();
        tokio::spawn(async move {
            while let Some(notice) = notices.recv().await {
                listener.notify(notice);
            }
        });
        Ok(rooms)
    }

    /// The card set of new games.
    pub fn card_set(&self) -> &CardSet {
        self.archive.current_set()
    }

    pub fn store(&self) -> &Store {
        &self.archive.store
    }

    /// Connects a socket to a room, waking the room if need be. Without a token it watches.
    pub async fn enter(
        self: &Arc<Self>,
        id: store::RoomId,
        token: Option<&str>,
        previews: bool,
    ) -> Result<Visit, Error> {
        let key = token.map(token::hash);
        // A room that is just leaving memory drops the request, and the next try wakes a new one.
        for _ in 0..4 {
            let room = self.registry.find_or_wake(id, |inbox, commands| {
                tokio::spawn(live::run(self.clone(), id, inbox, commands));
            });
            let (admitted, admission) = oneshot::channel();
            let arrival = Arrival { key: key.clone(), previews, admitted };
            room.send(Command::Enter(Box::new(arrival))).await;
            // An unread command lives as long as any sender, and with it the wait below.
            drop(room);
            if let Ok(admission) = admission.await {
                return admission;
            }
        }
        Err(ErrorCode::Internal.into())
    }

    /// Deletes expired rooms, now and every hour. Games expire only with a retention.
    pub async fn sweep_for_ever(self: Arc<Self>, retention_days: Option<u32>) {
        loop {
            let days_ago = |days| store::now() - i64::from(days) * DAY.as_millis() as i64;
            let cutoffs =
                Cutoffs { waiting: days_ago(INVITATION_DAYS), begun: retention_days.map(days_ago) };
            let mut deleted = 0;
            let swept = self.store().sweep(cutoffs, |id| {
                deleted += 1;
                self.registry.tell(id, Command::Expire);
            });
            match swept.await {
                Err(error) => tracing::warn!(%error, deleted, "cannot delete expired rooms"),
                Ok(()) if deleted > 0 => tracing::info!(deleted, "deleted expired rooms"),
                Ok(()) => {}
            }
            tokio::time::sleep(SWEEP_EVERY).await;
        }
    }

    fn notify(&self, notice: Notice) {
        match notice {
            Notice::Appended(id, _) | Notice::Presence(id) => {
                self.registry.tell(id, Command::Notice(notice));
            }
            Notice::Missed => self.registry.tell_all(|| Command::Notice(notice)),
        }
    }
}
