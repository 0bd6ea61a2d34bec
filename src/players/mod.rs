//! Players, who have a [`key`] and no account: taking a seat in the [`lobby`], holding [`seats`], and
//! the list of their [`games`].

mod games;
mod key;
mod lobby;
mod seats;

use std::sync::Arc;

pub use self::{key::Key, seats::new_token};
use crate::{room::RoomStore, sets::Sets, store::Store, time::Millis};

pub struct Players {
    pub store: Arc<Store>,
    pub rooms: Arc<RoomStore>,
    pub sets: Arc<Sets>,
    /// How long a game is kept after its last move, if not for ever.
    pub retention: Option<Millis>,
}
