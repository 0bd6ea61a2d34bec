//! The server's own backups, upgrading, and going back. Which copies are kept on which day is tested
//! in `src/store/backups`.

use std::{fs, os::unix::fs::PermissionsExt, path::PathBuf};

use rustix::process::Signal;

use crate::{fixtures::fill, support::*};

on_both_databases!(
    a_new_database_is_announced_once,
    an_upgrade_is_foretold_without_a_change_and_a_backup_keeps_its_schema;
    postgres_has_no_backups_and_an_older_file_moves_there_unchanged,
);

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// All that is in the backups' folder.
fn backups(database: &Database) -> Vec<PathBuf> {
    let entries = database.path("games.db.backups").read_dir().into_iter().flatten();
    entries.map(|entry| entry.unwrap().path()).collect()
}

fn only_backup(database: &Database) -> String {
    let [backup] = &backups(database)[..] else { panic!("{:?}", backups(database)) };
    backup.display().to_string()
}

async fn schema(database: &Database) -> usize {
    database.texts("SELECT description FROM _sqlx_migrations").await.len()
}

/// A game, and a stopped server that has backed it up.
async fn backed_up_game(database: &Database) -> Table {
    let mut server = Server::with(database, &["--backups", "0"]);
    let mut table = Table::new(&server).await;
    table.play(5).await;
    server.restart(database);
    server.logged("backed up the database").await;
    server.stop(Signal::TERM);
    table
}

async fn a_new_database_is_announced_once(database: Database) {
    assert!(succeeds(&mut database.command(&["check-upgrade"])).contains("an empty one"));
    for is_new in [true, false] {
        let server = Server::with(&database, &["--metrics-listen", "127.0.0.1:0"]);
        assert!(server.logged("serving").await.contains(VERSION));
        assert_eq!(server.log().contains("made a new, empty database"), is_new);
        let version = format!("yokohama_build_info{{version=\"{VERSION}\"}}");
        assert_eq!(server.metric(&version).await, 1.0);
    }
}

async fn an_upgrade_is_foretold_without_a_change_and_a_backup_keeps_its_schema(database: Database) {
    fill(&database, 2).await;
    let (file, copy) = (fs::read(&database.location).ok(), Database::sqlite());
    let check = || succeeds(&mut database.command(&["check-upgrade"]));
    assert!(check().contains("will migrate") && check().contains("from schema 4"));
    succeeds(&mut database.command(&["backup", &copy.location]));
    assert_eq!((schema(&database).await, schema(&copy).await), (4, 4));
    assert!(fs::read(&database.location).ok() == file && backups(&database).is_empty());

    let server = Server::with(&database, &["--no-push"]);
    assert!(server.logged("migrated the database").await.contains("from=4"));
    assert!(check().contains("will not migrate"));
}

async fn postgres_has_no_backups_and_an_older_file_moves_there_unchanged(database: Database) {
    let old = Database::sqlite();
    fill(&old, 1).await;
    let file = fs::read(&old.location).unwrap();
    succeeds(binary().args(["copy-to-postgres", &old.location, &database.location]));
    assert!(fs::read(&old.location).unwrap() == file);
    assert_eq!(database.games().await, old.games().await);

    let folder = database.path("copies");
    let server = Server::with(&database, &["--backup-dir", folder.to_str().unwrap()]);
    server.logged("no backups of PostgreSQL").await;
    assert!(!folder.exists());
}

#[tokio::test]
async fn the_copy_before_a_migration_can_be_served_unspoilt_and_is_the_way_back() {
    let database = Database::sqlite();
    fill(&database, 1).await;
    let games = database.games().await;
    let mut server = Server::with(&database, &["--backups", "0"]);
    let backup = only_backup(&database);
    assert!(backup.ends_with(&format!("-before-{VERSION}.db")));
    assert!(server.logged("To go back").await.contains(&backup));
    let bytes = fs::read(&backup).unwrap();

    let mut visitor = Server::spawn(&mut Server::command(&backup));
    let mut table = Table::new(&visitor).await;
    visitor.stop(Signal::KILL);
    visitor = Server::spawn(&mut Server::command(&backup));
    visitor.logged("this is a backup").await;
    table.reconnect(&visitor).await;
    assert!(succeeds(binary().args(["games", "--database", &backup])).contains(&table.room));
    assert!(fs::read(&backup).unwrap() == bytes);

    Table::new(&server).await;
    let mut restore = database.command(&["restore", &backup]);
    fails(&mut restore, &["running server"]);
    server.stop(Signal::KILL);
    let report = succeeds(&mut restore);
    assert_eq!((database.games().await, schema(&database).await), (games, 1));
    let replaced = report.split_once("is now ").unwrap().1.split_once(": ").unwrap().0;
    assert_eq!(succeeds(binary().args(["games", "--database", replaced])).lines().count(), 1 + 8);
}

