//! What the nodes on one PostgreSQL database tell each other, through it.
//!
//! A notification is only a hint to read a table, so one that is lost costs time and nothing else.
//! Each node keeps one session, which listens and holds an advisory lock; the lock is what shows
//! that the node, and so its rows in `presence`, are alive. A node that nobody is using
//! needs neither, and hangs up so that the database can sleep.

use std::{
    collections::{HashMap, HashSet},
    ops::Add,
    sync::Arc,
    time::Duration,
};

use anyhow::anyhow;
use parking_lot::Mutex;
use sqlx::{
    postgres::{PgListener, PgNotification, PgPoolOptions},
    query, query_as, query_scalar, raw_sql,
};
use tokio::{
    sync::{Notify, mpsc, watch},
    time::{Instant, MissedTickBehavior, interval_at, sleep, timeout},
};

use super::{
    database::Database,
    error::{Error, with_timeout},
    notice::{self, LOG_CHANNEL, Notice},
    postgres::{Pool, STATEMENT_TIMEOUT},
};
use crate::{room_id::RoomId, throttle::Throttle};

/// Its payload is the sending node, then rooms.
const PRESENCE_CHANNEL: &str = "yokohama_presence";
/// A payload holds 8,000 bytes.
const ROOMS_IN_PAYLOAD: usize = 200;
/// How often a node looks for dead ones, which also proves its own session alive.
const ROLL_CALL: Duration = Duration::from_secs(2);
/// Before reconnecting. It doubles with each failure, until a session has lasted.
const SHORTEST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(4);
/// How long a node stays in touch with no socket open and nothing written.
const LINGER: Duration = Duration::from_secs(15);

/// A room's sockets, counted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Presence {
    pub red: i32,
    pub blue: i32,
    pub spectators: i32,
}

impl Add for Presence {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            red: self.red + other.red,
            blue: self.blue + other.blue,
            spectators: self.spectators + other.spectators,
        }
    }
}

pub(super) struct Cluster(Arc<Node>);

struct Node {
    id: i64,
    pool: Arc<Pool>,
    notices: mpsc::Sender<Notice>,
    register: Mutex<Register>,
    register_changed: Notify,
    last_used: Mutex<Instant>,
    used: Notify,
    is_asleep: watch::Sender<bool>,
}

/// Who is connected to this node.
#[derive(Default)]
struct Register {
    rooms: HashMap<RoomId, Presence>,
    unpublished: HashSet<RoomId>,
}

impl Cluster {
    pub async fn join(pool: &Arc<Pool>, notices: mpsc::Sender<Notice>) -> anyhow::Result<Self> {
        let node = Arc::new(Node {
            id: rand::random(),
            pool: pool.clone(),
            notices,
            register: Mutex::default(),
            register_changed: Notify::new(),
            last_used: Mutex::new(Instant::now()),
            used: Notify::new(),
            is_asleep: watch::Sender::new(false),
        });
        let session = with_timeout(node.open_session()).await.map_err(|error| {
            anyhow!(
                "cannot listen for other nodes: {error}. \
                 It takes PostgreSQL 14 or later, reached directly or through a session pooler."
            )
        })?;
        tokio::spawn(node.clone().keep_in_touch(session));
        Ok(Self(node))
    }

    pub fn announce(&self, room: RoomId, presence: Presence) {
        let mut register = self.0.register.lock();
        match presence == Presence::default() {
            true => register.rooms.remove(&room),
            false => register.rooms.insert(room, presence),
        };
        register.unpublished.insert(room);
        self.0.register_changed.notify_one();
        self.stay_awake();
    }

    pub fn stay_awake(&self) {
        *self.0.last_used.lock() = Instant::now();
        self.0.used.notify_one();
    }

    pub fn is_asleep(&self) -> bool {
        *self.0.is_asleep.borrow()
    }

    /// Completes when the node is in use, without being a use of it.
    pub async fn awake(&self) {
        let _ = self.0.is_asleep.subscribe().wait_for(|&is_asleep| !is_asleep).await;
    }

