//! The database, SQLite or PostgreSQL: the rooms' logs, and the tables beside them. It holds the only
//! SQL, and does not know what an entry means.

mod alerts;
mod batch;
mod card_sets;
mod client_files;
mod cluster;
mod connection;
mod copy;
mod database;
mod deletion;
mod error;
mod expiry;
mod health;
mod notice;
mod partial;
mod postgres;
mod reviews;
mod row;
mod seats;
mod sqlite;
mod updates;
mod write;
mod writer;

use std::{cmp::Ordering, sync::Arc, time::Duration};

use tokio::{
    sync::{Mutex, Notify, mpsc},
    time::{Instant, timeout},
};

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
use self::{cluster::Cluster, database::Database, deletion::Watch, writer::Writer};
use crate::{
    room_id::RoomId,
    time::{Millis, now},
};

const LONGEST_SLEEP: Duration = Duration::from_secs(24 * 60 * 60);

pub struct Store {
    database: Database,
    writer: Writer,
    /// With PostgreSQL, the link to the other nodes.
    cluster: Option<Cluster>,
    /// With SQLite, the watch for rooms that the host deletes.
    watch: Option<Watch>,
    /// When the last test of health ended, and whether it passed. Those who ask meanwhile wait for it.
    last_probe: Mutex<Option<(Instant, bool)>>,
    notices: mpsc::Sender<Notice>,
    /// Wakes the sender of push messages when there may be a new one.
    pub alert_queued: Notify,
}

impl Store {
    /// Opens the database, creating and migrating it as needed. Reasons to read a room again go to
    /// `notices`.
    pub async fn open(location: &Location, notices: mpsc::Sender<Notice>) -> anyhow::Result<Self> {
        let database = Database::open_and_migrate(location).await?;
        let mut store = Self::new(database.clone(), notices.clone());
        match database {
            Database::Sqlite { pool, .. } => store.watch = Some(Watch::start(pool, notices).await),
            Database::Postgres(pool) => store.cluster = Some(Cluster::join(&pool, notices).await?),
        }
        Ok(store)
    }

    /// Opens the database as it is, for a command that a running server does not stand in the way of.
    pub async fn open_beside_server(location: &Location) -> anyhow::Result<Self> {
        let database = Database::open_existing(location).await?;
        database.check_readable(location).await?;
        Ok(Self::new(database, mpsc::channel(1).0))
    }

    fn new(database: Database, notices: mpsc::Sender<Notice>) -> Self {
        Self {
            writer: Writer::start(database.clone()),
            database,
            cluster: None,
            watch: None,
            last_probe: Mutex::default(),
            notices,
            alert_queued: Notify::new(),
        }
    }

    /// Whether it has had all of this version's migrations.
    pub async fn is_up_to_date(&self) -> Result<bool, Error> {
        Ok(self.database.schema_against_ours().await?.is_some_and(Ordering::is_ge))
    }

    /// Whether other nodes may write to it too.
    pub fn is_shared(&self) -> bool {
        self.cluster.is_some()
    }

