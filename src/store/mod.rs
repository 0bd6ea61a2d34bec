//! The database, SQLite or PostgreSQL: the rooms' logs, and the tables beside them. It holds the only
//! SQL, and does not know what an entry means. Each subject's file adds its own methods to
//! [`Store`], and whatever goes into a commit is a [`Write`].

mod alarm;
mod alerts;
mod backups;
mod batch;
mod card_sets;
mod client_files;
mod clocks;
mod cluster;
mod connection;
mod copy;
mod database;
mod deletion;
mod error;
mod expiry;
mod health;
mod hints;
mod log;
mod migrations;
mod notice;
mod partial;
mod postgres;
mod reviews;
mod row;
mod script;
mod seats;
mod sqlite;
mod sqlite_reader;
mod updates;
mod upgrade;
mod write;
mod writer;

use std::sync::Arc;

use tokio::{
    sync::{Mutex, mpsc},
    time::Instant,
};

use self::{alarm::Alarm, cluster::Cluster, database::Database, deletion::Watch, writer::Writer};
pub use self::{
    alerts::{ClaimedAlert, Device},
    backups::{Backups, restore},
    client_files::ClientFile,
    cluster::Presence,
    copy::{back_up, copy_to_postgres},
    database::Location,
    error::Error,
    expiry::Cutoffs,
    notice::Notice,
    row::Row,
    seats::{Cursor, HeldSeat},
    upgrade::check_upgrade,
    write::{AlertId, Append, DueAlert, Holder, Listing, Shelf, Update, Write},
};
use crate::room_id::RoomId;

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
    pub alert_alarm: Alarm,
    pub clock_alarm: Alarm,
}

impl Store {
    /// Opens the database, creating and migrating it as needed. Reasons to read a room again go to
    /// `notices`.
    pub async fn open(
        location: &Location,
        backups: Option<&Backups>,
        notices: mpsc::Sender<Notice>,
    ) -> anyhow::Result<Self> {
        let database = upgrade::open(location, backups).await?;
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
            alert_alarm: Alarm::default(),
            clock_alarm: Alarm::default(),
        }
    }

    /// Whether it has had all of this version's migrations.
    pub async fn is_up_to_date(&self) -> Result<bool, Error> {
        Ok(self.database.schema().await? >= Some(migrations::LATEST))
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
                Update::Alert(_)
                | Update::PostponeAlert { .. }
                | Update::ClockChecked { alert: Some(_), .. } => self.alert_alarm.reset(),
                Update::WatchClock { .. } => self.clock_alarm.reset(),
                _ => {}
            }
        }
        outcome
    }

    /// A write of updates alone.
    pub async fn update(&self, updates: Vec<Update>) -> Result<(), Error> {
        self.write(Write::from(updates)).await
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

    /// Finishes the writes under way. SQLite then folds its write-ahead log into the one file.
    pub async fn close(&self) {
        self.database.close().await;
    }
}
