//! Rooms on their way to the store and back. Sockets, HTTP and the computer all change a room through
//! [`RoomStore::execute`]: decide, commit, and only then apply, so memory is never ahead of the log.

use std::{fmt::Display, sync::Arc};

use super::{
    decide::{self, Command, Decision, Setup},
    entry::{Entry, Unreadable},
    listing::hold,
    state::{Change, Room},
};
use crate::{
    cost,
    game::Game,
    metrics::METRICS,
    protocol::{Error, ErrorCode},
    room_id::RoomId,
    sets::SetStore,
    store::{self, Holder, Row, Store, Update, Write},
    time::{Millis, now},
};

/// What a row takes in the database besides its body: its other columns, and its place in the index.
const ROW_BYTES: usize = 64;

pub struct RoomStore {
    store: Arc<Store>,
    sets: Arc<SetStore>,
}

/// Hears of each change to a room, with its game as it was before.
pub type Observer<'a> = &'a mut (dyn FnMut(&Room, &Game, &Change) + Send);

/// How a room in memory compared with its log.
#[derive(PartialEq)]
pub enum Lag {
    None,
    Behind,
    /// It had entries that the log has lost.
    Ahead,
}

impl RoomStore {
    pub fn new(store: Arc<Store>, sets: Arc<SetStore>) -> Self {
        Self { store, sets }
    }

    /// Stores a new room, and returns whether that succeeded.
    pub async fn create(&self, setup: Setup) -> Result<bool, Error> {
        let (_, write) = decide::create(setup, now())?;
        self.commit(write).await
    }

    /// Carries a command out, and returns whether it changed anything.
    pub async fn execute(
        &self,
        room: &mut Room,
        command: &Command,
        observer: Observer<'_>,
    ) -> Result<bool, Error> {
        loop {
            let at = now();
            let decision = decide::decide(room, command, at)?;
            let Some(Decision { entry, write }) = decision else { return Ok(false) };
            if self.commit(write).await? {
                let was_over = room.finished().is_ok();
                if let Entry::Action { .. } = entry {
                    METRICS.actions.inc();
                }
                // The new room's seats are held by the same keys.
                if let Entry::Rematch { room: Some(_), .. } = entry {
                    cost::stored(room.holders.len() * cost::SEAT_BYTES);
                }
                advance(room, entry, at, observer)?;
                if let Some(outcome) = room.game().and_then(Game::outcome).filter(|_| !was_over) {
                    tracing::info!(room = %room.id, reason = ?outcome.reason, "a game ended");
                }
                return Ok(true);
            }
            // Whoever has lost a race catches up, and decides again. Boxed, since it is rare.
            match (Box::pin(self.catch_up(room, observer)).await?, command) {
                (Lag::None, _) => return Err(ErrorCode::StorageUnavailable.into()),
                // The same `seq` may now name a state that the player has never seen.
                (Lag::Ahead, Command::Act { .. } | Command::Undo { .. }) => {
                    return Err(ErrorCode::Stale.into());
                }
                _ => {}
            }
        }
    }

    /// Makes a write durable, and returns whether it is.
    async fn commit(&self, write: Write) -> Result<bool, Error> {
        let write = Arc::new(write);
        let mut is_stored = self.store.write(write.clone()).await.is_ok();
        // A commit can succeed and its answer be lost, so the log has the last word.
        if !is_stored && let Some(row) = write.rows().last() {
            is_stored = self.read(row.room, row.number).await?.first() == Some(row);
        }
        if is_stored {
            cost::stored(write.rows().map(bytes).sum());
        }
        // Entry 1 is the second player's.
        if is_stored && let Some(row) = write.rows().find(|row| row.number == 1) {
            tracing::info!(room = %row.room, "a game began");
        }
        Ok(is_stored)
    }

    /// The room as its log has it, without the holders of its seats.
    pub async fn load(&self, id: RoomId) -> Result<Room, Error> {
        let rows = self.read(id, 0).await?;
        let (first, rest) = rows.split_first().ok_or(ErrorCode::RoomNotFound)?;
        let Entry::Created(creation) = decode(first, 0)? else {
            return Err(damaged(id, "entry 0 does not create the room"));
        };
        let set = self.sets.get(&creation.set).await;
        let set = set.map_err(|error| unreadable(id, error))?;
        let set = set.ok_or_else(|| damaged(id, "its card set is missing or not valid"))?;
        let mut room =
            Room::new(id, *creation, set, first.at).map_err(|error| impossible(first, &error))?;
        for row in rest {
            let entry = decode(row, room.length)?;
            room.apply(entry, row.at).map_err(|error| impossible(row, &error))?;
            // A long log lets other rooms' moves through.
            tokio::task::coop::consume_budget().await;
        }
        room.chat.shrink();
        Ok(room)
    }

