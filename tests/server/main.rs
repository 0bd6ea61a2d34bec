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

/// The same, and on SQLite too, but for those after a semicolon.
macro_rules! on_both_databases {
    ($($test:ident),+ $(,)? $(; $($postgres_only:ident),+ $(,)?)?) => {
        on_postgres!($($test),+ $($(, $postgres_only)+)?);
        mod sqlite {$(
            #[tokio::test]
            async fn $test() {
                super::$test(crate::support::Database::sqlite()).await;
            }
        )+}
    };
}

mod alerts;
mod attempts;
mod backup;
mod clocks;
mod computer;
mod crashes;
mod expiry;
mod fairness;
mod faults;
mod fixtures;
mod guard;
mod host_commands;
mod hosting;
mod lavish;
mod limits;
mod nodes;
mod nonsense;
mod older_nodes;
mod passphrase;
mod play;
mod players;
mod postgres_faults;
mod postgres_setup;
mod proxies;
mod rematch_sets;
mod review;
mod sets;
mod so_far;
mod social;
mod start;
mod support;
mod upgrades;
