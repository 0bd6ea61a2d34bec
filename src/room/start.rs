//! What a new room's game starts from: a fresh deal, a finished game's deal again, or a turn of a
//! finished game.

use std::sync::Arc;

use rand::Rng;

use super::state::Room;
use crate::{
    analysis::Attempt,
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
    /// With a `turn`, the one that began there keeps its cards, and begins with those actions.
    pub fn resumed(
        room: &Room,
        actions: usize,
        turn: Option<Vec<NamedAction>>,
        seat: Seat,
        rng: &mut impl Rng,
    ) -> Result<Self, Error> {
        let history = room.finished()?;
        let (game, deal) = match &turn {
            None => (history.game_after(actions), history.redeal(actions, seat, rng)),
            Some(turn) => {
                let Attempt { played, tried, .. } = Attempt::new(history, actions, turn)?;
                let ways = [&played.actions[..], &tried.actions];
                (Some(tried.after()), history.redeal_after_turn(actions, &ways, seat, rng))
            }
        };
        if game.and_then(|game| game.active()).is_none() {
            let cause = "nobody is to move at that moment of the game";
            return Err(ErrorCode::BadRequest.because(cause));
        }
        Ok(Self {
            deal,
            played: history.actions().take(actions).chain(turn.unwrap_or_default()).collect(),
            repeats: 0,
            origin: room.origin.or(Some(room.id)),
            ..Self::repeated(room)
        })
    }
}
