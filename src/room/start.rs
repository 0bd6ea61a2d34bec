//! What a new room's game starts from: a fresh deal, a finished game's deal again, or a turn of a
//! finished game.

use std::sync::Arc;

use rand::Rng;

use super::state::Room;
use crate::{
    game::{CardSet, Deal, NamedAction, Seat},
    protocol::{Error, ErrorCode},
    room_id::RoomId,
    sets::KnownSet,
};

pub struct Start {
    pub set: Arc<CardSet>,
    pub set_id: String,
    pub deal: Deal,
    /// The actions that have been played already.
    pub played: Vec<NamedAction>,
    /// How many games have had this deal before.
    pub repeats: u32,
    /// The first game that it was taken up from.
    pub origin: Option<RoomId>,
}

impl Start {
    pub fn shuffled(
        KnownSet { id: set_id, set }: KnownSet,
        first: Seat,
        rng: &mut impl Rng,
    ) -> Self {
        let deal = Deal::shuffled(&set, first, rng);
        Self { set, set_id, deal, played: Vec::new(), repeats: 0, origin: None }
    }

    /// The same cards in the same order, and the same player begins.
    pub fn repeated(room: &Room) -> Self {
        Self {
            set: room.card_set().clone(),
            set_id: room.set_id.clone(),
            deal: room.history.deal().clone(),
            played: Vec::new(),
            repeats: room.repeats + 1,
            origin: room.origin,
        }
    }

    /// A finished game after so many actions, with all that `seat` had not seen by then reshuffled.
    pub fn resumed(
        room: &Room,
        actions: usize,
        seat: Seat,
        rng: &mut impl Rng,
    ) -> Result<Self, Error> {
        let history = room.finished()?;
        if history.game_after(actions).and_then(|game| game.active()).is_none() {
            let cause = format!("nobody is to move after {actions} `actions` of that game");
            return Err(ErrorCode::BadRequest.because(cause));
        }
        Ok(Self {
            deal: history.redeal(actions, seat, rng),
            played: history.actions().take(actions).collect(),
            repeats: 0,
            origin: room.origin.or(Some(room.id)),
            ..Self::repeated(room)
        })
    }
}
