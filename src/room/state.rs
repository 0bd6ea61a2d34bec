//! A room as its log has made it. Pure: loading, a new move and another node's move all go through
//! [`Room::apply`].

use std::sync::Arc;

use super::{
    chat::Chat,
    entry::{Dated, Entry, Founding, Player},
    token::TokenHash,
};
use crate::{
    bot::Level,
    game::{BySeat, CardSet, Event, Game, History, Patch, Record, Seat},
    protocol::{ChatLine, Error, ErrorCode, Occupant, Rematch, Replay, ReplayStep, RoomInfo},
    store::{Presence, RoomId},
};

/// How many chat messages, and how many undos, one seat may put in the log. Everything else in a
/// log is bounded by the game itself, so a game can always be finished.
const ALLOWANCE: u32 = 500;

pub struct Room {
    pub(super) id: RoomId,
    /// The number of the next entry.
    pub(super) length: u32,
    pub(super) seq: u64,
    pub(super) players: BySeat<Option<Player>>,
    /// Dealt at the room's creation, and shown to nobody until both seats are taken.
    pub(super) history: History,
    pub(super) chat: Chat,
    pub(super) rematch: Rematch,
    chats: BySeat<u32>,
    undos: BySeat<u32>,
    started_at: Option<i64>,
    changed_at: i64,
}

/// What an entry did.
pub(super) enum Change {
    Began,
    Game { events: Vec<Event>, undone: bool },
    Chat,
    Rematch,
}

