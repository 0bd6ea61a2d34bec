//! Live rooms. A room has a [`task`], and a place in memory, only while a socket is connected to it.

mod audience;
mod inbox;
mod outbox;
mod pace;
mod registry;
mod task;

use std::{net::IpAddr, sync::Arc};

use tokio::sync::oneshot;

pub use self::{
    audience::{Settings, Wants},
    inbox::Visit,
    outbox::Outgoing,
    task::Services,
};
use self::{
    inbox::{Arrival, Message},
    registry::Registry,
};
use crate::{
    protocol::{Error, ErrorCode},
    room::TokenHash,
    room_id::RoomId,
    store::{Notice, Presence},
};

pub struct LiveRooms {
    services: Arc<Services>,
    registry: Registry,
}

impl LiveRooms {
    pub fn new(services: Services) -> Self {
        Self { services: Arc::new(services), registry: Registry::default() }
    }

    /// Connects a socket to a room, waking the room if need be. Without a token it watches.
    pub async fn enter(
        &self,
        id: RoomId,
        token: Option<&str>,
        wants: Wants,
        address: IpAddr,
    ) -> Result<Visit, Error> {
        let token = token.map(TokenHash::of);
        // A room that is just leaving memory drops the request, and the next try wakes a new one.
        for _ in 0..4 {
            let room = self.registry.find_or_start(id, |inbox, messages| {
                task::run(self.services.clone(), id, inbox, messages)
            });
            let (admitted, admission) = oneshot::channel();
            let arrival = Arrival { token: token.clone(), wants, address, admitted };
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

    /// Who is connected to a room, on any node.
    pub async fn presence(&self, id: RoomId) -> Presence {
        let (reply, here) = oneshot::channel();
        self.registry.tell(id, Message::Count(reply));
        here.await.unwrap_or_default()
            + self.services.store.presence_elsewhere(id).await.unwrap_or_default()
    }

    /// Passes word from the store on to the rooms that it concerns.
    pub fn notify(&self, notice: Notice) {
        match notice {
            Notice::Appended(id, _) | Notice::Changed(id) | Notice::Presence(id) => {
                self.registry.tell(id, Message::Notice(notice));
            }
            Notice::Missed => self.registry.tell_all(|| Message::Notice(notice)),
        }
    }
}
