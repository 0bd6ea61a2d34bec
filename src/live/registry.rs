//! The way to each room that is in memory.

use std::{collections::HashMap, panic::AssertUnwindSafe, sync::Arc};

use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio::sync::mpsc;

use super::inbox::{Inbox, Message};
use crate::room_id::RoomId;

#[derive(Clone, Default)]
pub struct Registry(Arc<Mutex<HashMap<RoomId, Inbox>>>);

impl Registry {
    /// The room's inbox. If it has none, `task` makes the task that reads a new one.
    pub fn find_or_start<F: Future<Output = ()> + Send + 'static>(
        &self,
        id: RoomId,
        task: impl FnOnce(Inbox, mpsc::Receiver<Message>) -> F,
    ) -> Inbox {
        let (inbox, messages) = {
            let mut rooms = self.0.lock();
            if let Some(inbox) = rooms.get(&id) {
                return inbox.clone();
            }
            let (inbox, messages) = Inbox::new();
            rooms.insert(id, inbox.clone());
            (inbox, messages)
        };
        let (task, rooms) = (task(inbox.clone(), messages), self.0.clone());
        // After a panic the room's memory is dropped, and its sockets come back to a fresh load.
        tokio::spawn(AssertUnwindSafe(task).catch_unwind().map(move |outcome| {
            if outcome.is_err() {
                tracing::error!(room = %id, "a room panicked");
            }
            rooms.lock().remove(&id);
        }));
        inbox
    }

    pub fn tell(&self, id: RoomId, message: Message) {
        let inbox = self.0.lock().get(&id).cloned();
        if let Some(inbox) = inbox {
            inbox.post(message);
        }
    }

    pub fn tell_all(&self, message: impl Fn() -> Message) {
        let inboxes: Vec<Inbox> = self.0.lock().values().cloned().collect();
        inboxes.iter().for_each(|inbox| inbox.post(message()));
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::oneshot;

    use super::*;
    use crate::store::Presence;

    /// Answers `Count` with its own number, and panics at anything else.
    async fn fragile(number: i32, mut messages: mpsc::Receiver<Message>) {
        while let Some(message) = messages.recv().await {
            let Message::Count(reply) = message else { panic!("as the test asked") };
            let _ = reply.send(Presence { spectators: number, ..Presence::default() });
        }
    }

    #[tokio::test]
    async fn a_panic_ends_only_its_own_room_which_then_starts_afresh() {
        let (registry, victim, bystander) =
            (Registry::default(), RoomId::random(), RoomId::random());
        let count = async |id, number| {
            let (reply, answer) = oneshot::channel();
            let inbox = registry.find_or_start(id, |_, messages| fragile(number, messages));
            inbox.send(Message::Count(reply)).await;
            drop(inbox);
            answer.await.ok().map(|presence| presence.spectators)
        };
        assert_eq!((count(victim, 1).await, count(bystander, 2).await), (Some(1), Some(2)));
        registry.tell(victim, Message::Retry);
        assert_eq!(count(victim, 3).await, None);
        assert_eq!((count(victim, 4).await, count(bystander, 5).await), (Some(4), Some(2)));
    }
}