    pub async fn presence_elsewhere(
        &self,
        database: &Database,
        room: RoomId,
    ) -> Result<Presence, Error> {
        // While every node sleeps, none clears a dead one's rows away.
        const SQL: &str = "
            SELECT red, blue, spectators FROM presence
            WHERE room = $1 AND node <> $2 AND NOT pg_try_advisory_xact_lock_shared(node)";
        let rows = query_as(SQL).bind(room.to_string()).bind(self.0.id);
        let rows = database.run_on_postgres(async |db| rows.fetch_all(db).await).await?.into_iter();
        let nodes = rows.map(|(red, blue, spectators)| Presence { red, blue, spectators });
        Ok(nodes.fold(Presence::default(), Add::add))
    }
}

impl Node {
    async fn open_session(&self) -> sqlx::Result<PgListener> {
        // Where connections are scarce, this waits for one and leaves its room to the session.
        self.pool.acquire().await?.close().await;
        // In a pool of its own, so that dropping the listener ends the session and frees the lock.
        let pool =
            PgPoolOptions::new().max_connections(1).connect_lazy_with(self.pool.options.clone());
        let mut session = PgListener::connect_with(&pool).await?;
        session.eager_reconnect(false);
        // A machine that vanishes closes no connection, so PostgreSQL must time it out.
        raw_sql("SET idle_session_timeout = '15s'").execute(&mut session).await?;
        raw_sql(STATEMENT_TIMEOUT).execute(&mut session).await?;
        self.take_lock(&mut session).await?;
        // What an earlier session left is published again, whether or not it still holds.
        let left = query_scalar("SELECT room FROM presence WHERE node = $1").bind(self.id);
        let left: Vec<String> = left.fetch_all(&mut session).await?;
        self.register
            .lock()
            .unpublished
            .extend(left.iter().filter_map(|room| room.parse::<RoomId>().ok()));
        session.listen_all([LOG_CHANNEL, PRESENCE_CHANNEL]).await?;
        // A write, so that a read-only database is not taken for a mended one.
        self.forget_dead_nodes(&mut session).await?;
        Ok(session)
    }

    async fn take_lock(&self, session: &mut PgListener) -> sqlx::Result<()> {
        // An earlier session whose connection fell silent would hold it until it timed out.
        const END_EARLIER: &str = "
            SELECT pg_terminate_backend(pid) FROM pg_locks
            WHERE locktype = 'advisory' AND mode = 'ExclusiveLock' AND granted
            AND (classid::bigint << 32 | objid::bigint) = $1";
        // A provider may forbid this, which costs only the wait.
        let _ = query(END_EARLIER).bind(self.id).execute(&mut *session).await;
        query("SELECT pg_advisory_lock($1)").bind(self.id).execute(session).await.map(drop)
    }

    async fn keep_in_touch(self: Arc<Self>, first: PgListener) {
        let (mut session, mut pause) = (Ok(first), SHORTEST_PAUSE);
        let (warnings, mut has_warned) = (Throttle::default(), false);
        loop {
            let began = Instant::now();
            let outcome = async { self.attend(session?).await }.await;
            if began.elapsed() > LONGEST_PAUSE {
                pause = SHORTEST_PAUSE;
            }
            match outcome {
                Ok(()) => self.sleep_until_used().await,
                Err(_) if self.is_unused() => self.sleep_until_used().await,
                Err(error) => {
                    // The first failure says how touch was lost; the next says why it stays lost.
                    if !has_warned || warnings.due().is_some() {
                        tracing::warn!(%error, "out of touch with the other nodes");
                    }
                    has_warned = true;
                    sleep(pause).await;
                    pause = LONGEST_PAUSE.min(pause * 2);
                }
            }
            session = with_timeout(self.open_session()).await;
            if session.is_ok() {
                if std::mem::take(&mut has_warned) {
                    tracing::info!("in touch with the other nodes again");
                }
                self.catch_up().await;
            }
        }
    }

    /// Makes up for a time without a session, in both directions.
    async fn catch_up(&self) {
        {
            let Register { rooms, unpublished } = &mut *self.register.lock();
            unpublished.extend(rooms.keys());
        }
        self.register_changed.notify_one();
        let _ = self.notices.send(Notice::Missed).await;
    }

    fn is_unused(&self) -> bool {
        self.register.lock().rooms.is_empty() && self.last_used.lock().elapsed() > LINGER
    }

