//! What every route is given.

use std::sync::Arc;

use axum::extract::State;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{limits::Limits, passphrase::Gate, site::Site};
use crate::{push, room::Rooms, workers::Workers};

pub struct App {
    pub rooms: Arc<Rooms>,
    /// None if the host has turned alerts off.
    pub push: Option<Arc<push::Sender>>,
    pub site: Site,
    pub limits: Limits,
    pub gate: Gate,
    /// For large answers alone, so that no page waits while the computer thinks.
    pub answerers: Workers,
    pub stopping: CancellationToken,
    /// Connections and sockets, to wait for when stopping.
    pub tasks: TaskTracker,
}

pub type Shared = State<Arc<App>>;
