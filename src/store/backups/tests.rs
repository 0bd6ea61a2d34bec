//! Days pass here by being named.

use sqlx::{AssertSqlSafe, raw_sql};
use tempfile::TempDir;

use super::{daily::RETRY_AFTER, *};
use crate::store::{database::Database, migrations::LATEST};

const HOUR: Millis = DAY / 24;

struct Host {
    backups: Backups,
    database: Database,
    /// The first instant of day 0, in whole seconds as names have it.
    start: Millis,
    _folder: TempDir,
}

impl Host {
    async fn new(backup_dir: Option<&Path>) -> Self {
        let folder = TempDir::new().unwrap();
        let location = Location::Sqlite(folder.path().join("games.db"));
        let database = Database::open_to_write(&location).await.unwrap();
        database.migrate(&location, LATEST).await.unwrap();
        let backups = Backups::of(&location, backup_dir.map(Into::into)).unwrap();
        Self { backups, database, start: now() / 1000 * 1000, _folder: folder }
    }

    async fn execute(&self, sql: &str) {
        let Database::Sqlite { pool, .. } = &self.database else { panic!("a file is SQLite") };
        raw_sql(AssertSqlSafe(sql)).execute(pool).await.unwrap();
    }

    async fn play(&self, room: &str) {
        let number = format!("(SELECT count(*) FROM entries WHERE room = '{room}')");
        self.execute(&format!("INSERT INTO entries VALUES ('{room}', {number}, 0, 1, '{{}}')"))
            .await;
    }

    /// Returns the hour of the next update.
    async fn update_at(&self, hour: i64) -> i64 {
        let next = self.backups.update(self.start + hour * HOUR, &CancellationToken::new()).await;
        (next.unwrap() - self.start) / HOUR
    }

    /// Returns the days of the copies that there then are.
    async fn update_on(&self, day: i64) -> Vec<i64> {
        self.update_at(day * 24).await;
        self.days()
    }

    fn days(&self) -> Vec<i64> {
        let backups = self.backups.list_by_name();
        backups.iter().rev().map(|backup| (backup.made_at - self.start) / DAY).collect()
    }

    /// Makes the copy before an upgrade, as if on this day.
    async fn upgrade_on(&self, day: i64) {
        let made = Backup::at(&self.backups.make_before_upgrade().await.unwrap()).unwrap();
        let dated = self.backups.name(&made.tag, self.start + day * DAY, made.kind);
        fs::rename(made.path, dated.path).unwrap();
    }
}

#[tokio::test]
async fn one_is_made_each_day_however_often_the_server_starts_and_seven_are_kept() {
    let host = Host::new(None).await;
    assert_eq!(host.update_at(-1).await * HOUR, RETRY_AFTER - HOUR);
    assert!(host.days().is_empty(), "there is nothing to copy");
    for hour in (0..10 * 24).step_by(8) {
        host.play("a").await;
        assert_eq!(host.update_at(hour).await, (hour / 24 + 1) * 24);
    }
    assert_eq!(host.days(), [3, 4, 5, 6, 7, 8, 9]);
}

#[tokio::test]
async fn housekeeping_is_no_change_and_anything_else_is() {
    let host = Host::new(None).await;
    host.play("a").await;
    host.update_on(0).await;
    host.execute("INSERT INTO clock_checks VALUES ('a', 1)").await;
    host.execute("INSERT INTO entries VALUES ('probe', 0, 0, 0, '    ')").await;
    assert_eq!(host.update_on(1).await, [0]);

    let changes = [
        "INSERT INTO revoked_keys VALUES ('old', 'new')",
        "UPDATE revoked_keys SET replacement = 'newer'",
        "DELETE FROM revoked_keys",
        "DELETE FROM rooms WHERE id = 'a'",
    ];
    for (day, change) in (2..).zip(changes) {
        host.execute(change).await;
        assert_eq!(host.update_on(day).await.last(), Some(&day), "{change}");
    }
    fs::write(&host.backups.list_by_name()[0].path, "A damaged copy stands for nothing.").unwrap();
    assert_eq!(host.update_on(6).await.last(), Some(&6));
}

