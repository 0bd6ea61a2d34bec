//! The one task that writes. Whatever arrives during a commit goes into the next, so a busy server
//! pays one fsync for many rooms and an idle one never waits.

use std::{pin::pin, sync::Arc, time::Duration};

use tokio::{
    sync::{mpsc, oneshot, watch},
    time::{Instant, sleep},
};

use super::{
    batch,
    connection::Connection,
    database::Database,
    error::{Error, TIMEOUT, with_timeout},
    write::Write,
};
use crate::metrics::METRICS;

/// A batch's rooms must fit one PostgreSQL notification.
const LARGEST_BATCH: usize = 100;
/// A commit costs as much CPU as dozens of the writes in it. So after a batch of this many, as at
/// about a thousand writes a second, the next has a moment to fill.
const BUSY_BATCH: usize = 4;
const FILLING_TIME: Duration = Duration::from_millis(2);
/// After this the writer gives its connection back to the pool, which tests it before its next use.
const IDLE_TIME: Duration = Duration::from_secs(1);
/// After a failure, since each attempt opens a new connection.
const FAILURE_PAUSE: Duration = Duration::from_millis(100);
/// A failure that took this long was a wait for the database, which the next batch would repeat.
const SLOW: Duration = Duration::from_secs(1);

pub(super) struct Writer {
    queue: mpsc::Sender<Queued>,
    last_commit: watch::Receiver<Option<Commit>>,
}

struct Queued {
    write: Arc<Write>,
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
        let (queue, writes) = mpsc::channel(4 * LARGEST_BATCH);
        let (report, last_commit) = watch::channel(None);
        tokio::spawn(Task { database, connection: None, last_commit: report }.run(writes));
        Self { queue, last_commit }
    }

    pub async fn write(&self, write: Arc<Write>) -> Result<(), Error> {
        let (done, outcome) = oneshot::channel();
        // If the task has ended, `done` is dropped with the write.
        let _ = self.queue.send(Queued { write, done }).await;
        outcome.await.unwrap_or_else(|_| Err(Error::Unreachable("the server is stopping".into())))
    }

    /// Whether the database took the last commit, if there was one so recently.
    pub fn outcome_within(&self, age: Duration) -> Option<bool> {
        let commit = (*self.last_commit.borrow())?;
        (commit.at.elapsed() < age).then_some(commit.succeeded)
    }
}

impl Task {
    async fn run(mut self, mut queue: mpsc::Receiver<Queued>) {
        let database = self.database.clone();
        let mut closing = pin!(database.closing());
        let mut batch = Vec::new();
        loop {
            tokio::select! {
                biased;
                () = &mut closing => return,
                count = queue.recv_many(&mut batch, LARGEST_BATCH) => if count == 0 { return },
                () = sleep(IDLE_TIME), if self.connection.is_some() && !self.is_local() => {
                    self.connection = None;
                    continue;
                }
            }
            let writes: Vec<&Write> = batch.iter().map(|queued| &*queued.write).collect();
            let started = Instant::now();
            let outcome = self.commit(&writes).await;
            let has_failed = outcome.as_ref().is_err_and(|error| !may_be_one_rooms_fault(error));
            if has_failed && started.elapsed() > SLOW {
                // Those in the queue have waited as long, and would each wait that long again.
                batch.extend(std::iter::from_fn(|| queue.try_recv().ok()));
            }
            // One room's fault must not fail the others.
            let one_by_one = batch.len() > 1 && outcome.as_ref().is_err_and(may_be_one_rooms_fault);
            let is_busy = batch.len() >= BUSY_BATCH;
            for Queued { write, done } in batch.drain(..) {
                let _ = done.send(match one_by_one {
                    true => self.commit(&[&write]).await,
                    false => outcome.clone(),
                });
            }
            if has_failed {
                sleep(FAILURE_PAUSE).await;
            } else if is_busy && queue.len() < LARGEST_BATCH {
                sleep(FILLING_TIME).await;
            }
        }
    }

    fn is_local(&self) -> bool {
        matches!(self.database, Database::Sqlite { .. })
    }

    async fn commit(&mut self, writes: &[&Write]) -> Result<(), Error> {
        let started = Instant::now();
        let mut outcome = self.store(writes).await;
        if matches!(outcome, Err(Error::Unreachable(_))) && started.elapsed() < TIMEOUT {
            // It may be only the connection that died. If the rows did go in, this is a conflict.
            outcome = self.store(writes).await;
        }
        let at = Instant::now();
        METRICS.commit_seconds.observe((at - started).as_secs_f64());

        let failure = outcome.as_ref().err().filter(|error| !is_lost_race(error));
        // Updates alone may match no row, and so succeed on a database that takes no writes.
        if failure.is_none() && writes.iter().all(|write| write.rows().next().is_none()) {
            return outcome;
        }
        let last = self.last_commit.send_replace(Some(Commit { at, succeeded: failure.is_none() }));
        match (last.is_none_or(|commit| commit.succeeded), failure) {
            (true, Some(error)) => tracing::error!(%error, "the database takes no writes"),
            (false, None) => tracing::info!("the database takes writes again"),
            _ => {}
        }
        outcome
    }

    async fn store(&mut self, writes: &[&Write]) -> Result<(), Error> {
        let is_local = self.is_local();
        let connection = match &mut self.connection {
            Some(connection) => connection,
            none => none.insert(with_timeout(self.database.connection_for_writer()).await?),
        };
        let outcome = match is_local {
            // A slow disk is waited for: SQLite would finish the commit, and nobody would hear of it.
            true => batch::store(connection, writes).await.map_err(Error::from),
            false => with_timeout(batch::store(connection, writes)).await,
        };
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
