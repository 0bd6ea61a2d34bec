//! The way to each room that is in memory.

use std::collections::HashMap;

use parking_lot::Mutex;
use tokio::sync::mpsc::{self, error::TrySendError};

use super::{
    audience::{GuestId, Outgoing},
    live::Command,
};
use crate::{protocol::ClientMessage, store::RoomId};

/// Well below an outbox's size, so that the answers to a full inbox cannot overflow one.
const INBOX: usize = 16;

#[derive(Default)]
pub struct Registry(Mutex<HashMap<RoomId, Inbox>>);

/// Commands for a room that has left memory are dropped.
#[derive(Clone)]
pub struct Inbox(mpsc::Sender<Command>);

/// A socket's stay in a room. Dropping it leaves.
pub struct Visit {
    pub(super) room: Inbox,
    pub(super) guest: GuestId,
    /// It ends if the room fails or the socket falls too far behind.
    pub outbox: mpsc::Receiver<Outgoing>,
}

impl Registry {
    pub fn find_or_wake(
        &self,
        id: RoomId,
        wake: impl FnOnce(Inbox, mpsc::Receiver<Command>),
    ) -> Inbox {
        let (inbox, commands) = {
            let mut rooms = self.0.lock();
            if let Some(inbox) = rooms.get(&id) {
                return inbox.clone();
            }
            let (sender, commands) = mpsc::channel(INBOX);
            rooms.insert(id, Inbox(sender.clone()));
            (Inbox(sender), commands)
        };
        wake(inbox.clone(), commands);
        inbox
    }

    pub fn remove(&self, id: RoomId) {
        self.0.lock().remove(&id);
    }

    pub fn tell(&self, id: RoomId, command: Command) {
        let inbox = self.0.lock().get(&id).cloned();
        if let Some(inbox) = inbox {
            inbox.post(command);
        }
    }

    pub fn tell_all(&self, command: impl Fn() -> Command) {
        let inboxes: Vec<Inbox> = self.0.lock().values().cloned().collect();
        inboxes.iter().for_each(|inbox| inbox.post(command()));
    }
}

impl Inbox {
    /// Waits while the room is busy, which is what slows a flooding socket down.
    pub async fn send(&self, command: Command) {
        let _ = self.0.send(command).await;
    }

    pub async fn closed(&self) {
        self.0.closed().await;
    }

    /// Sends without waiting, for callers that one busy room must not hold up.
    fn post(&self, command: Command) {
        if let Err(TrySendError::Full(command)) = self.0.try_send(command) {
            let inbox = self.clone();
            tokio::spawn(async move { inbox.send(command).await });
        }
    }
}

impl Visit {
    /// Hands the room a message. The answer comes through the outbox.
    pub async fn say(&self, message: ClientMessage) {
        self.room.send(Command::Say(self.guest, message)).await;
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.room.post(Command::Leave(self.guest));
    }
}
