//! The sockets of a live room, and what each is told. Nothing here waits for a socket.

use tokio::sync::mpsc;

use super::state::{Change, Room};
use crate::{
    game::{Game, NamedAction, Patch, Seat},
    protocol::{Error, ErrorCode, PatchHead, ServerMessage},
    store::Presence,
};

/// A socket with this many messages waiting is let go; it reconnects to a fresh snapshot.
const OUTBOX: usize = 64;
/// Past this the oldest gives way, so a player's dead sockets never lock them out.
const SOCKETS_PER_SEAT: usize = 8;
const SPECTATORS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub struct GuestId(u64);

pub enum Outgoing {
    Text(String),
    /// The last word: this error, then the socket is closed.
    Farewell(ErrorCode),
}

struct Guest {
    id: GuestId,
    seat: Option<Seat>,
    previews: bool,
    awaits_hint: bool,
    outbox: mpsc::Sender<Outgoing>,
}

#[derive(Default)]
pub struct Audience {
    /// Oldest first.
    guests: Vec<Guest>,
    arrivals: u64,
    /// The sockets on other nodes.
    pub elsewhere: Presence,
    /// Who was there when the guests were last told.
    told: Attendance,
    version: &'static str,
}

/// As much of a [`Presence`] as clients see.
#[derive(Clone, Copy, Default, PartialEq)]
struct Attendance(bool, bool, i32);

impl Audience {
    pub fn new(version: &'static str) -> Self {
        Self { version, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.guests.is_empty()
    }

    /// The guest's seat, or `None` inside for a spectator.
    pub fn seat_of(&self, id: GuestId) -> Option<Option<Seat>> {
        self.guests.iter().find(|guest| guest.id == id).map(|guest| guest.seat)
    }

    pub fn here(&self) -> Presence {
        let count = |seat| self.count(seat) as i32;
        Presence {
            red: count(Some(Seat::Red)),
            blue: count(Some(Seat::Blue)),
            spectators: count(None),
        }
    }

    /// Takes a socket in and sends it the snapshot.
    pub fn admit(
        &mut self,
        room: &Room,
        seat: Option<Seat>,
        previews: bool,
    ) -> Result<(GuestId, mpsc::Receiver<Outgoing>), ErrorCode> {
        match (seat, self.count(seat)) {
            (None, SPECTATORS..) => return Err(ErrorCode::TooManySockets),
            (Some(_), SOCKETS_PER_SEAT..) => {
                let oldest = self.guests.extract_if(.., |guest| guest.seat == seat).next();
                oldest.into_iter().for_each(|guest| guest.dismiss(ErrorCode::Replaced));
            }
            _ => {}
        }
        self.arrivals += 1;
        let (id, (outbox, receiver)) = (GuestId(self.arrivals), mpsc::channel(OUTBOX));
        self.guests.push(Guest { id, seat, previews, awaits_hint: false, outbox });
        self.send_snapshots(room, |guest| guest.id == id);
        self.report_attendance(room, Some(id));
        Ok((id, receiver))
    }

    pub fn remove(&mut self, id: GuestId) {
        self.guests.retain(|guest| guest.id != id);
    }

    pub fn dismiss_all(&mut self, code: ErrorCode) {
        self.guests.drain(..).for_each(|guest| guest.dismiss(code));
    }

    pub fn refuse(&mut self, id: GuestId, error: Error) {
        self.send(|guest| guest.id == id, || error.into_json());
    }

    /// Tells everyone what an entry did to the room, whose game was `before`.
    pub fn report(&mut self, room: &Room, before: &Game, change: &Change) {
        match *change {
            Change::Began => self.send_snapshots(room, |_| true),
            Change::Game { ref events, undone } => {
                let head = PatchHead::new(room.seq, events, undone);
                let patch = Patch::between(before, room.history.game());
                for viewer in VIEWERS {
                    self.send(|guest| guest.seat == viewer, || head.with_ops(&patch.ops(viewer)));
                }
                self.guests.iter_mut().for_each(|guest| guest.awaits_hint = false);
                self.send_previews(room, |_| true);
            }
            Change::Chat => {
                if let Some(line) = room.chat.lines().last() {
                    self.send(|guest| guest.seat.is_some(), || ServerMessage::Chat(line).to_json());
                }
            }
            Change::Rematch => self.send_room(room, |_| true),
        }
    }

    /// If someone has come or gone, tells all but a newcomer, whose snapshot has said so.
    pub fn report_attendance(&mut self, room: &Room, newcomer: Option<GuestId>) {
        let Presence { red, blue, spectators } = self.everywhere();
        let attendance = Attendance(red > 0, blue > 0, spectators);
        if std::mem::replace(&mut self.told, attendance) != attendance {
            self.send_room(room, |guest| Some(guest.id) != newcomer);
        }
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

    pub fn give_hint(&mut self, seq: u64, action: NamedAction) {
        self.send(|guest| guest.awaits_hint, || ServerMessage::Hint { seq, action }.to_json());
        self.guests.iter_mut().for_each(|guest| guest.awaits_hint = false);
    }

    fn count(&self, seat: Option<Seat>) -> usize {
        self.guests.iter().filter(|guest| guest.seat == seat).count()
    }

    fn everywhere(&self) -> Presence {
        self.here() + self.elsewhere
    }

    fn send_snapshots(&mut self, room: &Room, to: impl Fn(&Guest) -> bool) {
        let (presence, version) = (self.everywhere(), self.version);
        for seat in VIEWERS {
            self.send(
                |guest| guest.seat == seat && to(guest),
                || {
                    let snapshot = ServerMessage::Snapshot {
                        seq: room.seq,
                        seat,
                        state: room.game().map(|game| Box::new(game.view(seat))),
                        log: room.history.log(),
                        room: room.info(presence),
                        chat: if seat.is_some() { room.chat.lines() } else { &[] },
                        version,
                    };
                    snapshot.to_json()
                },
            );
        }
        self.send_previews(room, to);
    }

    fn send_previews(&mut self, room: &Room, to: impl Fn(&Guest) -> bool) {
        let Some(game) = room.game().filter(|game| game.active().is_some()) else { return };
        self.send(
            |guest| guest.previews && guest.seat == game.active() && to(guest),
            || ServerMessage::Preview { seq: room.seq, preview: game.preview() }.to_json(),
        );
    }

    fn send_room(&mut self, room: &Room, to: impl Fn(&Guest) -> bool) {
        let presence = self.everywhere();
        self.send(to, || ServerMessage::Room { room: room.info(presence) }.to_json());
    }

    /// Sends one message, written only if anyone is to get it. A guest with a full outbox is
    /// dropped, which closes its socket: it never sees a gap.
    fn send(&mut self, to: impl Fn(&Guest) -> bool, message: impl FnOnce() -> String) {
        let count = self.guests.iter().filter(|guest| to(guest)).count();
        if count > 0 {
            let mut copies = std::iter::repeat_n(message(), count).map(Outgoing::Text);
            self.guests.retain(|guest| {
                !to(guest) || copies.next().is_some_and(|copy| guest.outbox.try_send(copy).is_ok())
            });
        }
    }
}

const VIEWERS: [Option<Seat>; 3] = [Some(Seat::Red), Some(Seat::Blue), None];

impl Guest {
    fn dismiss(self, code: ErrorCode) {
        let _ = self.outbox.try_send(Outgoing::Farewell(code));
    }
}
