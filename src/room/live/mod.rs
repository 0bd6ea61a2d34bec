//! The task that owns a room while it is in memory. It takes one command at a time, and a change
//! always goes the same way: check, make durable, apply, tell.

mod messages;
mod thinking;

use std::{panic::AssertUnwindSafe, sync::Arc, time::Duration};

use futures_util::FutureExt;
use tokio::sync::{mpsc, oneshot};

use super::{
    Rooms,
    audience::{Audience, GuestId},
    entry::Entry,
    registry::{Inbox, Visit},
    state::Room,
    token::TokenHash,
};
use crate::{
    game::Action,
    metrics::{Counted, METRICS},
    protocol::{ClientMessage, Error, ErrorCode},
    store::{Notice, Presence, RoomId, Row},
};

/// Before the room tries a failing database again by itself.
const RETRY_PAUSE: Duration = Duration::from_secs(1);

pub enum Command {
    Enter(Box<Arrival>),
    Say(GuestId, ClientMessage),
    Leave(GuestId),
    /// The computer's plan for the state `seq`: its own moves, or a hint.
    Thought {
        seq: u64,
        plan: Vec<Action>,
    },
    Notice(Notice),
    /// The pause after a failure of the database is over.
    Retry,
    /// Asks who is connected on this node.
    Count(oneshot::Sender<Presence>),
    /// The room has been deleted.
    Expire,
}

pub struct Arrival {
    pub key: Option<TokenHash>,
    pub previews: bool,
    pub admitted: oneshot::Sender<Result<Visit, Error>>,
}

struct Live<'a> {
    rooms: &'a Rooms,
    inbox: Inbox,
    room: Room,
    audience: Audience,
    /// What the other nodes were last told of this one's sockets.
    announced: Presence,
    is_thinking: bool,
    is_pausing: bool,
}

pub async fn run(
    rooms: Arc<Rooms>,
    id: RoomId,
    inbox: Inbox,
    mut commands: mpsc::Receiver<Command>,
) {
    let _counted = Counted::by(&METRICS.rooms);
    let life = async {
        // The socket that woke the room hears of it if the room cannot be loaded.
        let first = commands.recv().await?;
        match Box::pin(Live::load(&rooms, id, inbox)).await {
            Ok(mut live) => live.serve(first, &mut commands).await,
            Err(error) => turn_away(first, &mut commands, &error),
        }
        Some(())
    };
    // After a panic the room's memory is dropped, and its sockets come back to a fresh load.
    if AssertUnwindSafe(life).catch_unwind().await.is_err() {
        tracing::error!(room = %id, "a room panicked");
    }
    rooms.store().announce(id, Presence::default());
    rooms.registry.remove(id);
}

fn turn_away(first: Command, commands: &mut mpsc::Receiver<Command>, error: &Error) {
    for command in [first].into_iter().chain(std::iter::from_fn(|| commands.try_recv().ok())) {
        if let Command::Enter(arrival) = command {
            let _ = arrival.admitted.send(Err(error.clone()));
        }
    }
}

/// Whether the room cannot go on.
fn is_fatal(error: &Error) -> bool {
    use ErrorCode::{Internal, RoomDamaged, RoomNotFound, ServerOutdated};
    matches!(error.code, RoomNotFound | RoomDamaged | ServerOutdated | Internal)
}

impl<'a> Live<'a> {
    async fn load(rooms: &'a Rooms, id: RoomId, inbox: Inbox) -> Result<Box<Self>, Error> {
        let mut live = Box::new(Self {
            rooms,
            inbox,
            room: rooms.archive.load(id).await?,
            audience: Audience::new(rooms.version),
            announced: Presence::default(),
            is_thinking: false,
            is_pausing: false,
        });
        live.read_presence().await?;
        Ok(live)
    }

    /// Runs until nobody is connected.
    async fn serve(&mut self, first: Command, commands: &mut mpsc::Receiver<Command>) {
        let mut next = Some(first);
        while let Some(command) = next {
            match self.obey(command).await {
                Err(error) if is_fatal(&error) => return self.audience.dismiss_all(error.code),
                Err(_) => self.pause(),
                Ok(()) => {}
            }
            self.share_presence();
            self.think();
            if self.audience.is_empty() && commands.is_empty() {
                return;
            }
            next = commands.recv().await;
        }
    }

