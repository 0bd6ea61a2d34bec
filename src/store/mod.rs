//! The database, SQLite or PostgreSQL: the rooms' logs, and the tables beside them. It holds the only SQL, and does not know
//! what an entry means.

mod alerts;
mod batch;
mod client_files;
mod cluster;
mod connection;
mod copy;
mod database;
mod error;
mod expiry;
mod notice;
mod row;
mod seats;
mod updates;
mod write;
mod writer;

use std::{sync::Arc, time::Duration};

use tokio::sync::{Mutex, Notify, mpsc};

pub use self::{
    alerts::ClaimedAlert,
    client_files::ClientFile,
    cluster::Presence,
    copy::{back_up, copy_to_postgres},
    database::Location,
    error::Error,
    expiry::Cutoffs,
    notice::Notice,
    row::Row,
    seats::{Cursor, HeldSeat},
    write::{Append, Holder, Listing, Shelf, Update, Write},
};
use self::{cluster::Cluster, database::Database, writer::Writer};
use crate::{
    hash::sha256_hex,
    room_id::RoomId,
    time::{Millis, now},
};

/// How long a commit vouches for the database's health.
const FRESH: Duration = Duration::from_secs(1);
/// More than any move writes, so that a disk with room for a probe has room for a move.
const PROBE_BYTES: usize = 16 << 10;

pub struct Store {
    database: Database,
    writer: Writer,
    /// With PostgreSQL, the link to the other nodes.
    cluster: Option<Cluster>,
    probing: Mutex<()>,
    notices: mpsc::Sender<Notice>,
    /// Wakes the sender of push messages when there may be a new one.
    pub alert_queued: Notify,
}

impl Store {
    /// Opens the database, creating and migrating it as needed. Reasons to read a room again go to
    /// `notices`.
    pub async fn open(location: &Location, notices: mpsc::Sender<Notice>) -> anyhow::Result<Self> {
        let database = Database::open_and_migrate(location).await?;
        let cluster = match &database {
            Database::Sqlite { .. } => None,
            Database::Postgres(pool) => Some(Cluster::join(pool, notices.clone()).await?),
        };
        let writer = Writer::start(database.clone());
        Ok(Self {
            database,
            writer,
            cluster,
            probing: Mutex::new(()),
            notices,
            alert_queued: Notify::new(),
        })
    }

    /// Whether other nodes may write to it too.
    pub fn is_shared(&self) -> bool {
        self.cluster.is_some()
    }

    /// Makes a write durable, all or none. After an error it may be there all the same, as when a
    /// connection breaks during the commit: only reading tells.
    pub async fn write(&self, write: impl Into<Arc<Write>>) -> Result<(), Error> {
        let write = write.into();
        let outcome = self.writer.write(write.clone()).await;
        for update in &write.updates {
            match *update {
                Update::Changed { room } => _ = self.notices.send(Notice::Changed(room)).await,
                Update::Alert { .. } | Update::PostponeAlert { .. } => {
                    self.alert_queued.notify_one()
                }
                _ => {}
            }
        }
        outcome
    }

    /// A write of updates alone.
    pub async fn update(&self, updates: Vec<Update>) -> Result<(), Error> {
        self.write(Write::from(updates)).await
    }

    /// A room's log from entry `first` on. A room that does not exist has none.
    pub async fn read(&self, room: RoomId, first: u32) -> Result<Vec<Row>, Error> {
        self.database.run(async |db| db.read(room, first).await).await
    }

    /// The players who hold a room's seats, earliest first.
    pub async fn holders(&self, room: RoomId) -> Result<Vec<Holder>, Error> {
        self.database.run(async |db| db.holders(room).await).await
    }

