//! Taking alerts off their queue, the devices that they go to, and the key that signs them.

use serde::de::DeserializeOwned;
use sqlx::{query, query_as, query_scalar};

use super::{
    Store,
    connection::pooled,
    error::Error,
    write::{AlertId, Update},
};
use crate::time::{Millis, SECOND};

/// An alert that a node of version 0.2 has queued is taken over once it is so late.
const ABANDONED: Millis = 2 * SECOND;

/// An alert that this node is to send.
pub struct ClaimedAlert {
    pub id: AlertId,
    /// This one included.
    pub attempts: i64,
    /// As the migration explains.
    pub sent_to: String,
}

/// A subscription, and whose it is.
pub struct Device {
    pub id: String,
    pub player: String,
}

impl ClaimedAlert {
    pub fn mark_sent(&mut self, device: &Device) {
        self.sent_to.extend(device.id.chars().take(8).chain([' ']));
    }
}

impl Store {
    pub async fn next_alert_at(&self) -> Result<Option<Millis>, Error> {
        const SQL: &str = "
            SELECT min(at) FROM (
                SELECT min(due_at) AS at FROM seat_alerts
                UNION ALL SELECT min(due_at) + $1 FROM alerts) AS queues";
        pooled!(self, db => query_scalar(SQL).bind(ABANDONED).fetch_one(db).await)
    }

    /// Takes up to `most` alerts that are due, by putting them off until `lease`. No other node then
    /// takes them, unless this one dies before it has dealt with them. A room's come in the order
    /// of their causes.
    pub async fn claim_alerts(
        &self,
        now: Millis,
        lease: Millis,
        most: u32,
    ) -> Result<Vec<ClaimedAlert>, Error> {
        const SQL: &str = "
            UPDATE seat_alerts SET due_at = $2, attempts = attempts + 1
            WHERE due_at <= $1 AND (room, seat, kind) IN (
                SELECT room, seat, kind FROM seat_alerts WHERE due_at <= $1
                ORDER BY due_at LIMIT $3)
            RETURNING room, seat, kind, cause, attempts, sent_to";
        let mut rows: Vec<(String, String, String, i64, i64, String)> = pooled!(self, db => {
            query_as(SQL).bind(now).bind(lease).bind(i64::from(most)).fetch_all(db).await
        })?;
        if rows.is_empty() {
            self.update(vec![Update::AdoptAlerts { due_by: now - ABANDONED }]).await?;
        }
        rows.sort_by_key(|&(_, _, _, cause, ..)| cause);
        // A kind that only a later version knows is left to that one's nodes.
        let alerts = rows.into_iter().filter_map(|(room, seat, kind, cause, attempts, sent_to)| {
            let (room, seat, kind) = (room.parse().ok()?, variant(&seat)?, variant(&kind)?);
            let id = AlertId { room, seat, kind, cause: cause as u32 };
            Some(ClaimedAlert { id, attempts, sent_to })
        });
        Ok(alerts.collect())
    }

    /// The devices of the alert's seat that have yet to get it, each with its subscription's JSON.
    pub async fn devices_awaiting(
        &self,
        alert: &ClaimedAlert,
    ) -> Result<Vec<(Device, String)>, Error> {
        const SQL: &str = "
            SELECT id, player, body FROM seats JOIN subscriptions USING (player)
            WHERE room = $1 AND seat = $2 AND $3 NOT LIKE '%' || substr(id, 1, 8) || '%'";
        let (room, seat) = (alert.id.room.to_string(), alert.id.seat.to_string());
        let rows: Vec<(String, String, String)> = pooled!(self, db => {
            query_as(SQL).bind(room).bind(seat).bind(&alert.sent_to).fetch_all(db).await
        })?;
        Ok(rows.into_iter().map(|(id, player, body)| (Device { id, player }, body)).collect())
    }

    pub async fn has_subscription(&self, id: &str) -> Result<bool, Error> {
        const SQL: &str = "SELECT EXISTS (SELECT 1 FROM subscriptions WHERE id = $1)";
        pooled!(self, db => query_scalar(SQL).bind(id).fetch_one(db).await)
    }

    /// The secret of this name. The first node to ask decides what it is.
    pub async fn secret(&self, name: &str, if_new: &str) -> Result<String, Error> {
        const KEEP: &str =
            "INSERT INTO secrets (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        const READ: &str = "SELECT value FROM secrets WHERE name = $1";
        pooled!(self, db => {
            query(KEEP).bind(name).bind(if_new).execute(&mut *db).await?;
            query_scalar(READ).bind(name).fetch_one(db).await
        })
    }
}

/// The variant of an enum that has this name in JSON.
fn variant<T: DeserializeOwned>(name: &str) -> Option<T> {
    serde_json::from_value(name.into()).ok()
}
