//! The sockets of a live room, and what each is told. Nothing here waits for a socket.

use std::net::IpAddr;

use axum::body::Bytes;

use super::outbox::{self, Outbox, Outgoing};
use crate::{
    game::{Event, Game, Patch, Seat},
    protocol::{Error, ErrorCode, Hint, LongJson, ServerMessage},
    room::{Change, Room, TokenHash},
    store::Presence,
    time::now,
};

/// Past this the oldest gives way, so a player's dead sockets never lock them out.
const SOCKETS_PER_SEAT: usize = 8;
const SPECTATORS: usize = 100;
/// What a snapshot has of the log, for a socket that asks only for its end. It is two ordinary games.
const RECENT_EVENTS: usize = 1000;
const VIEWERS: [Option<Seat>; 3] = [Some(Seat::Red), Some(Seat::Blue), None];

/// What every snapshot says of the server.
#[derive(Clone, Copy)]
pub struct Settings {
    /// Hash of the client's files.
    pub version: &'static str,
    /// How long a game is kept after its last move, if not for ever.
    pub retention_days: Option<u32>,
}

/// What a socket asked for in its `hello`.
#[derive(Clone, Copy)]
pub struct Wants {
    pub previews: bool,
    /// `ahead` and `noted`.
    pub ahead: bool,
    /// Not to be taken to have seen the game until it says `seen`.
    pub seen: bool,
    /// Only the end of a long log.
    pub recent: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct GuestId(u64);

/// One socket.
pub struct Guest {
    id: GuestId,
    /// None for a spectator.
    pub seat: Option<Seat>,
    /// The free seat, if this spectator is taking the lesson before sitting there.
    learns_for: Option<Seat>,
    token: Option<TokenHash>,
    pub address: IpAddr,
    wants: Wants,
    awaits_hint: bool,
    outbox: outbox::Sender,
}

pub struct Audience {
    settings: Settings,
    /// Oldest first.
    guests: Vec<Guest>,
    arrivals: u64,
    /// The sockets on other nodes.
    pub elsewhere: Presence,
    /// Who was there when the guests were last told.
    told: Attendance,
    /// The latest guest, and who its snapshot said was there.
    newcomer: Option<(GuestId, Attendance)>,
}

/// As much of a [`Presence`] as clients see.
#[derive(Clone, Copy, Default, PartialEq)]
struct Attendance {
    red: bool,
    blue: bool,
    spectators: i32,
}

impl Audience {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            guests: Vec::new(),
            arrivals: 0,
            elsewhere: Presence::default(),
            told: Attendance::default(),
            newcomer: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.guests.is_empty()
    }

    pub fn guest(&self, id: GuestId) -> Option<&Guest> {
        self.guests.iter().find(|guest| guest.id == id)
    }

    /// The address on whose account the computer thinks: a player's, if one is here.
    pub fn address(&self) -> Option<IpAddr> {
        self.guests.iter().min_by_key(|guest| guest.seat.is_none()).map(|guest| guest.address)
    }

    /// A learner counts for the free seat, which is how other nodes hear of them.
    pub fn here(&self) -> Presence {
        let count = |seat| {
            self.guests.iter().filter(|guest| guest.seat.or(guest.learns_for) == seat).count()
                as i32
        };
        Presence {
            red: count(Some(Seat::Red)),
            blue: count(Some(Seat::Blue)),
            spectators: count(None),
        }
    }

    pub fn note_learner(&mut self, room: &Room, id: GuestId) {
        if let Some(guest) = self.guests.iter_mut().find(|guest| guest.id == id) {
            guest.learns_for = room.free_seat();
        }
    }

