//! A node's few connections. sqlx's pool tests a connection with no deadline, so a silent one keeps
//! its place for ever; and when PostgreSQL has no connection to spare, it does not wait for ours.

use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
    time::Duration,
};

use parking_lot::Mutex;
use sqlx::{
    ConnectOptions, Connection, Executor, PgConnection, postgres::PgConnectOptions, raw_sql,
};
use tokio::{
    sync::{Notify, OwnedSemaphorePermit, Semaphore},
    time::{Instant, timeout, timeout_at},
};
use tokio_util::sync::CancellationToken;

use crate::throttle::Throttle;

/// PostgreSQL gives up a second before we would. A backend that is waiting for a lock does not
/// notice that its client has gone, so otherwise each retry would leave one more behind.
pub const STATEMENT_TIMEOUT: &str = "SET statement_timeout = '4s'";
/// So that a node that vanishes does not keep its locks.
const TRANSACTION_TIMEOUT: &str = "SET idle_in_transaction_session_timeout = '15s'";
const READERS: usize = 3;
/// Short, since all that a false alarm costs is a new connection.
const PING_TIMEOUT: Duration = Duration::from_secs(1);
/// Between attempts to connect to a database that has no connection to spare.
const FULL_PAUSE: Duration = Duration::from_secs(1);
const TOO_MANY_CONNECTIONS: &str = "53300";

pub struct Pool {
    pub options: PgConnectOptions,
    /// The writer has a place of its own, but the connections are shared: there may be too few.
    readers: Arc<Semaphore>,
    writer: Arc<Semaphore>,
    idle: Mutex<Vec<PgConnection>>,
    returned: Notify,
    /// The queue for a connection, so that none who waits is overtaken.
    turn: tokio::sync::Mutex<()>,
    /// The earliest time to open another.
    full_until: Mutex<Instant>,
    shortage: Throttle,
    closed: CancellationToken,
}

/// Dropping it gives the connection back.
pub struct Lease {
    pool: Arc<Pool>,
    held: Option<(PgConnection, OwnedSemaphorePermit)>,
    is_reusable: bool,
}

impl Pool {
    /// Opens the first connection at once, to report what is wrong with the options.
    pub async fn open(options: PgConnectOptions) -> sqlx::Result<Arc<Self>> {
        let first = connect(&options).await?;
        Ok(Arc::new(Self {
            options,
            readers: Arc::new(Semaphore::new(READERS)),
            writer: Arc::new(Semaphore::new(1)),
            idle: Mutex::new(vec![first]),
            returned: Notify::new(),
            turn: ().into(),
            full_until: Mutex::new(Instant::now()),
            shortage: Throttle::default(),
            closed: CancellationToken::new(),
        }))
    }

    pub async fn acquire(self: &Arc<Self>) -> sqlx::Result<Lease> {
        self.lease(&self.readers).await
    }

    pub async fn acquire_for_writer(self: &Arc<Self>) -> sqlx::Result<Lease> {
        self.lease(&self.writer).await
    }

    async fn lease(self: &Arc<Self>, places: &Arc<Semaphore>) -> sqlx::Result<Lease> {
        let place = places.clone().acquire_owned().await.map_err(|_| sqlx::Error::PoolClosed)?;
        loop {
            let (mut connection, is_new) = self.take_or_connect().await?;
            if is_new || answers(&mut connection).await {
                let held = Some((connection, place));
                return Ok(Lease { pool: self.clone(), held, is_reusable: true });
            }
            self.forget_idle();
        }
    }

    /// A connection, and whether it is new.
    async fn take_or_connect(&self) -> sqlx::Result<(PgConnection, bool)> {
        loop {
            if let Some(connection) = self.take_idle().await {
                return Ok((connection, false));
            }
            match connect(&self.options).await {
                Err(sqlx::Error::Database(error))
                    if error.code() == Some(TOO_MANY_CONNECTIONS.into()) =>
                {
                    if let Some(times) = self.shortage.due() {
                        tracing::warn!(
                            %error,
                            times,
                            "PostgreSQL has no connection to spare, so work waits for those that \
                             are open; a node uses up to five"
                        );
                    }
                    *self.full_until.lock() = Instant::now() + FULL_PAUSE;
                }
                outcome => return Ok((outcome?, true)),
            }
        }
    }

    /// An idle connection, or none if it is worth trying to open one.
    async fn take_idle(&self) -> Option<PgConnection> {
        let _turn = self.turn.lock().await;
        loop {
            let (idle, full_until) = (self.idle.lock().pop(), *self.full_until.lock());
            if idle.is_some() || full_until <= Instant::now() {
                return idle;
            }
            let _ = timeout_at(full_until, self.returned.notified()).await;
        }
    }

    /// What broke one connection, be it a firewall, a restart or a failover, broke the others too.
    fn forget_idle(&self) {
        self.idle.lock().clear();
    }

    /// Completes when [`Pool::close`] is called.
    pub async fn closing(&self) {
        self.closed.cancelled().await;
    }

    /// Waits for the work under way.
    pub async fn close(&self) {
        self.closed.cancel();
        for (places, count) in [(&self.writer, 1), (&self.readers, READERS as u32)] {
            let _all = places.acquire_many(count).await;
            places.close();
        }
        self.close_idle().await;
    }

    pub async fn close_idle(&self) {
        let idle = std::mem::take(&mut *self.idle.lock());
        for connection in idle {
            close(connection).await;
        }
    }
}

async fn connect(options: &PgConnectOptions) -> sqlx::Result<PgConnection> {
    let mut connection = options.connect().await?;
    // Not as startup options, which PgBouncer refuses.
    for setting in [STATEMENT_TIMEOUT, TRANSACTION_TIMEOUT] {
        connection.execute(raw_sql(setting)).await?;
    }
    Ok(connection)
}

/// This also finishes what its last user left: an unread answer, or a transaction to roll back.
async fn answers(connection: &mut PgConnection) -> bool {
    matches!(timeout(PING_TIMEOUT, connection.ping()).await, Ok(Ok(())))
}

async fn close(connection: PgConnection) {
    let _ = timeout(PING_TIMEOUT, connection.close()).await;
}

impl Lease {
    /// Lifts the time limits, for a migration or a copy.
    pub async fn allow_long_work(&mut self) -> sqlx::Result<()> {
        self.is_reusable = false;
        let sql = "RESET statement_timeout; RESET idle_in_transaction_session_timeout";
        self.execute(raw_sql(sql)).await.map(drop)
    }

    /// For a connection that may be broken.
    pub fn discard(mut self) {
        self.is_reusable = false;
        self.pool.forget_idle();
    }

    /// Ends the session, which leaves room for one outside the pool.
    pub async fn close(mut self) {
        if let Some((connection, _place)) = self.held.take() {
            close(connection).await;
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let Some((mut connection, place)) = self.held.take() else { return };
        let (pool, is_reusable) = (self.pool.clone(), self.is_reusable);
        tokio::spawn(async move {
            if is_reusable && answers(&mut connection).await {
                pool.idle.lock().push(connection);
                pool.returned.notify_one();
            } else {
                close(connection).await;
            }
            drop(place);
        });
    }
}

impl Deref for Lease {
    type Target = PgConnection;

    fn deref(&self) -> &PgConnection {
        &self.held.as_ref().expect("held until the lease ends").0
    }
}

impl DerefMut for Lease {
    fn deref_mut(&mut self) -> &mut PgConnection {
        &mut self.held.as_mut().expect("held until the lease ends").0
    }
}