#[tokio::test]
async fn a_migration_that_keeps_failing_changes_nothing_and_leaves_one_copy() {
    let database = Database::sqlite();
    fill(&database, 1).await;
    database.execute("CREATE TABLE clock_checks (obstacle)").await;
    let start = || fails(&mut Server::command(&database.location), &["cannot set up"]);
    start();
    // As if the first attempt had been last week.
    let backup = only_backup(&database);
    let (name, end) = backup.split_at(backup.rfind("-before-").unwrap());
    fs::rename(&backup, format!("{}2020-01-01T00-00-00Z{end}", &name[..name.len() - 20])).unwrap();
    start();
    let backup = only_backup(&database);
    start();
    assert!(only_backup(&database) == backup && !backup.contains("2020-01-01"));
    assert_eq!(schema(&database).await, 1);
}

#[tokio::test]
async fn a_migration_waits_for_its_copy_unless_the_host_says_otherwise() {
    let database = Database::sqlite();
    fill(&database, 1).await;
    fs::write(database.path("games.db.backups"), "A file is in the way.").unwrap();
    let words = ["games.db.backups", "cannot write", "--backup-dir", "--upgrade-without-backup"];
    fails(&mut Server::command(&database.location), &words);
    assert_eq!(schema(&database).await, 1);

    let flags = ["--upgrade-without-backup", "--metrics-listen", "127.0.0.1:0"];
    let server = Server::with(&database, &flags);
    server.logged("will try again").await;
    assert_eq!(server.metric("yokohama_backup_failures_total").await, 1.0);
    assert_eq!(server.metric("yokohama_backup_timestamp_seconds").await, 0.0);
    Table::new(&server).await.play(2).await;
}

#[tokio::test]
async fn the_last_backup_is_private_and_outlives_restarts_and_what_a_kill_left_does_not() {
    let database = Database::sqlite();
    backed_up_game(&database).await;
    let backup = only_backup(&database);
    for path in [database.path("games.db.backups"), backup.clone().into()] {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0);
    }
    let old = format!("{}2020-01-01T00-00-00Z.db", &backup[..backup.len() - 23]);
    fs::rename(&backup, &old).unwrap();
    let leftover = format!("{backup}.{}.partial", "0".repeat(32));
    fs::create_dir(&leftover).unwrap();
    fs::write(format!("{leftover}/backup.db"), "half").unwrap();

    let mut server = Server::with(&database, &["--backups", "0"]);
    assert_eq!(server.get("/healthz").await.0, 200);
    server.stop(Signal::KILL);
    let server = Server::with(&database, &["--metrics-listen", "127.0.0.1:0"]);
    assert!(server.logged("the last backup").await.contains(&old));
    server.logged("nothing has changed").await;
    assert_eq!(server.metric("yokohama_backup_timestamp_seconds").await, 1_577_836_800.0);
    assert_eq!(only_backup(&database), old);
}

#[tokio::test]
async fn a_server_on_a_newer_or_a_lost_database_names_the_backup_to_restore() {
    let database = Database::sqlite();
    let mut table = backed_up_game(&database).await;
    let backup = only_backup(&database);
    database.execute("INSERT INTO _sqlx_migrations VALUES (9999, '', 0, 1, '', 0)").await;
    let later = format!("{}2999-01-01T00-00-00Z.db", &backup[..backup.len() - 23]);
    succeeds(&mut database.command(&["backup", &later]));
    for mut command in [Server::command(&database.location), database.command(&["check-upgrade"])] {
        fails(&mut command, &["newer version", "restore", &backup]);
    }
    fs::remove_file(later).unwrap();

    fs::remove_file(&database.location).unwrap();
    let mut server = Server::start(&database);
    assert!(server.logged("backups of an earlier database").await.contains(&backup));
    server.stop(Signal::TERM);
    fails(&mut database.command(&["restore", "Cargo.toml"]), &["nothing was restored"]);
    succeeds(&mut database.command(&["restore", &backup]));
    table.reconnect(&Server::start(&database)).await;
}

#[tokio::test]
async fn a_backup_copied_over_a_crashed_database_is_not_ruined_by_its_log() {
    let database = Database::sqlite();
    let mut table = backed_up_game(&database).await;
    let games = database.games().await;
    let mut server = Server::start(&database);
    table.reconnect(&server).await;
    table.play(20).await;
    server.stop(Signal::KILL);

    fs::copy(only_backup(&database), &database.location).unwrap();
    Server::start(&database).logged("set aside").await;
    assert_eq!(database.games().await, games);
    assert_eq!(database.texts("PRAGMA integrity_check").await, ["ok"]);
}