    /// A finished room that the computer may be asked about: no two people are playing its deal,
    /// or the one that it was taken up from.
    pub async fn load_for_analysis(&self, id: RoomId) -> Result<Room, Error> {
        let room = self.load(id).await?;
        room.finished()?;
        let mut next = room.origin.or(room.repeated_in());
        while let Some(id) = next {
            next = match self.load(id).await {
                Ok(later) if later.finished().is_ok() => later.repeated_in(),
                Ok(_) => return Err(ErrorCode::DealInPlay.into()),
                Err(error) if error.code == ErrorCode::RoomNotFound => None,
                Err(error) => return Err(error),
            };
        }
        Ok(room)
    }

    pub async fn load_with_holders(&self, id: RoomId) -> Result<Room, Error> {
        let mut room = self.load(id).await?;
        self.read_holders(&mut room).await?;
        Ok(room)
    }

    pub async fn read_holders(&self, room: &mut Room) -> Result<(), Error> {
        let holders = self.store.holders(room.id).await;
        room.holders = holders.map_err(|error| unreadable(room.id, error))?;
        Ok(())
    }

    /// Gives a seat another holder, who has read the chat as far as the others, and returns whether it
    /// has them now. `through` is the player who let them in, unless the token in the log did.
    pub async fn add_holder(
        &self,
        room: &mut Room,
        holder: Holder,
        through: Option<String>,
    ) -> Result<bool, Error> {
        let is_held =
            |room: &Room| room.holders_of(holder.seat).any(|it| it.player == holder.player);
        if !is_held(room) {
            let new = Holder { chat_read: room.chat_read(holder.seat), ..holder.clone() };
            let updates = vec![hold(room, new, through), Update::Changed { room: room.id }];
            self.store.update(updates).await?;
            self.read_holders(room).await?;
        }
        Ok(is_held(room))
    }

    /// Brings a room in step with its log, whichever has more.
    pub async fn catch_up(&self, room: &mut Room, observer: Observer<'_>) -> Result<Lag, Error> {
        let last = (room.length - 1, room.times.last_entry);
        let rows = self.read(room.id, last.0).await?;
        let Some((_, new)) = rows.split_first().filter(|(row, _)| (row.number, row.at) == last)
        else {
            Box::pin(self.fall_back(room, observer)).await?;
            return Ok(Lag::Ahead);
        };
        for row in new {
            let entry = decode(row, room.length)?;
            advance(room, entry, row.at, observer).map_err(|error| impossible(row, &error))?;
        }
        Ok(if new.is_empty() { Lag::None } else { Lag::Behind })
    }

    /// For when the log has lost its last entries, as after a failover to a lagging replica.
    async fn fall_back(&self, room: &mut Room, observer: Observer<'_>) -> Result<(), Error> {
        let before = std::mem::replace(room, self.load_with_holders(room.id).await?);
        tracing::warn!(room = %room.id, "the database has lost a room's last entries; play goes on from what it has");
        observer(room, before.history.game(), &Change::Reset);
        // Other nodes may hold the lost entries too. If this fails, their next write tells them.
        let _ = self.store.update(vec![Update::Changed { room: room.id }]).await;
        Ok(())
    }

    async fn read(&self, id: RoomId, first: u32) -> Result<Vec<Row>, Error> {
        let rows = self.store.read(id, first).await.map_err(|error| unreadable(id, error))?;
        cost::read(rows.iter().map(bytes).sum());
        Ok(rows)
    }
}

fn bytes(row: &Row) -> usize {
    row.body.len() + ROW_BYTES
}

fn advance(room: &mut Room, entry: Entry, at: Millis, observer: Observer<'_>) -> Result<(), Error> {
    let before = room.history.game().clone();
    let change = room.apply(entry, at)?;
    if let Change::Chat = change {
        room.chat.shrink();
    }
    observer(room, &before, &change);
    Ok(())
}

fn decode(row: &Row, expected: u32) -> Result<Entry, Error> {
    let (room, is_next) = (row.room, row.number == expected);
    let entry =
        if is_next { Entry::parse(&row.body) } else { Err(Unreadable::Damaged("is missing")) };
    entry.map_err(|fault| match fault {
        Unreadable::Damaged(how) => damaged(room, format_args!("entry {expected} {how}")),
        Unreadable::Newer => {
            tracing::warn!(%room, "a newer version has written to a room, which this one cannot serve");
            ErrorCode::ServerOutdated.into()
        }
    })
}

fn unreadable(room: RoomId, error: store::Error) -> Error {
    if let store::Error::Damaged(_) = error {
        return damaged(room, error);
    }
    tracing::warn!(%room, %error, "cannot read from the database");
    ErrorCode::StorageUnavailable.into()
}

fn impossible(row: &Row, error: &Error) -> Error {
    damaged(row.room, format_args!("entry {} is impossible: {error}", row.number))
}

fn damaged(room: RoomId, cause: impl Display) -> Error {
    tracing::error!(%room, %cause, "a room is damaged, and is left as it is");
    ErrorCode::RoomDamaged.into()
}
