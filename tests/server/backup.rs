//! Backing up, restoring, and moving to PostgreSQL.

use rustix::process::Signal;
use serde_json::json;

use crate::support::*;

on_both_databases!(a_backup_made_during_play_restores_to_games_that_go_on);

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

    assert!(succeeds(&mut copy).starts_with("Copied 3 rooms"));
    assert_eq!(postgres.contents().await, sqlite.contents().await);
    fails(&mut copy, &["must be empty"]);

    let server = Server::start(&postgres);
    server.join(&waiting.room, "Dai").await;
    table.reconnect(&server).await;
    table.finish().await;
}
