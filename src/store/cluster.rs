//! What the nodes on one PostgreSQL database tell each other, through it.
//!
//! A notification is only a hint to read a table, so one that is lost costs time and nothing else.
//! Each node keeps one session, which listens and holds an advisory lock; the lock is what shows
//! that the node, and so its rows in `presence`, are alive.

use std::{
    collections::{HashMap, HashSet},
    convert::Infallible,
    ops::Add,
    sync::Arc,
    time::Duration,
};

use anyhow::anyhow;
use parking_lot::Mutex;
use sqlx::{
    PgPool,
    postgres::{PgConnectOptions, PgListener, PgNotification, PgPoolOptions},
    query, query_as, query_scalar, raw_sql,
};
use tokio::{
    sync::{Notify, mpsc},
    time::{MissedTickBehavior, interval, sleep},
};

use super::{
    database::Database,
    error::{Error, with_timeout},
    notice::{self, LOG_CHANNEL, Notice},
};
use crate::room_id::RoomId;

/// Its payload is the sending node, then rooms.
const PRESENCE_CHANNEL: &str = "yokohama_presence";
/// A payload holds 8,000 bytes.
const ROOMS_IN_PAYLOAD: usize = 200;
/// How often a node looks for dead ones, which also proves its own session alive.
const ROLL_CALL: Duration = Duration::from_secs(2);
const RECONNECT_PAUSE: Duration = Duration::from_millis(250);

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
    options: PgConnectOptions,
    notices: mpsc::Sender<Notice>,
    register: Mutex<Register>,
    register_changed: Notify,
}

/// Who is connected to this node.
#[derive(Default)]
struct Register {
    rooms: HashMap<RoomId, Presence>,
    unpublished: HashSet<RoomId>,
}

impl Cluster {
    pub async fn join(pool: &PgPool, notices: mpsc::Sender<Notice>) -> anyhow::Result<Self> {
        let node = Arc::new(Node {
            id: rand::random(),
            options: (*pool.connect_options()).clone(),
            notices,
            register: Mutex::default(),
            register_changed: Notify::new(),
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
    }

    pub async fn presence_elsewhere(
        &self,
        database: &Database,
        room: RoomId,
    ) -> Result<Presence, Error> {
        const SQL: &str =
            "SELECT red, blue, spectators FROM presence WHERE room = $1 AND node <> $2";
        let rows = query_as(SQL).bind(room.to_string()).bind(self.0.id);
        let rows = database.run_on_postgres(async |db| rows.fetch_all(db).await).await?.into_iter();
        let nodes = rows.map(|(red, blue, spectators)| Presence { red, blue, spectators });
        Ok(nodes.fold(Presence::default(), Add::add))
    }
}

impl Node {
    async fn open_session(&self) -> sqlx::Result<PgListener> {
        // In a pool of its own, so that dropping the listener ends the session and frees the lock.
        let pool = PgPoolOptions::new().max_connections(1).connect_lazy_with(self.options.clone());
        let mut session = PgListener::connect_with(&pool).await?;
        session.eager_reconnect(false);
        // A machine that vanishes closes no connection, so PostgreSQL must time it out.
        raw_sql("SET idle_session_timeout = '15s'").execute(&mut session).await?;
        query("SELECT pg_advisory_lock($1)").bind(self.id).execute(&mut session).await?;
        // What an earlier session left is published again, whether or not it still holds.
        let left = query_scalar("SELECT room FROM presence WHERE node = $1").bind(self.id);
        let left: Vec<String> = left.fetch_all(&mut session).await?;
        self.register
            .lock()
            .unpublished
            .extend(left.iter().filter_map(|room| room.parse::<RoomId>().ok()));
        session.listen_all([LOG_CHANNEL, PRESENCE_CHANNEL]).await?;
        Ok(session)
    }

    async fn keep_in_touch(self: Arc<Self>, mut session: PgListener) {
        loop {
            let Err(error) = self.attend(session).await;
            tracing::warn!(%error, "lost touch with the other nodes");
            session = loop {
                sleep(RECONNECT_PAUSE).await;
                if let Ok(session) = with_timeout(self.open_session()).await {
                    break session;
                }
            };
            tracing::info!("in touch with the other nodes again");
            {
                let Register { rooms, unpublished } = &mut *self.register.lock();
                unpublished.extend(rooms.keys());
            }
            self.register_changed.notify_one();
            let _ = self.notices.send(Notice::Missed).await;
        }
    }

    async fn attend(&self, mut session: PgListener) -> Result<Infallible, Error> {
        let mut roll_call = interval(ROLL_CALL);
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
                _ = roll_call.tick() => with_timeout(self.forget_dead_nodes(&mut session)).await?,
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
