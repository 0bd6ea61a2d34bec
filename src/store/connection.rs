//! A connection to either database. Most statements are the same in both dialects.

use serde::Serialize;
use sqlx::{Sqlite, pool::PoolConnection, query_scalar};

use super::postgres::Lease;

pub(super) enum Connection {
    Sqlite(PoolConnection<Sqlite>),
    Postgres(Lease),
}

/// Compiles one expression for each kind of connection.
macro_rules! either {
    ($connection:expr, $name:ident => $body:expr) => {
        match $connection {
            Connection::Sqlite(pooled) => {
                let $name = &mut **pooled;
                $body
            }
            Connection::Postgres(pooled) => {
                let $name = &mut **pooled;
                $body
            }
        }
    };
}

/// Runs something short on a connection from a store's pool, of either kind.
macro_rules! pooled {
    ($store:expr, $name:ident => $body:expr) => {
        $store.database.run(async |connection| {
            use $crate::store::connection::{Connection, either};
            either!(connection, $name => $body)
        }).await
    };
}
pub(super) use {either, pooled};

impl Connection {
    pub async fn has_table(&mut self, name: &str) -> sqlx::Result<bool> {
        let sql = match self {
            Self::Sqlite(_) => "SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = $1)",
            Self::Postgres(_) => "SELECT to_regclass($1) IS NOT NULL",
        };
        either!(self, db => query_scalar(sql).bind(name).fetch_one(db).await)
    }

    /// None, if there is no such table.
    pub async fn columns(&mut self, table: &str) -> sqlx::Result<Vec<String>> {
        let sql = match self {
            Self::Sqlite(_) => "SELECT name FROM pragma_table_info($1)",
            Self::Postgres(_) => {
                "SELECT attname::text FROM pg_attribute WHERE attrelid = to_regclass($1)"
            }
        };
        either!(self, db => query_scalar(sql).bind(table).fetch_all(db).await)
    }

    /// Keeps a connection that may be broken out of the pool.
    pub fn discard(self) {
        match self {
            Self::Sqlite(connection) => drop(connection.detach()),
            Self::Postgres(lease) => lease.discard(),
        }
    }
}

pub(super) fn to_json(value: &impl Serialize) -> sqlx::Result<String> {
    serde_json::to_string(value).map_err(|error| sqlx::Error::Encode(error.into()))
}
