//! A room as its log has made it. Pure: loading, a new move and another node's move all go through
//! [`Room::apply`].

use std::sync::Arc;

use super::{
    chat::Chat,
    clock::Clock,
    entry::{Creation, Entry, Player},
    token::TokenHash,
};
use crate::{
    game::{BySeat, CardSet, Event, Game, History, Knowledge, NamedAction, Seat, Step},
    level::Level,
    protocol::{ChatLine, Error, ErrorCode, Rematch},
    room_id::RoomId,
    store::Holder,
    time::Millis,
};

/// How many chat messages, and how many undos, one seat may put in the log. The game's own entries
/// are bounded by its rules, so a game can always be finished.
const ALLOWANCE: u32 = 500;
/// How often one seat may offer a rematch, each offer being an alert to the other.
const OFFERS: u32 = 20;
/// How often one deal may be played again. A review has to look through all of those games.
const REPEATS: u32 = 10;
/// After so many actions no more agents are sent. A set can hand out thousands of them, each good for
/// a hundred trades; without them every game soon ends.
pub(super) const ACTIONS_WITH_AGENTS: usize = 2000;

#[derive(Clone)]
pub struct Room {
    pub id: RoomId,
    /// The number of the next entry.
    pub length: u32,
    /// The number of the last entry that [`Entry::is_listed`].
    pub last_listed: u32,
    pub seq: u64,
    /// The card set's id in the store.
    pub(super) set_id: String,
    pub players: BySeat<Option<Player>>,
    /// The player keys that hold its seats. They are kept beside the log, not in it.
    pub holders: Vec<Holder>,
    /// Dealt at the room's creation, and shown to nobody until both seats are taken.
    pub history: History,
    /// How many of its actions it took over from another game.
    pub resumed_at: usize,
    /// How many games have had its deal before.
    pub(super) repeats: u32,
    /// The first game that it was taken up from.
    pub(super) origin: Option<RoomId>,
    pub clock: Option<Clock>,
    pub chat: Chat,
    pub rematch: Rematch,
    pub(super) times: Times,
    pub(super) has_acted: BySeat<bool>,
    undos: BySeat<u32>,
    offers: BySeat<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Times {
    pub started: Option<Millis>,
    /// Of the room's creation, or when the game last changed hands or ended.
    pub handed_over: Millis,
    pub last_move: Millis,
    pub last_entry: Millis,
    /// Of the invitation, or the latest offer of a rematch.
    pub offered: Millis,
}

/// What has happened to a room.
pub enum Change {
    Began,
    Game {
        events: Vec<Event>,
        undone: bool,
    },
    Chat,
    Rematch,
    Clock,
    /// It has gone back to what the database has.
    Reset,
}

impl Room {
    pub(super) fn new(
        id: RoomId,
        creation: Creation,
        set: Arc<CardSet>,
        at: Millis,
    ) -> Result<Self, Error> {
        let deal = creation.deal.resolve(&set);
        let deal =
            deal.map_err(|_| ErrorCode::RoomDamaged.because("its deal is not of its set"))?;
        let mut history = History::new(set, Arc::new(deal));
        for action in &creation.played {
            history.apply(action)?;
        }
        let mut players = BySeat::default();
        players[creation.seat] = Some(creation.player);
        Ok(Self {
            id,
            length: 1,
            last_listed: 0,
            seq: creation.played.len() as u64,
            set_id: creation.set,
            players,
            holders: Vec::new(),
            history,
            resumed_at: creation.played.len(),
            repeats: creation.repeats.unwrap_or(0),
            origin: creation.origin,
            clock: creation.clock.map(Clock::new).transpose()?,
            chat: Chat::default(),
            rematch: Rematch::default(),
            times: Times {
                started: None,
                handed_over: at,
                last_move: at,
                last_entry: at,
                offered: at,
            },
            has_acted: BySeat::default(),
            undos: BySeat::default(),
            offers: BySeat::default(),
        })
    }

    /// The game, once it has begun.
    pub fn game(&self) -> Option<&Game> {
        self.times.started.map(|_| self.history.game())
    }

    pub fn card_set(&self) -> &Arc<CardSet> {
        &self.history.game().set
    }

    pub fn free_seat(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.players[seat].is_none())
    }

