//! The computer's part in a room: its own moves, and hints.

use super::Live;
use crate::{
    bot::Level,
    game::Action,
    protocol::{Error, ErrorCode},
    room::entry::Entry,
};

impl Live<'_> {
    /// Sets the computer thinking, if it is to move or has been asked for a hint.
    pub(super) fn think(&mut self) {
        let Some(game) = self.room.game() else { return };
        let Some(seat) = game.active() else { return };
        let hint = self.audience.awaits_hint().then_some(Level::Hard);
        if let Some(level) = self.room.computer(seat).or(hint)
            && !(self.is_thinking || self.is_pausing)
        {
            self.is_thinking = true;
            self.rooms.thinkers.ask(level, game.known_to(seat), self.room.seq, self.inbox.clone());
        }
    }

    pub(super) async fn carry_out(&mut self, seq: u64, plan: Vec<Action>) -> Result<(), Error> {
        let game = self.room.history.game();
        let Some(seat) = game.active().filter(|_| seq == self.room.seq) else { return Ok(()) };
        let plan: Vec<_> = plan.into_iter().map(|action| game.name(action)).collect();
        let Some(first) = plan.first() else {
            tracing::error!(room = %self.room.id, "the computer found no move");
            return Err(ErrorCode::Internal.into());
        };
        if self.room.computer(seat).is_none() {
            self.audience.give_hint(seq, first.clone());
            return Ok(());
        }
        for action in plan {
            // Every node that holds the room thinks, and the log takes each move from only one.
            if !self.commit(Entry::Action { seat, action }, Vec::new()).await? {
                break;
            }
        }
        Ok(())
    }
}