    async fn sleep_until_used(&self) {
        self.is_asleep.send_replace(true);
        while self.is_unused() {
            // Again and again, since a read opens a connection without waking the node.
            self.pool.close_idle().await;
            let _ = timeout(LINGER, self.used.notified()).await;
        }
        self.is_asleep.send_replace(false);
    }

    /// Runs until the session fails, or the node falls out of use.
    async fn attend(&self, mut session: PgListener) -> Result<(), Error> {
        let mut roll_call = interval_at(Instant::now() + ROLL_CALL, ROLL_CALL);
        roll_call.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                notification = session.try_recv() => {
                    let closed = || Error::Unreachable("the connection was closed".into());
                    for notice in self.notices_in(&notification?.ok_or_else(closed)?) {
                        let _ = self.notices.send(notice).await;
                    }
                }
                () = self.register_changed.notified() => {
                    with_timeout(self.publish(&mut session)).await?;
                }
                _ = roll_call.tick() => match self.is_unused() {
                    true => return Ok(()),
                    false => with_timeout(self.forget_dead_nodes(&mut session)).await?,
                },
            }
        }
    }

    fn notices_in(&self, notification: &PgNotification) -> Vec<Notice> {
        let mut words = notification.payload().split(' ');
        if notification.channel() == LOG_CHANNEL {
            notice::in_log_payload(notification.payload()).collect()
        } else if words.next() == Some(&self.id.to_string()) {
            Vec::new()
        } else {
            words.filter_map(|room| room.parse().ok().map(Notice::Presence)).collect()
        }
    }

    async fn publish(&self, session: &mut PgListener) -> sqlx::Result<()> {
        const SQL: &str = "
            WITH changes (room, red, blue, spectators) AS (
                SELECT * FROM unnest($2::text[], $3::int[], $4::int[], $5::int[])
            ), emptied AS (
                DELETE FROM presence WHERE node = $1
                AND room IN (SELECT room FROM changes WHERE red + blue + spectators = 0)
            )
            INSERT INTO presence (node, room, red, blue, spectators)
            SELECT $1, * FROM changes WHERE red + blue + spectators > 0
            ON CONFLICT (room, node) DO UPDATE
            SET red = excluded.red, blue = excluded.blue, spectators = excluded.spectators";
        let (rooms, counts): (Vec<String>, Vec<Presence>) = {
            let Register { rooms, unpublished } = &mut *self.register.lock();
            let presence = |room| rooms.get(&room).copied().unwrap_or_default();
            unpublished.drain().map(|room| (room.to_string(), presence(room))).unzip()
        };
        query(SQL)
            .bind(self.id)
            .bind(&rooms)
            .bind(counts.iter().map(|count| count.red).collect::<Vec<_>>())
            .bind(counts.iter().map(|count| count.blue).collect::<Vec<_>>())
            .bind(counts.iter().map(|count| count.spectators).collect::<Vec<_>>())
            .execute(&mut *session)
            .await?;
        notify_presence(session, &self.id.to_string(), &rooms).await
    }

    async fn forget_dead_nodes(&self, session: &mut PgListener) -> sqlx::Result<()> {
        const SQL: &str = "
            WITH nodes AS MATERIALIZED (SELECT DISTINCT node FROM presence WHERE node <> $1)
            DELETE FROM presence
            WHERE node IN (SELECT node FROM nodes WHERE pg_try_advisory_xact_lock_shared(node))
            RETURNING room";
        let rooms: Vec<String> = query_scalar(SQL).bind(self.id).fetch_all(&mut *session).await?;
        // In no node's name, since this one must hear of it too.
        notify_presence(session, "-", &rooms).await
    }
}

async fn notify_presence(
    session: &mut PgListener,
    from: &str,
    rooms: &[String],
) -> sqlx::Result<()> {
    for rooms in rooms.chunks(ROOMS_IN_PAYLOAD) {
        let payload = format!("{from} {}", rooms.join(" "));
        let notify = query("SELECT pg_notify($1, $2)").bind(PRESENCE_CHANNEL).bind(payload);
        notify.execute(&mut *session).await?;
    }
    Ok(())
}