    /// Takes a socket in and sends it the snapshot. Without a token it watches.
    pub fn admit(
        &mut self,
        room: &Room,
        token: Option<TokenHash>,
        wants: Wants,
        address: IpAddr,
    ) -> Result<(GuestId, Outbox), ErrorCode> {
        let seat = token.as_ref().map(|token| room.seat_of(token)).transpose()?;
        match (seat, self.count(seat)) {
            (None, SPECTATORS..) => return Err(ErrorCode::TooManySockets),
            (Some(_), SOCKETS_PER_SEAT..) => {
                let oldest = self.guests.extract_if(.., |guest| guest.seat == seat).next();
                oldest.into_iter().for_each(|guest| guest.dismiss(ErrorCode::Replaced));
            }
            _ => {}
        }
        self.arrivals += 1;
        let (id, (outbox, receiver)) = (GuestId(self.arrivals), outbox::channel());
        let (learns_for, awaits_hint) = (None, false);
        self.guests.push(Guest {
            id,
            seat,
            learns_for,
            token,
            address,
            wants,
            awaits_hint,
            outbox,
        });
        self.send_snapshots(room, |guest| guest.id == id);
        self.newcomer = Some((id, self.attendance()));
        Ok((id, receiver))
    }

    pub fn remove(&mut self, id: GuestId) {
        self.guests.retain(|guest| guest.id != id);
    }

    pub fn dismiss_all(&mut self, code: ErrorCode) {
        self.guests.drain(..).for_each(|guest| guest.dismiss(code));
    }

    /// Closes the sockets whose tokens open their seats no longer.
    pub fn dismiss_revoked(&mut self, room: &Room) {
        let is_revoked =
            |guest: &mut Guest| guest.token.as_ref().is_some_and(|it| room.seat_of(it).is_err());
        self.guests.extract_if(.., is_revoked).for_each(|guest| guest.dismiss(ErrorCode::BadToken));
    }

    pub fn refuse(&mut self, id: GuestId, error: Error) {
        let refusal = Outgoing::Refusal(Box::new(error));
        if self.guest(id).is_some_and(|guest| !guest.outbox.push(refusal)) {
            self.remove(id);
        }
    }

    pub fn reply(&mut self, id: GuestId, message: &ServerMessage) {
        self.send(|guest| guest.id == id, || message.to_json());
    }

    /// Tells everyone what has happened to the room, whose game was `before`.
    pub fn report(&mut self, room: &Room, before: &Game, change: &Change) {
        match *change {
            Change::Began | Change::Reset => {
                self.guests.iter_mut().for_each(|guest| guest.learns_for = None);
                self.send_snapshots(room, |_| true);
            }
            Change::Game { ref events, undone } => self.send_patches(room, before, events, undone),
            Change::Chat => {
                if let Some(line) = room.chat.last() {
                    self.send(|guest| guest.seat.is_some(), || ServerMessage::Chat(line).to_json());
                }
            }
            Change::Rematch | Change::Clock => self.send_room(room, |_| true),
        }
    }

    /// Whether someone has come or gone since any of the guests was told.
    pub fn has_presence_to_report(&self) -> bool {
        let attendance = self.attendance();
        self.told != attendance || self.newcomer.is_some_and(|(_, told)| told != attendance)
    }

    pub fn report_presence(&mut self, room: &Room) {
        self.told = self.attendance();
        let knows = self.newcomer.take().filter(|&(_, told)| told == self.told).map(|(id, _)| id);
        self.send_room(room, |guest| Some(guest.id) != knows);
    }

    pub fn repeat_room(&mut self, room: &Room, id: GuestId) {
        self.send_room(room, |guest| guest.id == id);
    }

    pub fn promise_hint(&mut self, id: GuestId) {
        self.guests.iter_mut().for_each(|guest| guest.awaits_hint |= guest.id == id);
    }

    pub fn awaits_hint(&self) -> bool {
        self.guests.iter().any(|guest| guest.awaits_hint)
    }

    pub fn give_hint(&mut self, seq: u64, hint: &Hint) {
        self.send(|guest| guest.awaits_hint, || ServerMessage::Hint { seq, hint }.to_json());
        self.guests.iter_mut().for_each(|guest| guest.awaits_hint = false);
    }

    fn count(&self, seat: Option<Seat>) -> usize {
        self.guests.iter().filter(|guest| guest.seat == seat).count()
    }

    /// Whether this seat has a socket here that sees whatever it is sent.
    pub fn is_looking(&self, seat: Seat) -> bool {
        self.guests.iter().any(|guest| guest.seat == Some(seat) && !guest.wants.seen)
    }

