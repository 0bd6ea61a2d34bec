//! A room in the shapes that the protocol gives it.

use super::{entry::Player, state::Room};
use crate::{
    game::{BySeat, Game, Patch, Record, Retelling, Seat},
    protocol::{
        ClockState, Contender, ErrorCode, LongJson, Occupant, Overview, Replay, ReplayStep,
        RoomInfo, Summary,
    },
    store::Presence,
    time::Millis,
};

/// A page of a replay ends with the step that brings it to this size.
const PAGE_BYTES: usize = 32 << 10;
/// Each page reads the whole log, so a very long game has larger ones: this much for each action.
const PAGE_BYTES_PER_ACTION: usize = 100;

impl Room {
    pub(super) fn name(&self, seat: Seat) -> String {
        self.players[seat].as_ref().map_or("", Player::name).to_owned()
    }

    pub(super) fn clock_state(&self, now: Millis) -> Option<ClockState> {
        self.clock.as_ref().map(|clock| clock.state(now))
    }

    pub fn info(&self, presence: Presence, now: Millis) -> RoomInfo {
        let sockets = BySeat { red: presence.red, blue: presence.blue };
        let occupant = |seat| {
            let Contender { name, computer } = self.contender(seat)?;
            Some(Occupant { name, online: sockets[seat] > 0 || computer.is_some(), computer })
        };
        RoomInfo {
            players: BySeat::from_fn(occupant),
            spectators: presence.spectators,
            learning: self.free_seat().is_some_and(|seat| sockets[seat] > 0),
            rematch: self.rematch.clone(),
            clock: self.clock_state(now),
            resumed_at: (self.resumed_at > 0).then_some(self.resumed_at),
            same_deal: self.repeats > 0,
        }
    }

    pub fn summary(&self, presence: Presence, now: Millis) -> Summary {
        let game = self.game();
        Summary {
            room: self.info(presence, now),
            round: game.map(|game| game.round),
            active: game.and_then(Game::active),
            result: game.and_then(Game::outcome),
            set: self.set_id.clone(),
        }
    }

    pub fn overview(&self) -> Overview {
        let game = self.game();
        Overview {
            players: BySeat::from_fn(|seat| self.contender(seat)),
            round: game.map(|game| game.round),
            active: game.and_then(Game::active),
            since: self.times.handed_over,
            scores: game.map(|game| BySeat::from_fn(|seat| game.score(seat).total)),
            result: game.and_then(Game::outcome),
            rematch: self.rematch.clone(),
            rematch_first: self.rematch_first(),
        }
    }

    pub fn record(&self) -> Result<Record, ErrorCode> {
        let mut record = Record::of(self.finished()?);
        record.names = Some(BySeat::from_fn(|seat| self.name(seat)));
        (record.started_at, record.ended_at) = (self.times.started, Some(self.times.last_move));
        Ok(record)
    }

    /// A [`Replay`] of the whole game.
    pub fn replay(&self) -> Result<LongJson, ErrorCode> {
        let retelling = self.finished()?.retelling();
        let head = Replay { state: retelling.game().view(None), steps: Vec::new(), next: None };
        let head = serde_json::to_string(&head).expect("replays serialize");
        Ok(LongJson::new(head, steps(retelling)))
    }

    /// The game so far, from the moment after so many actions.
    pub fn replay_page(&self, from: usize) -> Result<Replay, ErrorCode> {
        self.game().ok_or(ErrorCode::GameNotStarted)?;
        let retelling = self.history.retelling_from(from).ok_or(ErrorCode::BadRequest)?;
        let mut page = Replay { state: retelling.game().view(None), steps: Vec::new(), next: None };
        let mut capacity = PAGE_BYTES.max(self.history.played().len() * PAGE_BYTES_PER_ACTION);
        for step in steps(retelling) {
            if capacity == 0 {
                page.next = Some(from + page.steps.len());
                break;
            }
            let json = serde_json::to_vec(&step).expect("steps serialize");
            capacity = capacity.saturating_sub(json.len());
            page.steps.push(step);
        }
        Ok(page)
    }

    fn contender(&self, seat: Seat) -> Option<Contender> {
        let player = self.players[seat].as_ref()?;
        Some(Contender { name: player.name().to_owned(), computer: player.level() })
    }
}

fn steps(mut retelling: Retelling) -> impl Iterator<Item = ReplayStep> + Send {
    std::iter::from_fn(move || {
        let before = retelling.game().clone();
        let events = retelling.next()?;
        Some(ReplayStep::new(Patch::between(&before, retelling.game()).ops(None), events))
    })
}
