//! How the rest of the server talks to a live room.

use std::{net::IpAddr, time::Duration};

use tokio::sync::{
    mpsc::{self, error::TrySendError},
    oneshot,
};

use super::{
    audience::{GuestId, Wants},
    outbox::Outbox,
};
use crate::{
    game::Action,
    protocol::{ClientMessage, Error, Hint},
    room::TokenHash,
    store::{Notice, Presence},
};

/// Well below an outbox's size, so that the answers to a full inbox cannot overflow one.
const CAPACITY: usize = 16;

pub enum Message {
    Enter(Box<Arrival>),
    Say(GuestId, ClientMessage),
    Leave(GuestId),
    /// The computer's plan for the state `seq`: its own moves, or a hint.
    PlanReady {
        seq: u64,
        plan: Vec<Action>,
        hint: Option<Box<Hint>>,
    },
    Notice(Notice),
    /// The pause after a failure of the database is over.
    Retry,
    /// The pause after a crowd's coming and going is over.
    ReportPresence,
    /// Asks who is connected on this node.
    Count(oneshot::Sender<Presence>),
}

pub struct Arrival {
    pub token: Option<TokenHash>,
    pub wants: Wants,
    pub address: IpAddr,
    pub admitted: oneshot::Sender<Result<Visit, Error>>,
}

/// Messages for a room that has left memory are dropped.
#[derive(Clone)]
pub struct Inbox(mpsc::Sender<Message>);

impl Inbox {
    pub fn new() -> (Self, mpsc::Receiver<Message>) {
        let (sender, receiver) = mpsc::channel(CAPACITY);
        (Self(sender), receiver)
    }

    /// Waits while the room is busy, which is what slows a flooding socket down.
    pub async fn send(&self, message: Message) {
        let _ = self.0.send(message).await;
    }

    /// Sends without waiting, for callers that one busy room must not hold up.
    pub fn post(&self, message: Message) {
        if let Err(TrySendError::Full(message)) = self.0.try_send(message) {
            self.post_when(async { message });
        }
    }

    pub fn post_after(&self, pause: Duration, message: Message) {
        self.post_when(async move {
            tokio::time::sleep(pause).await;
            message
        });
    }

    /// Sends the outcome of some work. If the room leaves memory first, the work is dropped.
    pub fn post_when(&self, work: impl Future<Output = Message> + Send + 'static) {
        let inbox = self.clone();
        tokio::spawn(async move {
            tokio::select! {
                biased;
                () = inbox.0.closed() => {}
                message = work => inbox.send(message).await,
            }
        });
    }
}

/// A socket's stay in a room. Dropping it leaves.
pub struct Visit {
    pub(super) room: Inbox,
    pub(super) guest: GuestId,
    pub outbox: Outbox,
}

impl Visit {
    /// Hands the room a message. The answer comes through the outbox.
    pub async fn say(&self, message: ClientMessage) {
        self.room.send(Message::Say(self.guest, message)).await;
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.room.post(Message::Leave(self.guest));
    }
}
