//! Every room of the server, in memory or not.

use std::{net::IpAddr, sync::Arc, time::Duration};

use tokio::sync::{mpsc, oneshot};

use super::{
    archive::Archive,
    audience::Settings,
    inbox::{Arrival, Message, Visit},
    live::{self, Services},
    registry::Registry,
    reviews::{ReviewState, Reviews},
    secret::TokenHash,
    set_choice::SetChoice,
    sets::UPLOAD_LIFE,
};
use crate::{
    game::CardSet,
    protocol::{Error, ErrorCode},
    room_id::RoomId,
    store::{Cutoffs, Location, Notice, Presence, Store},
    time::{DAY, Millis, now},
    workers::Workers,
};

/// How long a room waits for its second player.
pub(super) const INVITATION_LIFE: Millis = 30 * DAY;
const SWEEP_EVERY: Duration = Duration::from_secs(60 * 60);

pub struct Rooms {
    services: Arc<Services>,
    registry: Registry,
    reviews: Arc<Reviews>,
    pub sets: SetChoice,
}

impl Rooms {
    /// Opens the database. `set` is the host's own, for new games.
    pub async fn open(
        location: &Location,
        set: Option<Arc<CardSet>>,
        settings: Settings,
    ) -> anyhow::Result<Arc<Self>> {
        let (notify, mut notices) = mpsc::channel(256);
        let archive = Archive::new(Store::open(location, notify).await?);
        let sets = SetChoice::new(&archive, set).await.map_err(|error| {
            anyhow::anyhow!(
                "cannot write to the database {location}: {error}. {}",
                location.advice()
            )
        })?;
        let rooms = Arc::new(Self {
            services: Arc::new(Services { archive, workers: Workers::new(), settings }),
            registry: Registry::default(),
            reviews: Arc::default(),
            sets,
        });
        let listener = rooms.clone();
        tokio::spawn(async move {
            while let Some(notice) = notices.recv().await {
                listener.notify(notice);
            }
        });
        Ok(rooms)
    }

    /// The card set of a new game that names none.
    pub fn card_set(&self) -> &CardSet {
        &self.sets.default.set
    }

    pub fn archive(&self) -> &Archive {
        &self.services.archive
    }

    pub fn store(&self) -> &Arc<Store> {
        &self.archive().store
    }

    pub fn workers(&self) -> &Workers {
        &self.services.workers
    }

    /// How long a game is kept after its last move, if not for ever.
    pub(super) fn retention(&self) -> Option<Millis> {
        self.services.settings.retention_days.map(|days| Millis::from(days) * DAY)
    }

    /// Connects a socket to a room, waking the room if need be. Without a token it watches.
    pub async fn enter(
        &self,
        id: RoomId,
        token: Option<&str>,
        previews: bool,
        address: IpAddr,
    ) -> Result<Visit, Error> {
        let token = token.map(TokenHash::of);
        // A room that is just leaving memory drops the request, and the next try wakes a new one.
        for _ in 0..4 {
            let room = self.registry.find_or_start(id, |inbox, messages| {
                live::run(self.services.clone(), id, inbox, messages)
            });
            let (admitted, admission) = oneshot::channel();
            let arrival = Arrival { token: token.clone(), previews, address, admitted };
            room.send(Message::Enter(Box::new(arrival))).await;
            // An unread message lives as long as any sender, and with it the wait below.
            drop(room);
            if let Ok(admission) = admission.await {
                return admission;
            }
            tokio::task::yield_now().await;
        }
        Err(ErrorCode::Internal.into())
    }

    /// The review of a finished game, or how far it has come. Before one is begun, `allow` is
    /// asked with its number of turns.
    pub async fn review(
        &self,
        id: RoomId,
        address: IpAddr,
        allow: impl FnOnce(usize) -> Result<(), Error>,
    ) -> Result<ReviewState, Error> {
        self.reviews.get(&self.services, id, address, allow).await
    }

    /// Who is connected to a room, on any node.
    pub(super) async fn presence(&self, id: RoomId) -> Presence {
        let (reply, here) = oneshot::channel();
        self.registry.tell(id, Message::Count(reply));
        here.await.unwrap_or_default()
            + self.store().presence_elsewhere(id).await.unwrap_or_default()
    }

    /// Deletes expired rooms and uploads, now and every hour. Games expire only with a retention.
    pub async fn sweep_for_ever(self: Arc<Self>) {
        loop {
            let begun = self.retention().map(|retention| now() - retention);
            let mut deleted = 0;
            let swept =
                self.store().sweep(Cutoffs { waiting: now() - INVITATION_LIFE, begun }, |id| {
                    deleted += 1;
                    self.notify(Notice::Changed(id));
                });
            match swept.await {
                Err(error) => tracing::warn!(%error, deleted, "cannot delete expired rooms"),
                Ok(()) if deleted > 0 => tracing::info!(deleted, "deleted expired rooms"),
                Ok(()) => {}
            }
            match self.store().sweep_uploads(now() - UPLOAD_LIFE).await {
                Err(error) => tracing::warn!(%error, "cannot delete expired card sets"),
                Ok(0) => {}
                Ok(deleted) => tracing::info!(deleted, "deleted expired card sets"),
            }
            tokio::time::sleep(SWEEP_EVERY).await;
        }
    }

    fn notify(&self, notice: Notice) {
        match notice {
            Notice::Appended(id, _) | Notice::Changed(id) | Notice::Presence(id) => {
                self.registry.tell(id, Message::Notice(notice));
            }
            Notice::Missed => self.registry.tell_all(|| Message::Notice(notice)),
        }
        // The node that queued an alert may not live to send it.
        if let Notice::Appended(..) | Notice::Missed = notice {
            self.store().alert_queued.notify_one();
        }
    }
}
