//! Where the computer thinks: off the async threads, and never on every core.

use std::sync::Arc;

use tokio::sync::Semaphore;

use super::{live::Command, registry::Inbox};
use crate::{
    bot::{self, Level},
    game::Knowledge,
};

pub struct Thinkers(Arc<Semaphore>);

impl Thinkers {
    pub fn new() -> Self {
        Self(Arc::new(Semaphore::new((crate::cores() - 1).max(1))))
    }

    /// Queues the question, first come first served. The room hears the answer as a command; if it
    /// leaves memory first, so does the question.
    pub fn ask(&self, level: Level, knowledge: Knowledge, seq: u64, room: Inbox) {
        let thinkers = self.0.clone();
        tokio::spawn(async move {
            let permit = tokio::select! {
                biased;
                () = room.closed() => return,
                permit = thinkers.acquire() => permit,
            };
            let think = move || bot::plan(level, &knowledge, &mut rand::rng());
            let plan = tokio::task::spawn_blocking(think).await.unwrap_or_default();
            drop(permit);
            room.send(Command::Thought { seq, plan }).await;
        });
    }
}
