//! The messages that wait for one socket.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use axum::body::Bytes;
use tokio::sync::mpsc;

use crate::protocol::{Error, ErrorCode, LongJson};

/// A socket for which this much waits is let go; it reconnects to a fresh snapshot. The bytes are
/// more than the head of any snapshot with its `noted`.
const MOST_MESSAGES: usize = 64;
const MOST_BYTES: usize = 256 << 10;

pub enum Outgoing {
    /// JSON, of which all the sockets that get it share one copy.
    Text(Bytes),
    Snapshot(Box<LongJson>),
    Refusal(Box<Error>),
    /// The last word: this error, then the socket is closed.
    Farewell(ErrorCode),
}

impl Outgoing {
    fn bytes(&self) -> usize {
        match self {
            Self::Text(json) => json.len(),
            Self::Snapshot(json) => json.held_bytes(),
            Self::Refusal(_) | Self::Farewell(_) => 0,
        }
    }
}

/// The room's end.
pub struct Sender {
    queue: mpsc::Sender<Outgoing>,
    bytes: Arc<AtomicUsize>,
}

/// The socket's end.
pub struct Outbox {
    queue: mpsc::Receiver<Outgoing>,
    bytes: Arc<AtomicUsize>,
}

pub fn channel() -> (Sender, Outbox) {
    let ((sender, receiver), bytes) = (mpsc::channel(MOST_MESSAGES), Arc::default());
    (Sender { queue: sender, bytes: Arc::clone(&bytes) }, Outbox { queue: receiver, bytes })
}

impl Sender {
    /// Returns whether there was room. If not, the sender must be dropped: there would be a gap.
    #[must_use]
    pub fn push(&self, message: Outgoing) -> bool {
        self.bytes.fetch_add(message.bytes(), Relaxed) < MOST_BYTES
            && self.queue.try_send(message).is_ok()
    }
}

impl Outbox {
    /// Nothing, if the room has failed or has let the socket go.
    pub async fn next(&mut self) -> Option<Outgoing> {
        self.queue.recv().await.inspect(|message| self.release(message))
    }

    pub fn try_next(&mut self) -> Option<Outgoing> {
        self.queue.try_recv().ok().inspect(|message| self.release(message))
    }

    fn release(&self, message: &Outgoing) {
        self.bytes.fetch_sub(message.bytes(), Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_fills_by_messages_or_by_bytes_and_reading_makes_room() {
        for (size, fit) in [(100, 64), (20 << 10, 13), (1 << 20, 1)] {
            let (sender, mut outbox) = channel();
            let push = || sender.push(Outgoing::Text(vec![b' '; size].into()));
            assert!((0..100).all(|_| push() && outbox.try_next().is_some()));
            assert_eq!((0..100).take_while(|_| push()).count(), fit);
        }
    }
}
