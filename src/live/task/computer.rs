//! The computer's part in a live room: its own moves, and its hints. It thinks on a worker, and the
//! plan comes back through the inbox.

use super::LiveRoom;
use crate::{
    analysis, bot,
    game::{Action, Game, Seat},
    level::Level,
    live::{audience::GuestId, inbox::Message},
    protocol::{Error, ErrorCode, Hint},
    random,
    room::Command,
    workers::Priority,
};

#[derive(Default)]
pub(super) struct Computer {
    is_thinking: bool,
    last_hint: Option<Box<GivenHint>>,
}

struct GivenHint {
    hint: Hint,
    /// The length of the log that it is for.
    length: u32,
    /// The game once it is followed.
    followed: Game,
    /// The rest of its plan, which its aim may promise.
    sequel: Vec<Action>,
}

impl LiveRoom {
    pub(super) fn ask_for_hint(
        &mut self,
        guest: GuestId,
        seat: Seat,
        seq: u64,
    ) -> Result<(), Error> {
        self.room.computer(seat.rival()).ok_or(ErrorCode::NoHints)?;
        self.room.check_turn(seat, seq)?;
        self.audience.promise_hint(guest);
        let given = self.computer.last_hint.as_ref();
        if let Some(given) = given.filter(|given| given.length == self.room.length) {
            self.audience.give_hint(seq, &given.hint);
        }
        Ok(())
    }

    pub(super) fn computer_to_move(&self) -> Option<Level> {
        self.room.computer(self.room.mover().ok()?)
    }

    /// Sets the computer thinking, if it is to move or has been asked for a hint.
    pub(super) fn think(&mut self) {
        let level = self.computer_to_move();
        let priority = match level {
            _ if self.computer.is_thinking || self.retries.is_waiting => return,
            Some(_) => Priority::Move,
            None if self.audience.awaits_hint() => Priority::Hint,
            None => return,
        };
        let (Ok(seat), Some(address)) = (self.room.mover(), self.audience.address()) else {
            return;
        };
        let (seq, knowledge) = (self.room.seq, self.room.knowledge(seat));
        let given = self.computer.last_hint.take();
        let followed = given.filter(|given| given.followed == *self.room.history.game());
        let promised = followed.map(|given| given.sequel).filter(|sequel| !sequel.is_empty());
        let think = move || {
            let rng = &mut random::for_plan(seq);
            if let Some(level) = level {
                return (bot::plan(level, &knowledge, rng), None);
            }
            let plan = promised.unwrap_or_else(|| bot::advise(&knowledge, rng));
            let hint = analysis::hint(&knowledge, &plan, rng).map(Box::new);
            (plan, hint)
        };
        let plan = self.services.workers.run(priority, address, think);
        self.computer.is_thinking = true;
        self.inbox.post_when(async move {
            let (plan, hint) = plan.await.unwrap_or_default();
            Message::PlanReady { seq, plan, hint }
        });
    }

    /// Plays a plan or gives it as a hint, unless the game has moved on from `seq`.
    pub(super) async fn carry_out(
        &mut self,
        seq: u64,
        plan: Vec<Action>,
        hint: Option<Box<Hint>>,
    ) -> Result<(), Error> {
        self.computer.is_thinking = false;
        let game = self.room.history.game();
        let Some(seat) = game.active().filter(|_| seq == self.room.seq) else { return Ok(()) };
        let Some((&first, sequel)) = plan.split_first() else {
            tracing::error!(room = %self.room.id, "the computer found no move");
            return Err(ErrorCode::Internal.into());
        };
        if let Some(hint) = hint {
            self.give_hint(*hint, first, sequel.to_vec());
            self.note_hint().await;
            return Ok(());
        }
        let plan: Vec<_> = plan.into_iter().map(|action| game.name(action)).collect();
        for (seq, action) in (seq..).zip(plan) {
            match self.execute(&Command::Act { seat, seq, action }).await {
                // Every node that holds the room thinks, and the log takes each move from only one.
                Err(error) if error.code == ErrorCode::Stale => break,
                outcome => outcome?,
            };
            self.retries.succeed();
        }
        Ok(())
    }

    fn give_hint(&mut self, hint: Hint, action: Action, sequel: Vec<Action>) {
        let mut followed = self.room.history.game().clone();
        followed.play(action, &mut ());
        self.audience.give_hint(self.room.seq, &hint);
        let length = self.room.length;
        self.computer.last_hint = Some(Box::new(GivenHint { hint, length, followed, sequel }));
    }

    /// A turn with a hint says nothing of its player's level. The hint stands even if this fails.
    async fn note_hint(&mut self) {
        let (room, game) = (self.room.id, self.room.history.game());
        if game.step.is_in_turn()
            && let Err(error) = self.services.store.note_hint(room, game.round, game.turn).await
        {
            tracing::warn!(%room, %error, "cannot note a hint");
        }
    }
}
