//! A room in the shapes that the protocol gives it.

use super::{
    entry::Player,
    state::{Room, refuse_if},
};
use crate::{
    game::{BySeat, Game, Patch, Record, Seat},
    protocol::{
        ClockState, Contender, ErrorCode, Occupant, Overview, Replay, ReplayStep, RoomInfo, Summary,
    },
    store::Presence,
    time::Millis,
};

/// A page of a replay ends with the step that brings it to this size.
const PAGE_BYTES: usize = 32 << 10;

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

    pub fn replay(&self) -> Result<Replay, ErrorCode> {
        self.finished()?;
        self.replay_while(0, |_| true)
    }

    /// The game so far, from the moment after so many actions.
    pub fn replay_page(&self, from: usize) -> Result<Replay, ErrorCode> {
        self.game().ok_or(ErrorCode::GameNotStarted)?;
        let mut bytes = 0;
        self.replay_while(from, |step| {
            bytes += serde_json::to_vec(step).map_or(PAGE_BYTES, |json| json.len());
            bytes < PAGE_BYTES
        })
    }

    /// `has_room` is shown each step that is added, and says whether another may follow.
    fn replay_while(
        &self,
        from: usize,
        mut has_room: impl FnMut(&ReplayStep) -> bool,
    ) -> Result<Replay, ErrorCode> {
        let mut before = self.history.opening();
        let mut replay = Replay { state: before.view(None), steps: Vec::new(), next: None };
        let (mut told, mut is_full) = (0, false);
        self.history.retell(|game, events| {
            told += 1;
            if told == from {
                (replay.state, before) = (game.view(None), game.clone());
            } else if is_full {
                replay.next = Some(from + replay.steps.len());
            } else if told > from {
                let step = ReplayStep::new(Patch::between(&before, game).ops(None), events);
                (is_full, before) = (!has_room(&step), game.clone());
                replay.steps.push(step);
            }
        });
        refuse_if(from > told, ErrorCode::BadRequest)?;
        Ok(replay)
    }

    fn contender(&self, seat: Seat) -> Option<Contender> {
        let player = self.players[seat].as_ref()?;
        Some(Contender { name: player.name().to_owned(), computer: player.level() })
    }
}