    /// The first `most` seats after a place in a player's list, from any of these shelves.
    pub async fn held_seats(
        &self,
        player: &str,
        shelves: &[Shelf],
        after: &Cursor,
        most: u32,
    ) -> Result<Vec<HeldSeat>, Error> {
        let mut seats = Vec::new();
        for &shelf in shelves {
            let read =
                self.database.run(async |db| db.held_seats(player, shelf, after, most).await);
            seats.extend(read.await?);
        }
        seats.sort_by_cached_key(|seat| std::cmp::Reverse(seat.cursor()));
        seats.truncate(most as usize);
        Ok(seats)
    }

    pub async fn holds_seats(&self, player: &str) -> Result<bool, Error> {
        self.database.run(async |db| db.holds_seats(player).await).await
    }

    /// The player who took this one's place, if this one's key has been revoked.
    pub async fn replacement_of(&self, player: &str) -> Result<Option<String>, Error> {
        self.database.run(async |db| db.replacement_of(player).await).await
    }

    pub async fn next_alert_at(&self) -> Result<Option<Millis>, Error> {
        self.database.run(async |db| db.next_alert_at().await).await
    }

    /// Takes up to `most` alerts that are due, which no other node takes before `lease`.
    pub async fn claim_alerts(
        &self,
        now: Millis,
        lease: Millis,
        most: u32,
    ) -> Result<Vec<ClaimedAlert>, Error> {
        self.database.run(async |db| db.claim_alerts(now, lease, most).await).await
    }

    /// The secret of this name. The first node to ask decides what it is.
    pub async fn secret(&self, name: &str, if_new: &str) -> Result<String, Error> {
        self.database.run(async |db| db.secret(name, if_new).await).await
    }

    /// Deletes a room that nobody has joined, and returns whether it was one.
    pub async fn delete_invitation(&self, room: RoomId) -> Result<bool, Error> {
        let deleted =
            self.database.run(async |db| expiry::delete_invitation(db, room).await).await?;
        // If no node hears of it, the room ends at its next read or write.
        let _ = self.update(vec![Update::Changed { room }]).await;
        Ok(deleted)
    }

    /// Keeps a card set for good, and returns the id to find it by.
    pub async fn keep_card_set(&self, json: &str) -> Result<String, Error> {
        let id = sha256_hex(json.as_bytes());
        self.database.run(async |connection| connection.put_card_set(&id, json).await).await?;
        Ok(id)
    }

    pub async fn card_set(&self, id: &str) -> Result<Option<String>, Error> {
        self.database.run(async |connection| connection.card_set(id).await).await
    }

    /// Tells the other nodes who is connected to a room here.
    pub fn announce(&self, room: RoomId, presence: Presence) {
        if let Some(cluster) = &self.cluster {
            cluster.announce(room, presence);
        }
    }

    /// Who is connected to a room on the other nodes.
    pub async fn presence_elsewhere(&self, room: RoomId) -> Result<Presence, Error> {
        match &self.cluster {
            Some(cluster) => cluster.presence_elsewhere(&self.database, room).await,
            None => Ok(Presence::default()),
        }
    }

    /// Deletes the rooms that have expired, reporting each.
    pub async fn sweep(&self, cutoffs: Cutoffs, deleted: impl FnMut(RoomId)) -> Result<(), Error> {
        expiry::sweep(&self.database, cutoffs, deleted).await
    }

    /// Whether a move could be saved now. Unless one was just tried, it writes a room to see.
    pub async fn takes_writes(&self) -> bool {
        let _alone = self.probing.lock().await;
        if let Some(succeeded) = self.writer.outcome_within(FRESH) {
            return succeeded;
        }
        let room = RoomId::random();
        let body = " ".repeat(PROBE_BYTES);
        let probe = Row { room, number: 0, at: now(), is_move: false, body };
        let succeeded =
            self.write(Write { new_room: vec![probe], ..Write::default() }).await.is_ok();
        if succeeded {
            // Should this fail, the room expires like any that nobody joined.
            let _ = self.database.run(async |db| db.delete_room(room).await).await;
        }
        succeeded
    }

    /// Finishes the writes under way. SQLite then folds its write-ahead log into the one file.
    pub async fn close(&self) {
        self.database.close().await;
    }
}