    /// Makes a write durable, all or none. After an error it may be there all the same, as when a
    /// connection breaks during the commit: only reading tells.
    pub async fn write(&self, write: impl Into<Arc<Write>>) -> Result<(), Error> {
        let write = write.into();
        if let Some(cluster) = &self.cluster {
            cluster.stay_awake();
        }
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

    /// Every room with the time of its last entry, latest first.
    pub async fn rooms_by_last_entry(&self) -> Result<Vec<(RoomId, Millis)>, Error> {
        Ok(self.database.connection_for_long_work().await?.rooms_by_last_entry().await?)
    }

    /// Deletes a room, and has every server that holds it let it go.
    pub async fn delete_room(&self, room: RoomId) -> Result<(), Error> {
        self.database.run(async |db| deletion::delete(db, room).await).await
    }

    /// Deletes a room that nobody has joined, and returns whether it was one.
    pub async fn delete_invitation(&self, room: RoomId) -> Result<bool, Error> {
        let deleted =
            self.database.run(async |db| expiry::delete_invitation(db, room).await).await?;
        // If no node hears of it, the room ends at its next read or write.
        let _ = self.update(vec![Update::Changed { room }]).await;
        Ok(deleted)
    }

    /// Keeps a card set for good, even if it came as an upload.
    pub async fn keep_card_set(&self, id: &str, json: &str) -> Result<(), Error> {
        self.database.run(async |db| db.keep_card_set(id, json).await).await
    }

    /// Stores a card set and returns true, unless it is there or the uploads would pass `room` bytes.
    pub async fn add_upload(&self, id: &str, json: &str, room: i64) -> Result<bool, Error> {
        self.database.run(async |db| db.add_upload(id, json, now(), room).await).await
    }

    /// Puts off a card set's expiry, if it has one.
    pub async fn renew_upload(&self, id: &str) -> Result<(), Error> {
        self.database.run(async |db| db.renew_upload(id, now()).await).await
    }

    /// Deletes the uploads that no room has and that were last used before this. Returns how many.
    pub async fn sweep_uploads(&self, before: Millis) -> Result<usize, Error> {
        let mut deleted = 0;
        loop {
            match self.database.run(async |db| db.delete_unused_uploads(before).await).await? {
                0 => return Ok(deleted),
                count => deleted += count,
            }
        }
    }

    pub async fn has_card_set(&self, id: &str) -> Result<bool, Error> {
        self.database.run(async |db| db.has_card_set(id).await).await
    }

    pub async fn card_set(&self, id: &str) -> Result<Option<String>, Error> {
        self.database.run(async |connection| connection.card_set(id).await).await
    }

    /// A room's review, if one of at least this version is kept.
    pub async fn review(&self, room: RoomId, version: u32) -> Result<Option<String>, Error> {
        self.database.run(async |db| db.review(room, version).await).await
    }

    pub async fn keep_review(&self, room: RoomId, version: u32, json: &str) -> Result<(), Error> {
        self.database.run(async |db| db.put_review(room, version, json).await).await
    }

    /// Hands this version's files to the nodes of other versions.
    pub async fn share_client_files(
        &self,
        version: &str,
        files: impl Iterator<Item = (String, ClientFile)>,
    ) -> Result<(), Error> {
        self.database.share_client_files(version, files).await
    }

    pub async fn client_file(
        &self,
        version: &str,
        name: &str,
    ) -> Result<Option<ClientFile>, Error> {
        self.database.client_file(version, name).await
    }

    /// Tells the other nodes who is connected to a room here.
    pub fn announce(&self, room: RoomId, presence: Presence) {
        if let Some(cluster) = &self.cluster {
            cluster.announce(room, presence);
        }
        if let Some(watch) = &self.watch {
            watch.set_occupied(room, presence != Presence::default());
        }
    }

    /// Who is connected to a room on the other nodes.
    pub async fn presence_elsewhere(&self, room: RoomId) -> Result<Presence, Error> {
        match &self.cluster {
            Some(cluster) => cluster.presence_elsewhere(&self.database, room).await,
            None => Ok(Presence::default()),
        }
    }

    /// Deletes the rooms that have expired, reporting each. It waits for a sleeping node to wake,
    /// but no longer than a day.
    pub async fn sweep(&self, cutoffs: Cutoffs, deleted: impl FnMut(RoomId)) -> Result<(), Error> {
        if let Some(cluster) = &self.cluster {
            let _ = timeout(LONGEST_SLEEP, cluster.awake()).await;
        }
        expiry::sweep(&self.database, cutoffs, deleted).await
    }

    /// Finishes the writes under way. SQLite then folds its write-ahead log into the one file.
    pub async fn close(&self) {
        self.database.close().await;
    }
}
