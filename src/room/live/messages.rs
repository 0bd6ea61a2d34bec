//! What a player's message asks of the room.

use super::Live;
use crate::{
    game::Seat,
    protocol::{ClientMessage, Error, ErrorCode},
    room::{audience::GuestId, entry::Entry, text},
    store::{RoomId, Row},
};

impl Live<'_> {
    pub(super) async fn answer(
        &mut self,
        guest: GuestId,
        message: ClientMessage,
    ) -> Result<(), Error> {
        // A guest who has been let go may still have messages on their way.
        let Some(seat) = self.audience.seat_of(guest) else { return Ok(()) };
        let seat = seat.ok_or(ErrorCode::NotAPlayer)?;
        #[cfg(debug_assertions)]
        panic_if_asked_to(&message);
        if self.rooms.store().is_shared() && !self.is_about_now(&message) {
            self.catch_up().await?;
        }
        // Whoever loses a race has caught up, and looks at the message again.
        while let Some((entry, others)) = self.decide(guest, seat, &message)?
            && !self.commit(entry, others).await?
        {}
        Ok(())
    }

    fn is_about_now(&self, message: &ClientMessage) -> bool {
        use ClientMessage::{Act, Hint, Undo};
        matches!(message, Act { seq, .. } | Undo { seq } | Hint { seq } if *seq <= self.room.seq)
    }

    /// The entry that a message calls for, if any, with the rows of any room that it founds.
    fn decide(
        &mut self,
        guest: GuestId,
        seat: Seat,
        message: &ClientMessage,
    ) -> Result<Option<(Entry, Vec<Row>)>, ErrorCode> {
        let room = &self.room;
        let entry = match *message {
            ClientMessage::Act { seq, ref action } => {
                room.check_turn(seat, seq)?;
                Entry::Action { seat, action: action.clone() }
            }
            ClientMessage::Undo { seq } => {
                room.check_turn(seat, seq)?;
                Entry::Undo { seat }
            }
            ClientMessage::Resign => Entry::Resigned { seat },
            ClientMessage::Chat { ref text } => Entry::Chat { seat, text: text::chat(text)? },
            ClientMessage::Rematch if room.rematch.offers.contains(&seat) => {
                self.audience.repeat_room(room, guest);
                return Ok(None);
            }
            ClientMessage::Rematch => return Ok(Some(self.rematch(seat))),
            ClientMessage::Hint { seq } => {
                room.computer(seat.rival()).ok_or(ErrorCode::NoHints)?;
                room.check_turn(seat, seq)?;
                self.audience.promise_hint(guest);
                return Ok(None);
            }
            ClientMessage::Hello { .. } | ClientMessage::Ping => return Err(ErrorCode::BadMessage),
        };
        Ok(Some((entry, Vec::new())))
    }

    /// An offer, or if the rival is willing, the new room: same seats, and the other one begins.
    fn rematch(&self, seat: Seat) -> (Entry, Vec<Row>) {
        let (room, rival) = (&self.room, seat.rival());
        let is_agreed = room.rematch.offers.contains(&rival) || room.computer(rival).is_some();
        let Some(player) = room.players[seat].clone().filter(|_| is_agreed) else {
            return (Entry::Rematch { seat, room: None }, Vec::new());
        };
        let (id, first) = (RoomId::random(), room.history.deal().first.rival());
        let rows = self.rooms.archive.found(id, (seat, player), room.players[rival].clone(), first);
        (Entry::Rematch { seat, room: Some(id) }, rows)
    }
}

/// Lets a test show that a panic stays in its room. It is not in a release build.
#[cfg(debug_assertions)]
fn panic_if_asked_to(message: &ClientMessage) {
    if let ClientMessage::Chat { text } = message {
        assert!(std::env::var("YOKOHAMA_TEST_PANIC_ON").as_ref() != Ok(text), "as the test asked");
    }
}
