//! The rooms' logs in a database, SQLite or PostgreSQL. It holds the only SQL, and does not know
//! what an entry means.

mod client_files;
mod cluster;
mod connection;
mod copy;
mod database;
mod error;
mod expiry;
mod row;
mod writer;

use std::time::Duration;

use sha2::{Digest, Sha256};
use tokio::sync::{Mutex, mpsc};

pub use self::{
    client_files::ClientFile,
    cluster::{Notice, Presence},
    copy::{back_up, copy_to_postgres},
    database::Location,
    error::Error,
    expiry::Cutoffs,
    row::{RoomId, Row, now},
};
use self::{cluster::Cluster, database::Database, writer::Writer};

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
}

impl Store {
    /// Opens the database, creating and migrating it as needed. What other nodes do goes to
    /// `notices`.
    pub async fn open(location: &Location, notices: mpsc::Sender<Notice>) -> anyhow::Result<Self> {
        let database = Database::claim(location).await?;
        let cluster = match &database {
            Database::Sqlite { .. } => None,
            Database::Postgres(pool) => Some(Cluster::join(pool, notices).await?),
        };
        let writer = Writer::start(database.clone());
        Ok(Self { database, writer, cluster, probing: Mutex::new(()) })
    }

    /// Whether other nodes may write to it too.
    pub fn is_shared(&self) -> bool {
        self.cluster.is_some()
    }

    /// Makes the rows durable, all or none. After an error they may be there all the same, as when
    /// a connection breaks during the commit: only reading the log tells.
    pub async fn append(&self, rows: Vec<Row>) -> Result<(), Error> {
        self.writer.append(rows).await
    }

    /// A room's log from entry `first` on. A room that does not exist has none.
    pub async fn read(&self, room: RoomId, first: u32) -> Result<Vec<Row>, Error> {
        self.database.ask(async |connection| connection.read(room, first).await).await
    }

    /// Keeps a card set for good, and returns the id to find it by.
    pub async fn keep_card_set(&self, json: &str) -> Result<String, Error> {
        let id = sha256_hex(json.as_bytes());
        self.database.ask(async |connection| connection.put_card_set(&id, json).await).await?;
        Ok(id)
    }

    pub async fn card_set(&self, id: &str) -> Result<Option<String>, Error> {
        self.database.ask(async |connection| connection.card_set(id).await).await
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
        let succeeded = self.append(vec![probe]).await.is_ok();
        if succeeded {
            // Should this fail, the room expires like any that nobody joined.
            let _ = self.database.ask(async |connection| connection.delete_room(room).await).await;
        }
        succeeded
    }

    /// Finishes the writes under way. SQLite then folds its write-ahead log into the one file.
    pub async fn close(&self) {
        self.database.close().await;
    }
}

pub fn sha256_hex(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