#[tokio::test]
async fn a_quiet_server_keeps_old_copies_but_a_deleted_game_for_only_a_week() {
    let host = Host::new(None).await;
    for (day, room) in [(0, "a"), (30, "b"), (60, "a")] {
        host.play(room).await;
        host.update_on(day).await;
    }
    assert_eq!(host.update_on(100).await, [0, 30, 60]);
    host.execute("DELETE FROM rooms WHERE id = 'b'").await;
    for day in 101..107 {
        assert_eq!(host.update_on(day).await, [0, 30, 60, 101], "it can still be had back");
    }
    assert_eq!(host.update_on(107).await, [0, 101]);
}

#[tokio::test]
async fn after_restoring_too_old_a_copy_the_later_ones_are_still_there() {
    let host = Host::new(None).await;
    for (day, room) in [(0, "a"), (1, "b"), (2, "c"), (3, "d")] {
        host.play(room).await;
        host.update_on(day).await;
    }
    host.execute("DELETE FROM rooms WHERE id > 'a'").await;
    assert_eq!(host.update_on(20).await, [0, 1, 2, 3, 20]);
}

#[tokio::test]
async fn the_copy_before_an_upgrade_is_not_one_of_the_daily_ones() {
    let mut host = Host::new(None).await;
    host.backups.daily = 1;
    host.play("a").await;
    host.upgrade_on(0).await;
    for day in 1..10 {
        host.play("a").await;
        assert_eq!(host.update_on(day).await, [0, day]);
    }
    host.upgrade_on(10).await;
    assert_eq!(host.update_on(10).await, [9, 10]);

    host.execute("DELETE FROM rooms").await;
    assert_eq!(host.update_on(16).await, [10, 16]);
    assert_eq!(host.update_on(17).await, [16]);
}

#[tokio::test]
async fn with_none_to_keep_no_copy_is_made_or_destroyed() {
    let mut host = Host::new(None).await;
    host.play("a").await;
    host.update_on(0).await;
    host.upgrade_on(1).await;
    host.backups.daily = 0;
    host.execute("DELETE FROM rooms").await;
    assert_eq!(host.update_on(100).await, [0, 1]);
}

#[tokio::test]
async fn copies_from_a_clock_that_was_ahead_hold_nothing_up() {
    let mut host = Host::new(None).await;
    host.backups.daily = 1;
    for day in [999, 0, 1] {
        host.play("a").await;
        host.update_on(day).await;
    }
    assert_eq!(host.days(), [1, 999]);
}

#[tokio::test]
async fn only_a_databases_own_copies_are_deleted_from_a_shared_folder() {
    let folder = TempDir::new().unwrap();
    let (mut host, other) =
        (Host::new(Some(folder.path())).await, Host::new(Some(folder.path())).await);
    host.backups.daily = 1;
    host.play("a").await;
    host.update_on(0).await;
    let own = host.backups.list_by_name().remove(0);
    other.play("b").await;
    other.update_on(0).await;

    let served = host.backups.name(&own.tag, 0, Kind::Daily).path;
    let renamed = ["-keep.db", "-before-lunch.db", ".db.gz"]
        .map(|end| own.path.to_str().unwrap().replace(".db", end).into());
    let strangers = [folder.path().join("games.db"), served.with_added_extension("lock"), served];
    for path in renamed.into_iter().chain(strangers) {
        fs::write(path, "").unwrap();
    }
    host.play("a").await;
    host.update_on(1).await;
    assert!(!own.path.exists());
    assert_eq!(folder.path().read_dir().unwrap().count(), 8);
}

#[tokio::test]
async fn a_copy_gives_way_to_a_full_disk_and_to_a_stop() {
    let host = Host::new(None).await;
    host.play("a").await;
    let (database, stop) = (&host.backups.database, CancellationToken::new());
    let partial = Partial::beside(&database.with_extension("copy")).unwrap();
    let copy = async |reader: &mut Reader| reader.copy_to(&partial.file(), u64::MAX / 2).await;
    let error = Reader::with(database, &stop, copy).await.unwrap_err();
    assert!(error.to_string().contains("of free space"), "{error}");
    assert_eq!(partial.file().metadata().unwrap().len(), 0);

    let copy = async |reader: &mut Reader| {
        stop.cancel();
        reader.copy_to(&partial.file(), 0).await
    };
    let error = Reader::with(database, &stop, copy).await.unwrap_err();
    assert_eq!(error.to_string(), "interrupted");
}