    pub fn holders_of(&self, seat: Seat) -> impl Iterator<Item = &Holder> {
        self.holders.iter().filter(move |holder| holder.seat == seat)
    }

    /// A seat opens to its holders' tokens, and to the one in the log unless that has been revoked.
    pub fn seat_of(&self, token: &TokenHash) -> Result<Seat, ErrorCode> {
        let opens = |&seat: &Seat| {
            let Some(Player::Person { token_hash, .. }) = &self.players[seat] else { return false };
            let is_revoked = self.holders_of(seat).any(|holder| holder.revokes_log_token);
            self.holders_of(seat).any(|holder| token.matches(&holder.token_hash))
                || !is_revoked && token.matches(token_hash.as_str())
        };
        Seat::BOTH.into_iter().find(opens).ok_or(ErrorCode::BadToken)
    }

    /// The level of the computer, if it has this seat.
    pub fn computer(&self, seat: Seat) -> Option<Level> {
        self.players[seat].as_ref()?.level()
    }

    pub(super) fn is_between_people(&self) -> bool {
        Seat::BOTH.iter().all(|&seat| self.computer(seat).is_none())
    }

    /// Who would begin a rematch: whoever did not begin this game.
    pub fn rematch_first(&self) -> Option<Seat> {
        self.game().map(|_| self.history.deal().first.rival())
    }

    /// The room in which two people have gone on to play this deal again.
    pub(super) fn repeated_in(&self) -> Option<RoomId> {
        self.rematch.room.filter(|_| self.rematch.same_deal && self.is_between_people())
    }

    /// How many of its rival's messages a seat has read. Only a holder's place is kept.
    pub fn chat_read(&self, seat: Seat) -> u32 {
        let sent = self.chat.sent[seat.rival()];
        self.holders_of(seat).map(|holder| holder.chat_read).max().unwrap_or(sent).min(sent)
    }

    /// Whether nothing more is to be played or answered.
    pub fn is_settled(&self) -> bool {
        self.finished().is_ok() && (self.rematch.offers.is_empty() || self.rematch.room.is_some())
    }

    /// Refuses unless this seat is to move in the state that `seq` names.
    pub fn check_turn(&self, seat: Seat, seq: u64) -> Result<(), ErrorCode> {
        self.begun()?;
        refuse_if(seq != self.seq, ErrorCode::Stale)?;
        refuse_if(self.mover()? != seat, ErrorCode::NotYourTurn)
    }

    /// Whether a new entry may be added to the log.
    pub(super) fn check_new(&self, entry: &Entry) -> Result<(), Error> {
        self.check(entry)?;
        // Not part of `check`: a log must stay readable whatever the allowances become.
        let is_used_up = match *entry {
            Entry::Chat { seat, .. } => self.chat.sent[seat] >= ALLOWANCE,
            Entry::Undo { seat } => self.undos[seat] >= ALLOWANCE,
            Entry::Rematch { same_deal: true, .. } if self.repeats >= REPEATS => true,
            Entry::Rematch { seat, room: None, .. } => self.offers[seat] >= OFFERS,
            Entry::Action { action: NamedAction::UseAgent { .. }, .. } => !self.takes_agents(),
            _ => false,
        };
        Ok(refuse_if(is_used_up, ErrorCode::LogFull)?)
    }

    fn takes_agents(&self) -> bool {
        self.history.played().len() < ACTIONS_WITH_AGENTS
    }

