//! A failing database, a damaged room, a panic, and being told to stop.

use rustix::process::Signal;
use serde_json::json;

use crate::support::*;

on_both_databases!(
    while_the_database_fails_moves_are_refused_and_afterwards_play_resumes,
    the_computer_waits_out_a_failing_database,
    a_damaged_room_is_named_and_left_alone_while_others_play_on,
    a_database_from_a_newer_version_is_refused_unchanged,
    a_signal_to_stop_closes_sockets_with_the_restart_code,
);

/// Checks a server from the start of a fault to its end.
async fn assert_refuses_until(server: &Server, table: &mut Table, mend: impl AsyncFnOnce()) {
    let (seq, action) = (table.red.seq, table.any_action());
    let act = json!({"type": "act", "seq": seq, "action": action});
    assert_eq!(table.mover().refused(act).await, "storage_unavailable");
    assert_eq!(refusal(server.get("/healthz").await), "503 storage_unavailable");
    fails(binary().args(["health", "--listen", &server.address]), &["503"]);
    let creation = server.post("/api/rooms", json!({"name": "Aki"})).await;
    assert_eq!(refusal(creation), "503 storage_unavailable");
    server.logged("the database takes no writes").await;

    mend().await;
    eventually("it is healthy", async || server.get("/healthz").await.0 == 200).await;
    // The same `seq` is still current, so memory did not run ahead.
    table.act(&action).await;
    assert_eq!(table.red.seq, seq + 1);
}

async fn while_the_database_fails_moves_are_refused_and_afterwards_play_resumes(
    database: Database,
) {
    let mut server = Server::start(&database);
    let mut table = Table::new(&server).await;
    table.play(10).await;
    assert_eq!(succeeds(binary().args(["health", "--listen", &server.address])), "ok\n");
    database.refuse_writes(true).await;
    let mend = async || database.refuse_writes(false).await;
    assert_refuses_until(&server, &mut table, mend).await;
    server.restart(&database);
    table.reconnect(&server).await;
}

#[tokio::test]
#[cfg(target_os = "linux")]
async fn on_a_full_disk_moves_are_refused_and_afterwards_play_resumes() {
    use rustix::process::{Resource, Rlimit, prlimit};

    let database = Database::sqlite();
    let mut server = Server::start(&database);
    let mut table = Table::new(&server).await;
    table.play(10).await;
    let limit_files = |bytes| {
        prlimit(Some(server.pid()), Resource::Fsize, Rlimit { current: bytes, maximum: None })
            .unwrap();
    };
    // Room for part of a page, so that the write is torn.
    limit_files(Some(database.path("games.db-wal").metadata().unwrap().len() + 100));
    assert_refuses_until(&server, &mut table, async || limit_files(None)).await;
    server.restart(&database);
    table.reconnect(&server).await;
    assert_eq!(database.texts("PRAGMA integrity_check").await, ["ok"]);
    assert_eq!(database.texts("PRAGMA journal_mode").await, ["wal"]);
}

async fn the_computer_waits_out_a_failing_database(database: Database) {
    let server = Server::start(&database);
    let ticket = server.create(json!({"name": "Aki", "opponent": "easy", "first": "blue"})).await;
    database.refuse_writes(true).await;
    let mut person = Client::sit(&server, &ticket).await;
    server.logged("the database takes no writes").await;
    database.refuse_writes(false).await;
    person.until(|person| person.state["active"] == "red").await;
}

async fn a_damaged_room_is_named_and_left_alone_while_others_play_on(database: Database) {
    let mut server = Server::start(&database);
    let mut healthy = Table::new(&server).await;
    let mut damaged = Vec::new();
    for (damage, number, cause) in [
        ("UPDATE entries SET body = substr(body, 1, 20)", 3, "entry 3 is not JSON"),
        ("DELETE FROM entries", 3, "entry 3 is missing"),
        ("DELETE FROM entries", 0, "entry 0 is missing"),
        (
            "UPDATE entries SET body = replace(body, '\"red\"', '\"blue\"')",
            2,
            "entry 2 is impossible",
        ),
        ("UPDATE entries SET body = replace(body, '\"v\":1', '\"v\":2')", 4, "newer version"),
        (
            "UPDATE entries SET body = replace(body, '\"rules\":1', '\"rules\":2')",
            0,
            "newer version",
        ),
        ("UPDATE entries SET body = replace(body, '\"set\":\"', '\"set\":\"x')", 0, "card set"),
    ] {
        let mut table = Table::new(&server).await;
        table.open().await;
        let room = table.room;
        database.tamper(&room, number, damage).await;
        damaged.push((room, cause));
    }

    server.restart(&database);
    for (room, cause) in damaged {
        let before = database.log_of(&room).await;
        let mut client = Client::greet(&server, &room, json!({"type": "hello"})).await;
        assert_eq!(client.farewell().await, "room_damaged 1008");
        let join = server.post(&format!("/api/rooms/{room}/join"), json!({"name": "Cho"})).await;
        assert_eq!(refusal(join), "500 room_damaged");
        let line = server.logged(&room).await;
        assert!(line.contains(cause), "{line}");
        assert_eq!(database.log_of(&room).await, before);
    }
    healthy.reconnect(&server).await;
    healthy.finish().await;
    assert_eq!(server.get("/healthz").await.0, 200);
}

#[tokio::test]
#[cfg_attr(not(debug_assertions), ignore = "only a debug build can be made to panic")]
async fn a_panic_takes_down_no_other_room_and_loses_nothing() {
    let database = Database::sqlite();
    let server =
        Server::spawn(Server::command(&database.location).env("YOKOHAMA_TEST_PANIC_ON", "boom"));
    let (mut victim, mut bystander) = (Table::new(&server).await, Table::new(&server).await);
    victim.play(10).await;
    victim.red.send(json!({"type": "chat", "text": "boom"})).await;
    assert_eq!(victim.blue.farewell().await, "1013");
    assert!(server.logged("a room panicked").await.contains(&victim.room));

    bystander.play(10).await;
    victim.reconnect(&server).await;
    victim.play(10).await;
}

async fn a_database_from_a_newer_version_is_refused_unchanged(database: Database) {
    let mut server = Server::start(&database);
    Table::new(&server).await.play(3).await;
    server.stop(Signal::TERM);
    let columns = "version, description, success, checksum, execution_time";
    let future = "9999, 'the future', success, checksum, 0 FROM _sqlx_migrations LIMIT 1";
    database.execute(&format!("INSERT INTO _sqlx_migrations ({columns}) SELECT {future}")).await;

    let before = (database.contents().await, std::fs::read(&database.location).ok());
    fails(&mut Server::command(&database.location), &["newer version"]);
    assert!((database.contents().await, std::fs::read(&database.location).ok()) == before);
}

async fn a_signal_to_stop_closes_sockets_with_the_restart_code(database: Database) {
    let mut server = Server::start(&database);
    let mut table = Table::new(&server).await;
    for signal in [Signal::TERM, Signal::INT] {
        table.play(5).await;
        let mut silent = Client::open(&server, &table.room).await;
        // None of them reads or answers until the process has gone.
        assert_eq!(server.stop(signal).code(), Some(0));
        for client in [&mut table.red, &mut table.blue, &mut silent] {
            assert_eq!(client.farewell().await, "1012");
        }
        server = Server::start(&database);
        table.reconnect(&server).await;
    }
}
