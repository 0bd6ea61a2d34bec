//! Web Push: browsers' subscriptions, and sending them the alerts that rooms have queued.

mod lanes;
mod proxy;
mod queue;
mod refusal;
mod sender;
mod services;
mod subscription;
mod vapid;

use std::sync::Arc;

use tokio_util::{sync::CancellationToken, task::TaskTracker};

use self::{queue::Queue, services::Services};
pub use self::{
    sender::Sender,
    services::parse_origin,
    subscription::{subscribe, subscription_id, unsubscribe},
};
use crate::{room::RoomStore, store::Store, workers::Workers};

/// Starts working through the queue. `origins` are services to allow beside the browser makers' own.
/// Once it is `stopping`, its `tasks` end within a second.
pub async fn start(
    store: &Arc<Store>,
    rooms: &Arc<RoomStore>,
    workers: &Workers,
    origins: Vec<url::Origin>,
    stopping: &CancellationToken,
    tasks: &TaskTracker,
) -> anyhow::Result<Arc<Sender>> {
    let sender = Sender::open(store, Services(origins), workers.clone(), stopping.clone()).await?;
    let (store, rooms, sender) = (store.clone(), rooms.clone(), Arc::new(sender));
    let queue = Queue { store, rooms, sender: sender.clone(), tasks: tasks.clone() };
    tasks.spawn(Arc::new(queue).run_until_stopped());
    Ok(sender)
}
