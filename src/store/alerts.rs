//! Taking push messages off their queue, and the key that signs them.

use sqlx::{query, query_as, query_scalar};

use super::{Store, connection::pooled, error::Error, write::AlertId};
use crate::time::Millis;

/// A push message that this node is to send.
#[derive(Default)]
pub struct ClaimedAlert {
    pub id: AlertId,
    pub body: String,
    /// This one included.
    pub attempts: i64,
    pub player: String,
    pub subscription: String,
}

impl Store {
    pub async fn next_alert_at(&self) -> Result<Option<Millis>, Error> {
        pooled!(self, db => query_scalar("SELECT min(due_at) FROM alerts").fetch_one(db).await)
    }

    /// Takes up to `most` alerts that are due, by putting them off until `lease`. No other node then
    /// takes them, unless this one dies before it has dealt with them.
    pub async fn claim_alerts(
        &self,
        now: Millis,
        lease: Millis,
        most: u32,
    ) -> Result<Vec<ClaimedAlert>, Error> {
        const SQL: &str = "
            UPDATE alerts SET due_at = $2, attempts = attempts + 1
            WHERE due_at <= $1 AND (room, subscription, kind) IN (
                SELECT room, subscription, kind FROM alerts WHERE due_at <= $1
                ORDER BY due_at LIMIT $3)
            RETURNING room, subscription, kind, cause, body, attempts,
                (SELECT player FROM subscriptions WHERE id = subscription),
                (SELECT subscriptions.body FROM subscriptions WHERE id = subscription)";
        type Columns = (String, String, String, i64, String, i64, String, String);
        let rows: Vec<Columns> = pooled!(self, db => {
            query_as(SQL).bind(now).bind(lease).bind(i64::from(most)).fetch_all(db).await
        })?;
        let alerts = rows.into_iter().map(|row| {
            let (room, id, kind, cause, body, attempts, player, subscription) = row;
            let id = AlertId { room, subscription: id, kind, cause };
            ClaimedAlert { id, body, attempts, player, subscription }
        });
        Ok(alerts.collect())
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
