//! Web Push: browsers' subscriptions, and sending them the alerts that rooms have queued.

mod queue;
mod sender;
mod services;
mod subscription;
mod vapid;

use std::sync::Arc;

use self::services::Services;
pub use self::{
    sender::Sender,
    services::parse_origin,
    subscription::{subscribe, unsubscribe},
};
use crate::{store::Store, workers::Workers};

/// Starts working through the queue. `origins` are services to allow beside the browser makers' own.
pub async fn start(
    store: &Arc<Store>,
    workers: &Workers,
    origins: Vec<url::Origin>,
) -> anyhow::Result<Arc<Sender>> {
    let sender = Arc::new(Sender::open(store, Services(origins)).await?);
    tokio::spawn(queue::send_for_ever(sender.clone(), store.clone(), workers.clone()));
    Ok(sender)
}
