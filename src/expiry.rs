//! How long things are kept, and the hourly sweep that deletes the rest.

use std::{sync::Arc, time::Duration};

use crate::{
    protocol::ErrorCode,
    room::RoomStore,
    room_id::RoomId,
    store::{Cutoffs, Store},
    time::{DAY, Millis, now},
};

/// How long a room waits for its second player.
pub const INVITATION_LIFE: Millis = 30 * DAY;
/// How long an upload that no room has is kept after its last use.
const UPLOAD_LIFE: Millis = 90 * DAY;
const SWEEP_EVERY: Duration = Duration::from_secs(60 * 60);

/// `retention` is how long a game is kept after its last move and the end of its clock, if not for ever.
pub async fn sweep_for_ever(store: Arc<Store>, rooms: Arc<RoomStore>, retention: Option<Millis>) {
    loop {
        let begun = retention.map(|retention| now() - retention);
        let (cutoffs, mut deleted) = (Cutoffs { waiting: now() - INVITATION_LIFE, begun }, 0);
        let is_spared = |room| has_time_left(&rooms, room, begun);
        match store.sweep_rooms(cutoffs, is_spared, &mut deleted).await {
            Err(error) => tracing::warn!(%error, deleted, "cannot delete expired rooms"),
            Ok(()) if deleted > 0 => tracing::info!(deleted, "deleted expired rooms"),
            Ok(()) => {}
        }
        match store.sweep_uploads(now() - UPLOAD_LIFE).await {
            Err(error) => tracing::warn!(%error, "cannot delete expired card sets"),
            Ok(0) => {}
            Ok(deleted) => tracing::info!(deleted, "deleted expired card sets"),
        }
        tokio::time::sleep(SWEEP_EVERY).await;
    }
}

/// Whether a game's clock had not run out by the cutoff, which only its log can tell.
async fn has_time_left(rooms: &RoomStore, id: RoomId, cutoff: Option<Millis>) -> bool {
    let Some(cutoff) = cutoff else { return false };
    match rooms.load(id).await {
        Ok(room) => room.runs_out_at().is_some_and(|at| at >= cutoff),
        Err(error) => {
            matches!(error.code, ErrorCode::StorageUnavailable | ErrorCode::ServerOutdated)
        }
    }
}