    /// On any node.
    pub fn is_online(&self, seat: Seat) -> bool {
        let Attendance { red, blue, .. } = self.attendance();
        if seat == Seat::Red { red } else { blue }
    }

    fn everywhere(&self) -> Presence {
        self.here() + self.elsewhere
    }

    fn attendance(&self) -> Attendance {
        let Presence { red, blue, spectators } = self.everywhere();
        Attendance { red: red > 0, blue: blue > 0, spectators }
    }

    fn send_snapshots(&mut self, room: &Room, to: impl Fn(&Guest) -> bool) {
        let (presence, Settings { version, retention_days }) = (self.everywhere(), self.settings);
        let snapshot = |&Guest { seat, wants, .. }: &Guest| {
            let log_from =
                if wants.recent { room.history.changes_before_last(RECENT_EVENTS) } else { 0 };
            let head = ServerMessage::Snapshot {
                seq: room.seq,
                seat,
                state: room.game().map(|game| Box::new(game.view(seat))),
                log_from: (log_from > 0).then_some(log_from),
                room: room.info(presence, now()),
                chat: if seat.is_some() { room.chat.recent() } else { Vec::new() },
                unread: seat.map_or(0, |seat| room.chat.sent[seat.rival()] - room.chat_read(seat)),
                rematch_first: room.rematch_first(),
                expires_in_days: retention_days,
                version,
                log: &[],
            };
            let log = room.history.retelling_from(log_from).into_iter().flatten();
            Outgoing::Snapshot(Box::new(LongJson::new(head.to_json(), log)))
        };
        self.guests.retain(|guest| !to(guest) || guest.outbox.push(snapshot(guest)));
        // The cards are dealt before the game begins, and must not show until then.
        if room.game().is_some() {
            for seat in VIEWERS {
                self.send(
                    |guest| guest.wants.ahead && guest.seat == seat && to(guest),
                    || ServerMessage::Noted(room.history.noted(seat)).to_json(),
                );
            }
        }
        self.send_previews(room, to);
    }

    fn send_patches(&mut self, room: &Room, before: &Game, events: &[Event], undone: bool) {
        let (seq, clock) = (room.seq, room.clock.as_ref().map(|clock| clock.state(now())));
        let patch = Patch::between(before, room.history.game());
        for viewer in VIEWERS {
            let message = || {
                let ops = &patch.ops(viewer);
                ServerMessage::Patch { seq, events, undone, clock, ops }.to_json()
            };
            self.send(|guest| guest.seat == viewer, message);
        }
        self.guests.iter_mut().for_each(|guest| guest.awaits_hint = false);
        self.send_previews(room, |_| true);
    }

    fn send_previews(&mut self, room: &Room, to: impl Fn(&Guest) -> bool) {
        let Some(game) = room.game().filter(|game| game.active().is_some()) else { return };
        self.send(
            |guest| guest.wants.previews && guest.seat == game.active() && to(guest),
            || ServerMessage::Preview { seq: room.seq, preview: game.preview() }.to_json(),
        );
        self.send(
            |guest| guest.wants.ahead && guest.seat == game.active().map(Seat::rival) && to(guest),
            || ServerMessage::Ahead { seq: room.seq, ahead: game.ahead() }.to_json(),
        );
    }

    fn send_room(&mut self, room: &Room, to: impl Fn(&Guest) -> bool) {
        let presence = self.everywhere();
        self.send(to, || ServerMessage::Room { room: room.info(presence, now()) }.to_json());
    }

    /// Sends one message, written only if anyone is to get it. A guest with a full outbox is
    /// dropped, which closes its socket: it never sees a gap.
    fn send(&mut self, to: impl Fn(&Guest) -> bool, message: impl FnOnce() -> String) {
        if self.guests.iter().any(&to) {
            let json = Bytes::from(message());
            self.guests
                .retain(|guest| !to(guest) || guest.outbox.push(Outgoing::Text(json.clone())));
        }
    }
}

impl Guest {
    fn dismiss(self, code: ErrorCode) {
        let _ = self.outbox.push(Outgoing::Farewell(code));
    }
}