    /// What the computer plans from. It has no agents if the room would refuse them.
    pub fn knowledge(&self, seat: Seat) -> Knowledge {
        let mut game = self.history.game().clone();
        if !self.takes_agents() {
            game.players[seat].agents = 0;
        }
        game.known_to(seat)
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
            Entry::Arrived { .. } => refuse_if(self.awaited().is_none(), ErrorCode::NoClock),
            Entry::TimeGiven { seat, .. } => {
                refuse_if(self.running_clock(seat).is_none(), ErrorCode::NoClock)
            }
            Entry::Resigned { .. } | Entry::TimedOut { .. } => self.mover().map(drop),
            Entry::Chat { .. } => self.begun().map(drop),
            Entry::Rematch { .. } | Entry::RematchCancelled { .. } => self.finished().map(drop),
        }
        .map_err(Error::from)
    }

    pub(super) fn apply(&mut self, entry: Entry, at: Millis) -> Result<Change, Error> {
        self.check(&entry)?;
        let (turn, is_move, is_listed) = (self.turn(), entry.is_move(), entry.is_listed());
        let change = self.change(entry, at)?;
        if is_listed {
            self.last_listed = self.length;
        }
        self.length += 1;
        self.times.last_entry = at;
        if is_move {
            self.times.last_move = at;
        }
        if self.turn() != turn {
            self.hand_over(at);
        }
        Ok(change)
    }

    fn change(&mut self, entry: Entry, at: Millis) -> Result<Change, Error> {
        let (events, undone) = match entry {
            Entry::Action { seat, action } => {
                self.has_acted[seat] = true;
                (self.history.apply(&action)?, false)
            }
            Entry::Undo { seat } => {
                self.undos[seat] += 1;
                (Vec::new(), self.history.undo())
            }
            Entry::Resigned { seat } => (self.history.resign(seat), false),
            Entry::TimedOut { seat } => (self.history.time_out(seat), false),
            Entry::Created(_) => return Err(ErrorCode::RoomFull.into()),
            Entry::Joined { player, awaits } => {
                let seat = self.free_seat().ok_or(ErrorCode::RoomFull)?;
                self.players[seat] = Some(player);
                self.times.started = Some(at);
                self.clock.iter_mut().for_each(|clock| clock.wait_for(awaits, at));
                return Ok(Change::Began);
            }
            Entry::Arrived { seat } => {
                let (mover, turn_began) = (self.mover()?, self.times.handed_over);
                self.clock.iter_mut().for_each(|clock| clock.end_wait(seat, mover, turn_began, at));
                return Ok(Change::Clock);
            }
            Entry::TimeGiven { seat, left } => {
                self.clock.iter_mut().for_each(|clock| clock.extend(seat, left.into(), at));
                return Ok(Change::Clock);
            }
            Entry::Chat { seat, text, id } => {
                self.chat.push(ChatLine { seat, text, at, id });
                return Ok(Change::Chat);
            }
            Entry::Rematch { seat, room, same_deal, set } => {
                self.offers[seat] += 1;
                self.times.offered = at;
                let offers = if room.is_some() { Seat::BOTH.to_vec() } else { vec![seat] };
                self.rematch = Rematch { offers, room, cancelled_by: None, same_deal, set };
                return Ok(Change::Rematch);
            }
            Entry::RematchCancelled { seat } => {
                self.rematch = Rematch { cancelled_by: Some(seat), ..Rematch::default() };
                return Ok(Change::Rematch);
            }
        };
        self.seq += 1;
        Ok(Change::Game { events, undone })
    }

    /// Tells each decision that is handed to a player from the next. Between rounds the same player
    /// may have two running.
    fn turn(&self) -> Option<(Seat, u32, u32, bool)> {
        let game = self.game()?;
        Some((game.active()?, game.round, game.turn, game.step == Step::Upgrade))
    }

    fn hand_over(&mut self, at: Millis) {
        self.times.handed_over = at;
        let mover = self.mover().ok();
        // The computer thinks only while somebody is connected, so its time cannot be held against it.
        let timed = mover.filter(|&seat| self.computer(seat).is_none());
        match &mut self.clock {
            Some(clock) if mover.is_some() => clock.hand_over(timed, at),
            Some(clock) => {
                clock.stop(at);
                clock.wait_for(None, at);
            }
            None => {}
        }
    }

    fn begun(&self) -> Result<&Game, ErrorCode> {
        self.game().ok_or(ErrorCode::GameNotStarted)
    }

    pub fn mover(&self) -> Result<Seat, ErrorCode> {
        self.begun()?.active().ok_or(ErrorCode::GameOver)
    }

    pub fn finished(&self) -> Result<&History, ErrorCode> {
        refuse_if(self.history.game().active().is_some(), ErrorCode::GameNotOver)?;
        Ok(&self.history)
    }
}

pub fn refuse_if(condition: bool, code: ErrorCode) -> Result<(), ErrorCode> {
    if condition { Err(code) } else { Ok(()) }
}
