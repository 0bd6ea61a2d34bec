//! Whether the database could load a room and save a move.

use std::time::Duration;

use tokio::time::Instant;

use super::{
    Store,
    cluster::Cluster,
    row::Row,
    write::{Update, Write},
};
use crate::{room_id::RoomId, time::now};

/// How long a commit or a probe vouches for the database's health.
const FRESH: Duration = Duration::from_secs(1);
/// More than any move writes, so that a disk with room for a probe has room for a move.
const PROBE_BYTES: usize = 16 << 10;

impl Store {
    pub async fn is_healthy(&self) -> bool {
        let mut last = self.last_probe.lock().await;
        if let Some((_, succeeded)) = last.filter(|(at, _)| at.elapsed() < FRESH) {
            return succeeded && self.writer.outcome_within(FRESH) != Some(false);
        }
        let succeeded = self.takes_writes().await && self.read(RoomId::random(), 0).await.is_ok();
        *last = Some((Instant::now(), succeeded));
        succeeded
    }

    /// Whether the node has hung up on PostgreSQL, which took its last write.
    pub fn is_asleep_and_well(&self) -> bool {
        self.cluster.as_ref().is_some_and(Cluster::is_asleep)
            && self.writer.outcome_within(Duration::MAX) != Some(false)
    }

    /// Unless a move was just tried, it writes a room to see. The same commit deletes the room, so
    /// no failure can leave it behind.
    async fn takes_writes(&self) -> bool {
        if let Some(succeeded) = self.writer.outcome_within(FRESH) {
            return succeeded;
        }
        let room = RoomId::random();
        let body = " ".repeat(PROBE_BYTES);
        let probe = Row { room, number: 0, at: now(), is_move: false, body };
        let updates = vec![Update::DeleteRoom { room }];
        let write = Write { new_room: vec![probe], append: None, updates };
        // Straight to the writer, since a probe is no reason to stay awake.
        self.writer.write(write.into()).await.is_ok()
    }
}
