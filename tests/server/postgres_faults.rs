//! A PostgreSQL that is silent, locked, read-only, short of connections, or asleep.

use std::time::Duration;

use futures_util::future::join_all;
use reqwest::Url;
use serde_json::json;
use sqlx::{Connection, PgConnection, raw_sql};

use crate::support::*;

on_postgres!(
    connections_that_fall_silent_after_an_answer_are_replaced,
    a_firewall_that_forgets_idle_connections_costs_no_move,
    a_locked_table_leaves_no_backends_behind,
    a_read_only_database_is_left_in_peace_until_it_is_mended,
    a_health_probe_that_gets_no_answer_leaves_no_room_behind,
    with_too_few_connections_work_waits_and_the_log_says_why,
    an_idle_node_lets_the_database_sleep_and_misses_nothing,
);

/// The statuses of simultaneous requests that each read the database for a room that it lacks.
async fn reads(server: &Server, count: usize) -> Vec<u16> {
    let read = async |number| server.get(&format!("/api/rooms/{number:032}")).await.0;
    join_all((0..count).map(read)).await
}

/// A node whose connections [`backends`] counts. It is slow to ping, since a test's clients answer
/// only while they are being read.
fn counted_node(location: &str) -> Server {
    let flags = ["--no-rate-limits", "--timeout", "60"];
    Server::spawn(Server::command(location).args(flags).env("PGAPPNAME", "counted"))
}

const COUNTED: &str =
    "FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'counted'";

async fn backends(database: &Database) -> usize {
    database.texts(&format!("SELECT pid::text {COUNTED}")).await.len()
}

async fn name_of(database: &Database) -> String {
    database.texts("SELECT current_database()::text").await.remove(0)
}

async fn connections_that_fall_silent_after_an_answer_are_replaced(database: Database) {
    let relay = Relay::to(&database);
    let server = counted_node(&relay.location);
    let mut table = Table::new(&server).await;
    let nobodys = "f".repeat(32);
    relay.fall_silent_after(&nobodys);
    for _ in 0..5 {
        assert_eq!(server.get(&format!("/api/rooms/{nobodys}")).await.0, 404);
    }
    table.reconnect(&server).await;
    table.play(4).await;
}

async fn a_firewall_that_forgets_idle_connections_costs_no_move(database: Database) {
    let relay = Relay::to(&database);
    let (server, other) = (counted_node(&relay.location), Server::start(&database));
    let mut table = Table::across(&server, &other).await;
    assert_eq!(reads(&server, 6).await, [404; 6]);

    // Two roll calls make a pause, in which the writer's connection is idle too.
    relay.take_sent();
    for _ in 0..2 {
        while relay.take_sent().is_empty() {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
    relay.forget_connections();
    table.red_says("Still there?").await;
    assert_eq!(reads(&server, 6).await, [404; 6]);
    // Blue's moves arrive by the listening connection, which was forgotten as well.
    table.play(6).await;
}

async fn a_locked_table_leaves_no_backends_behind(database: Database) {
    let server = counted_node(&database.location);
    let mut table = Table::new(&server).await;
    let mut locker = PgConnection::connect(&database.location).await.unwrap();
    raw_sql("BEGIN; LOCK TABLE entries").execute(&mut locker).await.unwrap();
    for _ in 0..2 {
        let (statuses, (health, _)) = tokio::join!(reads(&server, 3), server.get("/healthz"));
        assert_eq!((statuses, health), (vec![503; 3], 503));
    }
    eventually("at most five are left", async || backends(&database).await <= 5).await;
    server.logged("statement timeout").await;

    locker.close().await.unwrap();
    table.play(4).await;
}

async fn a_read_only_database_is_left_in_peace_until_it_is_mended(database: Database) {
    let relay = Relay::to(&database);
    let server = counted_node(&relay.location);
    let mut table = Table::new(&server).await;
    let mut idle = Vec::new();
    for _ in 0..20 {
        idle.push(Client::sit(&server, &server.create(json!({"name": "Cho"})).await).await);
    }
    let setting =
        format!("DATABASE {} SET default_transaction_read_only", name_of(&database).await);
    database.execute(&format!("ALTER {setting} = on")).await;
    database.execute(&format!("SELECT pg_terminate_backend(pid) {COUNTED}")).await;

    server.logged("read-only").await;
    relay.take_sent();
    let before = relay.connections();
    eventually("it has tried again", async || relay.connections() > before + 2).await;
    assert!(!relay.take_sent().contains("FROM entries"), "an idle room was read");
    // The last commit vouches for the database for a second.
    eventually("it is unhealthy", async || server.get("/healthz").await.0 == 503).await;

    database.execute(&format!("BEGIN READ WRITE; ALTER {setting} = off; COMMIT")).await;
    eventually("it is healthy", async || server.get("/healthz").await.0 == 200).await;
    table.play(4).await;
    server.logged("in touch with the other nodes again").await;
}

async fn a_health_probe_that_gets_no_answer_leaves_no_room_behind(database: Database) {
    let relay = Relay::to(&database);
    let server = counted_node(&relay.location);
    // The probe's entry is all spaces, and no statement is indented so far.
    relay.lose_the_answer_to(" ".repeat(100).leak());
    server.get("/healthz").await;
    assert!(relay.has_lost_it());
    assert_eq!(database.texts("SELECT id FROM rooms").await, [""; 0]);
}

async fn with_too_few_connections_work_waits_and_the_log_says_why(database: Database) {
    let name = name_of(&database).await;
    let role = format!("CREATE ROLE {name} LOGIN PASSWORD 'thrifty' CONNECTION LIMIT 3");
    database.execute(&format!("{role}; GRANT ALL ON SCHEMA public TO {name}")).await;
    let mut url = Url::parse(&database.location).unwrap();
    url.set_username(&name).and(url.set_password(Some("thrifty"))).unwrap();

    let server = counted_node(url.as_str());
    let mut table = Table::new(&server).await;
    let (statuses, _) = tokio::join!(reads(&server, 40), table.play(20));
    assert_eq!(statuses, [404; 40]);
    assert!(
        server.logged("no connection to spare").await.contains("too many connections for role")
    );
}

async fn an_idle_node_lets_the_database_sleep_and_misses_nothing(database: Database) {
    let relay = Relay::to(&database);
    let (server, other) = (counted_node(&relay.location), Server::start(&database));
    let red = server.create(json!({"name": "Aki", "first": "red"})).await;
    let check_health =
        || succeeds(binary().args(["health", "--no-wake", "--listen", &server.address]));
    eventually("it has hung up", async || {
        tokio::time::sleep(Duration::from_millis(500)).await;
        check_health() == "ok\n" && backends(&database).await == 0
    })
    .await;
    let connections = relay.connections();
    check_health();
    assert_eq!(relay.connections(), connections);

    let mut waiting = Client::sit(&server, &red).await;
    let blue = other.join(&red.room, "Ben").await;
    waiting.expect("snapshot").await;
    let mut table = Table::resume(&server, &other, [red, blue]).await;
    table.blue.until(|blue| blue.room["players"]["red"]["online"] == true).await;
    table.play(8).await;
    let is_warning = |line: &str| line.contains("WARN") && !line.contains("YOKOHAMA_TEST_SEED");
    assert!(!server.log().lines().any(is_warning), "{}", server.log());
}
