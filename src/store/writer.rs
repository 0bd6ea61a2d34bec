//! The one task that appends. Whatever arrives during a commit goes into the next, so a busy server
//! pays one fsync for many rooms and an idle one never waits.

use std::{pin::pin, time::Duration};

use tokio::{
    sync::{mpsc, oneshot, watch},
    time::Instant,
};

use super::{
    connection::Connection,
    database::Database,
    error::{Error, PATIENCE, patiently},
    row::Row,
};
use crate::metrics::METRICS;

/// An append names at most two rooms, and a batch's rooms must fit one PostgreSQL notification.
const LARGEST_BATCH: usize = 100;

pub(super) struct Writer {
    queue: mpsc::Sender<Append>,
    last_commit: watch::Receiver<Option<Commit>>,
}

struct Append {
    rows: Vec<Row>,
    done: oneshot::Sender<Result<(), Error>>,
}

#[derive(Clone, Copy)]
struct Commit {
    at: Instant,
    succeeded: bool,
}

struct Task {
    database: Database,
    /// Kept between batches: going through the pool costs two round trips.
    connection: Option<Connection>,
    last_commit: watch::Sender<Option<Commit>>,
}

impl Writer {
    pub fn start(database: Database) -> Self {
        let (queue, appends) = mpsc::channel(4 * LARGEST_BATCH);
        let (report, last_commit) = watch::channel(None);
        tokio::spawn(Task { database, connection: None, last_commit: report }.run(appends));
        Self { queue, last_commit }
    }

    pub async fn append(&self, rows: Vec<Row>) -> Result<(), Error> {
        let (done, outcome) = oneshot::channel();
        // If the task has ended, `done` is dropped with the append.
        let _ = self.queue.send(Append { rows, done }).await;
        outcome.await.unwrap_or_else(|_| Err(Error::Unreachable("the server is stopping".into())))
    }

    /// Whether the database took the last commit, if there was one so recently.
    pub fn outcome_within(&self, age: Duration) -> Option<bool> {
        let commit = (*self.last_commit.borrow())?;
        (commit.at.elapsed() < age).then_some(commit.succeeded)
    }
}

impl Task {
    async fn run(mut self, mut appends: mpsc::Receiver<Append>) {
        let database = self.database.clone();
        let mut closing = pin!(database.closing());
        let mut batch = Vec::new();
        loop {
            tokio::select! {
                biased;
                () = &mut closing => return,
                count = appends.recv_many(&mut batch, LARGEST_BATCH) => if count == 0 { return },
            }
            let rows: Vec<&Row> = batch.iter().flat_map(|append| &append.rows).collect();
            let outcome = self.commit(&rows).await;
            if let Err(Error::Unreachable(_)) = outcome {
                // Those in the queue have waited as long, and would each wait that long again.
                batch.extend(std::iter::from_fn(|| appends.try_recv().ok()));
            }
            // One room's fault must not fail the others.
            let one_by_one = batch.len() > 1 && outcome.as_ref().is_err_and(may_be_one_rooms_fault);
            for Append { rows, done } in batch.drain(..) {
                let _ = done.send(match one_by_one {
                    true => self.commit(&rows.iter().collect::<Vec<_>>()).await,
                    false => outcome.clone(),
                });
            }
        }
    }

    async fn commit(&mut self, rows: &[&Row]) -> Result<(), Error> {
        let (started, was_connected) = (Instant::now(), self.connection.is_some());
        let mut outcome = self.insert(rows).await;
        if was_connected
            && matches!(outcome, Err(Error::Unreachable(_)))
            && started.elapsed() < PATIENCE
        {
            // The connection may have died while idle. If the rows did go in, this is a conflict.
            outcome = self.insert(rows).await;
        }
        let at = Instant::now();
        METRICS.commit_seconds.observe((at - started).as_secs_f64());

        let failure = outcome.as_ref().err().filter(|error| !is_lost_race(error));
        let last = self.last_commit.send_replace(Some(Commit { at, succeeded: failure.is_none() }));
        match (last.is_none_or(|commit| commit.succeeded), failure) {
            (true, Some(error)) => tracing::error!(%error, "the database takes no writes"),
            (false, None) => tracing::info!("the database takes writes again"),
            _ => {}
        }
        outcome
    }

    async fn insert(&mut self, rows: &[&Row]) -> Result<(), Error> {
        let is_local = matches!(self.database, Database::Sqlite { .. });
        let insert = async {
            let connection = match &mut self.connection {
                Some(connection) => connection,
                none => none.insert(self.database.connection().await?),
            };
            connection.insert(rows).await
        };
        // A slow disk is waited for: SQLite would finish the commit, and nobody would hear of it.
        let outcome =
            if is_local { insert.await.map_err(Error::from) } else { patiently(insert).await };
        // After a failover the old connection may be alive but read-only.
        if outcome.as_ref().is_err_and(|error| !is_lost_race(error))
            && let Some(connection) = self.connection.take()
        {
            connection.discard();
        }
        outcome
    }
}

/// With another writer, or with the sweep. It says nothing against the database.
fn is_lost_race(error: &Error) -> bool {
    matches!(error, Error::Conflict | Error::Gone)
}

fn may_be_one_rooms_fault(error: &Error) -> bool {
    is_lost_race(error) || matches!(error, Error::Damaged(_))
}