impl Room {
    pub(super) fn new(
        id: RoomId,
        founding: Founding,
        set: Arc<CardSet>,
    ) -> Result<Self, &'static str> {
        let deal = founding.deal.resolve(&set).map_err(|_| "has a deal that is not of its set")?;
        let mut players = BySeat::default();
        players[founding.seat] = Some(founding.player);
        Ok(Self {
            id,
            length: 1,
            seq: 0,
            players,
            history: History::new(set, Arc::new(deal)),
            chat: Chat::default(),
            rematch: Rematch::default(),
            chats: BySeat::default(),
            undos: BySeat::default(),
            started_at: None,
            changed_at: 0,
        })
    }

    /// The game, once it has begun.
    pub fn game(&self) -> Option<&Game> {
        self.started_at.map(|_| self.history.game())
    }

    pub fn card_set(&self) -> &CardSet {
        &self.history.game().set
    }

    pub(super) fn free_seat(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.players[seat].is_none())
    }

    pub(super) fn seat_of(&self, key: &TokenHash) -> Result<Seat, ErrorCode> {
        let opens = |&seat: &Seat| match &self.players[seat] {
            Some(Player::Person { token_hash, .. }) => token_hash.matches(key),
            _ => false,
        };
        Seat::BOTH.into_iter().find(opens).ok_or(ErrorCode::BadToken)
    }

    /// The level of the computer, if it has this seat.
    pub(super) fn computer(&self, seat: Seat) -> Option<Level> {
        self.players[seat].as_ref()?.level()
    }

    /// Refuses unless this seat is to move in the state that `seq` names.
    pub(super) fn check_turn(&self, seat: Seat, seq: u64) -> Result<(), ErrorCode> {
        self.begun()?;
        refuse_if(seq != self.seq, ErrorCode::Stale)?;
        refuse_if(self.mover()? != seat, ErrorCode::NotYourTurn)
    }

    /// Whether a new entry may be added to the log.
    pub(super) fn admit(&self, entry: &Entry) -> Result<(), Error> {
        self.check(entry)?;
        // Not part of `check`: a log must stay readable whatever the allowance becomes.
        let used = match *entry {
            Entry::Chat { seat, .. } => self.chats[seat],
            Entry::Undo { seat } => self.undos[seat],
            _ => 0,
        };
        Ok(refuse_if(used >= ALLOWANCE, ErrorCode::LogFull)?)
    }

    /// Whether the entry can follow the log so far.
    fn check(&self, entry: &Entry) -> Result<(), Error> {
        match *entry {
            Entry::Created(_) => Err(ErrorCode::RoomFull),
            Entry::Joined { .. } => refuse_if(self.free_seat().is_none(), ErrorCode::RoomFull),
            Entry::Action { seat, ref action } => {
                self.check_turn(seat, self.seq)?;
                let game = self.history.game();
                return Ok(game.check(game.resolve(action)?)?);
            }
            Entry::Undo { seat } => {
                let is_allowed = self.mover()? == seat && self.history.game().can_undo;
                refuse_if(!is_allowed, ErrorCode::CannotUndo)
            }
            Entry::Resigned { .. } => self.mover().map(drop),
            Entry::Chat { .. } => self.begun().map(drop),
            Entry::Rematch { .. } => self.finished().map(drop),
        }
        .map_err(Error::from)
    }

    pub(super) fn apply(&mut self, Dated { entry, at }: Dated) -> Result<Change, Error> {
        self.check(&entry)?;
        self.length += 1;
        let (events, undone) = match entry {
            Entry::Action { action, .. } => (self.history.apply(&action)?, false),
            Entry::Undo { seat } => {
                self.undos[seat] += 1;
                (Vec::new(), self.history.undo())
            }
            Entry::Resigned { seat } => (self.history.resign(seat), false),
            Entry::Created(_) => return Err(ErrorCode::RoomFull.into()),
            Entry::Joined { player } => {
                let seat = self.free_seat().ok_or(ErrorCode::RoomFull)?;
                self.players[seat] = Some(player);
                self.started_at = Some(at);
                return Ok(Change::Began);
            }
            Entry::Chat { seat, text } => {
                self.chats[seat] += 1;
                self.chat.push(ChatLine { seat, text, at });
                return Ok(Change::Chat);
            }
            Entry::Rematch { seat, room } => {
                let offers = if room.is_some() { Seat::BOTH.to_vec() } else { vec![seat] };
                self.rematch = Rematch { offers, room };
                return Ok(Change::Rematch);
            }
        };
        self.seq += 1;
        self.changed_at = at;
        Ok(Change::Game { events, undone })
    }

    pub(super) fn info(&self, presence: Presence) -> RoomInfo {
        let sockets = BySeat { red: presence.red, blue: presence.blue };
        let occupant = |seat| {
            self.players[seat].as_ref().map(|player| Occupant {
                name: player.name().to_owned(),
                online: sockets[seat] > 0 || player.level().is_some(),
                computer: player.level(),
            })
        };
        RoomInfo {
            players: BySeat::from_fn(occupant),
            spectators: presence.spectators,
            rematch: self.rematch.clone(),
        }
    }

    pub fn record(&self) -> Result<Record, ErrorCode> {
        let mut record = Record::of(self.finished()?);
        let name = |seat| self.players[seat].as_ref().map_or("", Player::name).to_owned();
        record.names = Some(BySeat::from_fn(name));
        (record.started_at, record.ended_at) = (self.started_at, Some(self.changed_at));
        Ok(record)
    }

    pub fn replay(&self) -> Result<Replay, ErrorCode> {
        let history = self.finished()?;
        let mut before = history.opening();
        let mut replay = Replay { state: before.view(None), steps: Vec::new() };
        history.retell(|game, events| {
            replay.steps.push(ReplayStep::new(Patch::between(&before, game).ops(None), events));
            before = game.clone();
        });
        Ok(replay)
    }

    fn begun(&self) -> Result<&Game, ErrorCode> {
        self.game().ok_or(ErrorCode::GameNotStarted)
    }

    fn mover(&self) -> Result<Seat, ErrorCode> {
        self.begun()?.active().ok_or(ErrorCode::GameOver)
    }

    fn finished(&self) -> Result<&History, ErrorCode> {
        refuse_if(self.history.game().active().is_some(), ErrorCode::GameNotOver)?;
        Ok(&self.history)
    }
}

fn refuse_if(condition: bool, code: ErrorCode) -> Result<(), ErrorCode> {
    if condition { Err(code) } else { Ok(()) }
}
