//! Tests of the real binary, over real sockets. They send literal JSON, so the wire is what is pinned.
#![cfg(unix)]

/// Runs each of these tests, `async fn(Database)`, on a fresh PostgreSQL database.
macro_rules! on_postgres {
    ($($test:ident),+ $(,)?) => {
        mod postgres {$(
            #[tokio::test]
            #[ignore = "needs PostgreSQL: see docs/development.md"]
            async fn $test() {
                super::$test(crate::support::Database::postgres().await).await;
            }
        )+}
    };
}

/// The same, and on SQLite too.
macro_rules! on_both_databases {
    ($($test:ident),+ $(,)?) => {
        on_postgres!($($test),+);
        mod sqlite {$(
            #[tokio::test]
            async fn $test() {
                super::$test(crate::support::Database::sqlite()).await;
            }
        )+}
    };
}

mod backup;
mod computer;
mod crashes;
mod doors;
mod expiry;
mod faults;
mod fixtures;
mod hosting;
mod limits;
mod nodes;
mod nonsense;
mod play;
mod proxies;
mod social;
mod start;
mod support;
