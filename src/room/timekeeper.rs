//! Looking at each running clock from when it gets low until it runs out.
//!
//! A check that is long overdue shows that no node was serving, whether they were stopped, killed or
//! cut off from the database. So an outage is known without a heartbeat.

use std::sync::Arc;

use futures_util::{StreamExt, stream};

use super::{alerts, decide::Command, room_store::RoomStore};
use crate::{
    protocol::{Error, ErrorCode},
    room_id::RoomId,
    store::{self, Store, Update},
    time::{Millis, now},
};

const PAGE: u32 = 100;
const AT_ONCE: usize = 4;

/// Every node does so, and the first to record a check queues its alert.
pub async fn check_clocks_for_ever(store: Arc<Store>, rooms: Arc<RoomStore>) {
    loop {
        store.clock_alarm.wait(check_due(&store, &rooms).await).await;
    }
}

/// Returns when the next is due.
async fn check_due(store: &Store, rooms: &RoomStore) -> Result<Option<Millis>, store::Error> {
    let mut checks = store.next_clock_checks(PAGE).await?;
    let next = checks.first().map(|&(_, due_at)| due_at);
    checks.retain(|&(_, due_at)| due_at <= now());
    let checks = stream::iter(checks).map(|(room, due_at)| async move {
        let update = match check(rooms, room, due_at).await {
            Ok(update) => update,
            Err(error) if error.code == ErrorCode::StorageUnavailable => {
                return Err(store::Error::Unreachable(error.to_string()));
            }
            // Nobody can play in a room that does not load.
            Err(_) => Update::ClockChecked { room, due_at, next_at: None, alert: None },
        };
        store.update(vec![update]).await
    });
    let outcomes: Vec<_> = checks.buffer_unordered(AT_ONCE).collect().await;
    outcomes.into_iter().collect::<Result<(), _>>().map(|()| next)
}

async fn check(rooms: &RoomStore, id: RoomId, due_at: Millis) -> Result<Update, Error> {
    let mut room = rooms.load_with_holders(id).await?;
    rooms.execute(&mut room, &Command::CheckClock { due_at }, &mut |_, _, _| {}).await?;
    let now = now();
    let (next_at, alert) = (room.next_clock_check(now), alerts::for_clock(&room, due_at, now));
    Ok(Update::ClockChecked { room: id, due_at, next_at, alert })
}