    /// An error is the room's own: a guest's has been sent to the guest.
    async fn obey(&mut self, command: Command) -> Result<(), Error> {
        match command {
            Command::Enter(arrival) => {
                let visit = self.admit(arrival.key, arrival.previews).await;
                let fault = visit.as_ref().err().filter(|error| is_fatal(error)).cloned();
                let _ = arrival.admitted.send(visit);
                return fault.map_or(Ok(()), Err);
            }
            Command::Say(guest, message) => match self.answer(guest, message).await {
                Err(error) if !is_fatal(&error) => self.audience.refuse(guest, error),
                outcome => return outcome,
            },
            Command::Leave(guest) => self.audience.remove(guest),
            Command::Thought { seq, plan } => {
                self.is_thinking = false;
                self.carry_out(seq, plan).await?;
            }
            Command::Notice(Notice::Appended(_, number)) if number < self.room.length => {}
            Command::Notice(Notice::Appended(..)) => self.catch_up().await?,
            Command::Notice(Notice::Presence(_)) => self.read_presence().await?,
            Command::Notice(Notice::Missed) | Command::Retry => {
                self.is_pausing &= !matches!(command, Command::Retry);
                self.catch_up().await?;
                self.read_presence().await?;
            }
            Command::Count(reply) => drop(reply.send(self.audience.here())),
            Command::Expire => return Err(ErrorCode::RoomNotFound.into()),
        }
        Ok(())
    }

    async fn admit(&mut self, key: Option<TokenHash>, previews: bool) -> Result<Visit, Error> {
        // The guest may have seen, on another node, what this one has yet to hear of.
        if self.rooms.store().is_shared() {
            self.catch_up().await?;
        }
        let seat = key.map(|key| self.room.seat_of(&key)).transpose()?;
        let (guest, outbox) = self.audience.admit(&self.room, seat, previews)?;
        Ok(Visit { room: self.inbox.clone(), guest, outbox })
    }

    /// Makes an entry durable, and only then lets it happen. Returns false, having caught up, if
    /// another node's entry came first.
    async fn commit(&mut self, entry: Entry, others: Vec<Row>) -> Result<bool, Error> {
        let Some(dated) = self.rooms.archive.commit(&self.room, entry, others).await? else {
            self.catch_up().await?;
            return Ok(false);
        };
        if let Entry::Action { .. } = dated.entry {
            METRICS.actions.inc();
        }
        let before = self.room.history.game().clone();
        let change = self.room.apply(dated)?;
        self.audience.report(&self.room, &before, &change);
        Ok(true)
    }

    /// Follows what others have added to the log.
    async fn catch_up(&mut self) -> Result<(), Error> {
        for row in self.rooms.archive.read(self.room.id, self.room.length).await? {
            let before = self.room.history.game().clone();
            let change = self.room.follow(&row)?;
            self.audience.report(&self.room, &before, &change);
        }
        Ok(())
    }

    async fn read_presence(&mut self) -> Result<(), Error> {
        let elsewhere = self.rooms.store().presence_elsewhere(self.room.id).await;
        self.audience.elsewhere = elsewhere.map_err(|_| ErrorCode::StorageUnavailable)?;
        Ok(())
    }

    fn share_presence(&mut self) {
        self.audience.report_attendance(&self.room, None);
        let here = self.audience.here();
        if std::mem::replace(&mut self.announced, here) != here {
            self.rooms.store().announce(self.room.id, here);
        }
    }

    /// Arranges another try at what the database has just kept the room from doing.
    fn pause(&mut self) {
        if !std::mem::replace(&mut self.is_pausing, true) {
            let inbox = self.inbox.clone();
            tokio::spawn(async move {
                tokio::time::sleep(RETRY_PAUSE).await;
                inbox.send(Command::Retry).await;
            });
        }
    }
}
