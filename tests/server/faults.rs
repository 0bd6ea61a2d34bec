//! A failing database, a damaged room, and being told to stop.

use rustix::process::Signal;
use serde_json::json;
use tokio::{io::AsyncWriteExt, net::TcpStream};

use crate::support::*;

on_both_databases!(
    while_the_database_fails_moves_are_refused_and_afterwards_play_resumes,
    the_computer_waits_out_a_failing_database,
    a_damaged_room_is_named_and_left_alone_while_others_play_on,
    a_room_whose_last_entries_are_lost_falls_back_and_plays_on,
    a_room_that_a_newer_version_has_written_to_is_to_be_tried_again,
    a_request_is_carried_through_though_its_client_hangs_up,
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
        ("UPDATE entries SET body = replace(body, 'keep_order', 'dance')", 4, "no known kind"),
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

/// As after a failover to a replica that had fallen behind.
async fn a_room_whose_last_entries_are_lost_falls_back_and_plays_on(database: Database) {
    let mut server = Server::start(&database);
    let mut table = Table::new(&server).await;
    let mut spectator = Client::watch(&server, &table.room).await;
    for lost in [1, 3] {
        table.play(10).await;
        let (seq, action) = (table.red.seq, table.any_action());
        spectator.until(|spectator| spectator.seq == seq).await;
        for number in (seq + 2 - lost)..(seq + 2) {
            database.tamper(&table.room, number as u32, "DELETE FROM entries").await;
        }
        let (mover, rival) = table.sides();
        mover.act(&action).await;
        for client in [&mut *mover, rival, &mut spectator] {
            assert_eq!(client.expect("snapshot").await["seq"], seq - lost);
        }
        assert_eq!(mover.expect("error").await["code"], "stale");
    }
    table.play(10).await;
    server.restart(&database);
    table.reconnect(&server).await;
    table.finish().await;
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

#[tokio::test]
#[cfg(target_os = "linux")]
#[ignore = "needs the right to make namespaces: see docs/development.md"]
async fn it_stops_as_process_1_too() {
    let database = Database::sqlite();
    let inner = Server::command(&database.location);
    let mut command = std::process::Command::new("unshare");
    // Root needs no user namespace, which Ubuntu restricts.
    command.args((!rustix::process::geteuid().is_root()).then_some("--map-root-user"));
    command.args(["--pid", "--kill-child"]).arg(inner.get_program());
    command.args(inner.get_args());
    for signal in [Signal::TERM, Signal::INT] {
        let mut server = Server::spawn(&mut command);
        let mut table = Table::new(&server).await;
        let children = format!("/proc/{0}/task/{0}/children", server.pid().as_raw_pid());
        let child = std::fs::read_to_string(children).unwrap().trim().parse().unwrap();
        rustix::process::kill_process(rustix::process::Pid::from_raw(child).unwrap(), signal)
            .unwrap();
        assert_eq!(server.wait().code(), Some(0));
        assert_eq!(table.red.farewell().await, "1012");
    }
}

async fn a_room_that_a_newer_version_has_written_to_is_to_be_tried_again(database: Database) {
    let server = Server::start(&database);
    for (number, body) in [(0, r#"{"v":1,"type":"created","rules":99}"#), (1, r#"{"v":99}"#)] {
        let room = server.create(json!({"name": "Aki", "opponent": "easy"})).await.room;
        database.tamper(&room, number, &format!("UPDATE entries SET body = '{body}'")).await;
        let mut client = Client::greet(&server, &room, json!({"type": "hello"})).await;
        assert_eq!(client.farewell().await, "server_outdated 1013");
    }
}

async fn a_request_is_carried_through_though_its_client_hangs_up(database: Database) {
    let server = Server::start(&database);
    let hang_up_after = async |request: &str| {
        let mut stream = TcpStream::connect(&server.address).await.unwrap();
        stream.write_all(request.as_bytes()).await.unwrap();
    };
    hang_up_after("GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n").await;
    let host = server.create(json!({"name": "Aki"})).await;
    let mut waiting = Client::sit(&server, &host).await;
    let head =
        format!("POST /api/rooms/{}/join HTTP/1.1\r\nHost: a\r\nContent-Length: 14", host.room);
    hang_up_after(&format!("{head}\r\n\r\n{}", json!({"name": "Ben"}))).await;
    waiting.expect("snapshot").await;
    let is_the_only_room = async || database.texts("SELECT id FROM rooms").await == [&*host.room];
    eventually("the probe's room has gone", is_the_only_room).await;
}

#[tokio::test]
async fn a_corrupt_file_is_unhealthy_for_as_long_as_writes_fail() {
    let database = Database::sqlite();
    Server::start(&database).stop(Signal::TERM);
    let sql = "SELECT CAST(rootpage AS TEXT) FROM sqlite_schema WHERE name = 'log'";
    let page: usize = database.texts(sql).await[0].parse().unwrap();
    let mut file = std::fs::read(&database.location).unwrap();
    file[(page - 1) * 4096..page * 4096].fill(0xFF);
    std::fs::write(&database.location, file).unwrap();

    let server = Server::start(&database);
    for _ in 0..2 {
        assert_eq!(server.get("/healthz").await.0, 503);
    }
    server.logged("the database takes no writes").await;
}
