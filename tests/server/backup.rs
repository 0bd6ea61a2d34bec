//! Backing up, restoring, and moving to PostgreSQL.

use std::{os::unix::fs::PermissionsExt, path::Path, process::Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;
use sqlx::{Connection, PgConnection, raw_sql};

use crate::support::*;

on_both_databases!(a_backup_made_during_play_restores_to_games_that_go_on);

fn is_private(path: impl AsRef<Path>) -> bool {
    path.as_ref().metadata().unwrap().permissions().mode() & 0o077 == 0
}

async fn a_backup_made_during_play_restores_to_games_that_go_on(database: Database) {
    let server = Server::start(&database);
    let mut quiet = Table::new(&server).await;
    quiet.play(30).await;
    quiet.red_says("Back in a minute").await;

    let (restored, mut busy) = (Database::sqlite(), Table::new(&server).await);
    let mut command = binary();
    command.args(["backup", &restored.location, "--database", &database.location]);
    busy.open().await;
    let backup = std::thread::spawn(move || (succeeds(&mut command), command));
    while !backup.is_finished() && busy.red.seq < 900 {
        busy.act(&to_the_bank()).await;
        busy.undo().await;
    }
    let (report, mut command) = backup.join().unwrap();
    assert!(report.starts_with("Backed up 2 rooms"), "{report}");
    assert_eq!(std::fs::read_dir(restored.path("")).unwrap().count(), 1, "one file holds it all");
    assert!(is_private(&restored.location));
    fails(&mut command, &["already exists"]);

    let (copied, original) = (restored.log_of(&busy.room).await, database.log_of(&busy.room).await);
    assert!(copied.len() >= 6 && original.starts_with(&copied));
    let server = Server::start(&restored);
    quiet.reconnect(&server).await;
    quiet.finish().await;
    Table::resume(&server, &server, busy.tickets).await.finish().await;
}

#[test]
fn a_backup_of_nothing_is_an_error_and_creates_nothing() {
    let database = Database::sqlite();
    fails(binary().current_dir(database.path("")).args(["backup", "copy.db"]), &["no database"]);
    assert_eq!(std::fs::read_dir(database.path("")).unwrap().count(), 0);
}

#[tokio::test]
#[ignore = "needs PostgreSQL: see docs/development.md"]
async fn a_copy_to_postgres_is_whole_and_links_and_seats_keep_working() {
    let (sqlite, postgres) = (Database::sqlite(), Database::postgres().await);
    let mut server = Server::start(&sqlite);
    let mut table = Table::new(&server).await;
    table.play(30).await;
    table.red_says("引っ越し \0").await;
    let waiting = server.create(json!({"name": "Cho"})).await;
    let reviewed = server.reviewed_game_of_an_upload().await;
    let damaged = Table::new(&server).await.room;
    sqlite.tamper(&damaged, 0, "DELETE FROM entries").await;

    let mut copy = binary();
    copy.args(["copy-to-postgres", &sqlite.location, &postgres.location]);
    fails(&mut copy, &["running server", "stop it"]);
    server.stop(Signal::TERM);

    // A row that PostgreSQL cannot hold stops the copy, and leaves nothing behind.
    let last = "f".repeat(32);
    sqlite.execute(&format!("INSERT INTO entries VALUES ('{last}', 0, 0, 0, char(0))")).await;
    fails(&mut copy, &["nothing was copied", &last]);
    assert!(postgres.contents().await.is_empty());
    sqlite.execute(&format!("DELETE FROM rooms WHERE id = '{last}'")).await;

    assert!(succeeds(&mut copy).starts_with("Copied 4 rooms"));
    assert_eq!(postgres.contents().await, sqlite.contents().await);
    fails(&mut copy, &["must be empty"]);
    let back = Database::sqlite();
    succeeds(&mut postgres.command(&["backup", &back.location]));
    assert_eq!(back.contents().await, sqlite.contents().await);

    let server = Server::start(&postgres);
    assert_eq!(server.get(&format!("/api/rooms/{reviewed}/review")).await.0, 200);
    server.join(&waiting.room, "Dai").await;
    table.reconnect(&server).await;
    table.finish().await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL: see docs/development.md"]
async fn an_interrupted_backup_leaves_nothing_for_good() {
    let database = Database::postgres().await;
    Table::new(&Server::start(&database)).await;
    let backup = |name| {
        let mut command = binary();
        command.current_dir(database.path("")).args(["backup", name]);
        command.args(["--database", &database.location]);
        command
    };
    let files =
        || Vec::from_iter(database.path("").read_dir().unwrap().map(|it| it.unwrap().path()));

    // The lock holds each backup up half-way.
    let mut locker = PgConnection::connect(&database.location).await.unwrap();
    raw_sql("BEGIN; LOCK TABLE entries").execute(&mut locker).await.unwrap();
    let mut running = Vec::new();
    for count in 1..=3 {
        running.push(backup("held.db").stderr(Stdio::null()).spawn().unwrap());
        let sql = "SELECT pid::text FROM pg_stat_activity
                   WHERE datname = current_database() AND wait_event_type = 'Lock'";
        eventually("it waits", async || database.texts(sql).await.len() == count).await;
    }
    assert_eq!(files().iter().filter(|folder| is_private(folder)).count(), 3);
    for (mut child, signal) in running.into_iter().zip([Signal::INT, Signal::TERM, Signal::KILL]) {
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert!(!child.wait().unwrap().success());
    }
    assert_eq!(files().len(), 1, "only the killed one could not clear up");

    locker.close().await.unwrap();
    succeeds(&mut backup("next.db"));
    assert_eq!(files(), [database.path("next.db")]);
}

#[tokio::test]
async fn the_live_files_are_private_and_a_swollen_write_ahead_log_shrinks() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let mut table = Table::new(&server).await;
    let wal = database.path("games.db-wal");
    assert!(is_private(&database.location) && is_private(&wal));

    // As a long reader leaves it.
    database.execute("CREATE TABLE ballast AS SELECT zeroblob(12 << 20)").await;
    assert!(wal.metadata().unwrap().len() > 12 << 20);
    table.play(4).await;
    assert!(wal.metadata().unwrap().len() <= 8 << 20);
}
