//! A fresh database for one test.

use std::{path::PathBuf, process::Command};

use reqwest::Url;
use sqlx::{AssertSqlSafe, Connection, PgConnection, SqliteConnection, query_scalar, raw_sql};
use tempfile::TempDir;
use tokio::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard};

/// Tests share one PostgreSQL, so the one that restarts it must have it alone.
static POSTGRES: RwLock<()> = RwLock::const_new(());

pub struct Database {
    /// What `--database` takes.
    pub location: String,
    folder: TempDir,
    _share: Option<RwLockReadGuard<'static, ()>>,
    _whole: Option<RwLockWriteGuard<'static, ()>>,
}

impl Database {
    pub fn sqlite() -> Self {
        let folder = TempDir::new().unwrap();
        let location = folder.path().join("games.db").display().to_string();
        Self { location, folder, _share: None, _whole: None }
    }

    pub async fn postgres() -> Self {
        let share = Some(POSTGRES.read().await);
        Self { location: create_postgres().await, _share: share, ..Self::sqlite() }
    }

    pub async fn postgres_alone() -> Self {
        let whole = Some(POSTGRES.write().await);
        Self { location: create_postgres().await, _whole: whole, ..Self::sqlite() }
    }

    pub fn is_postgres(&self) -> bool {
        self.location.starts_with("postgres")
    }

    /// A place for a file that goes away with the test.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A subcommand, run on this database.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = super::binary();
        command.args(arguments).args(["--database", &self.location]);
        command
    }

    /// The names of the tables that have this text anywhere.
    pub async fn tables_with(&self, text: &str) -> Vec<String> {
        let searches = match self.is_postgres() {
            true => "SELECT format('SELECT %L FROM %I AS it WHERE it::text LIKE ', tablename, tablename)
                     FROM pg_tables WHERE schemaname = 'public'",
            false => "SELECT format('SELECT %Q FROM %s WHERE concat(%s) LIKE ', it.name, it.name, group_concat(field.name))
                      FROM sqlite_schema AS it, pragma_table_info(it.name) AS field
                      WHERE it.type IN ('table', 'view') GROUP BY it.name",
        };
        let searches =
            self.texts(searches).await.into_iter().map(|sql| format!("{sql} '%{text}%'"));
        self.texts(&(searches.collect::<Vec<_>>().join(" UNION ") + " ORDER BY 1")).await
    }

    pub async fn execute(&self, sql: &str) {
        let sql = raw_sql(AssertSqlSafe(sql));
        if self.is_postgres() {
            let mut connection = PgConnection::connect(&self.location).await.unwrap();
            sql.execute(&mut connection).await.unwrap();
            connection.close().await.unwrap();
        } else {
            let mut connection = SqliteConnection::connect(&self.location).await.unwrap();
            sql.execute(&mut connection).await.unwrap();
            connection.close().await.unwrap();
        }
    }

    /// The rows of a query for one column of text.
    pub async fn texts(&self, sql: &str) -> Vec<String> {
        let sql = AssertSqlSafe(sql);
        if self.is_postgres() {
            let mut connection = PgConnection::connect(&self.location).await.unwrap();
            query_scalar(sql).fetch_all(&mut connection).await.unwrap()
        } else {
            let mut connection = SqliteConnection::connect(&self.location).await.unwrap();
            let texts = query_scalar(sql).fetch_all(&mut connection).await.unwrap();
            connection.close().await.unwrap();
            texts
        }
    }

    /// Runs `change`, an UPDATE or DELETE of `entries`, on one entry.
    pub async fn tamper(&self, room: &str, number: u32, change: &str) {
        let (change, room) = match self.is_postgres() {
            true => (change.to_owned(), format!("'{room}'")),
            false => (
                change.replace("entries", "log"),
                format!("(SELECT serial FROM rooms WHERE id = '{room}')"),
            ),
        };
        self.execute(&format!("{change} WHERE room = {room} AND number = {number}")).await;
    }

    /// Makes every append fail, or mends that.
    pub async fn refuse_writes(&self, refuse: bool) {
        self.execute(match (self.is_postgres(), refuse) {
            (true, true) => "ALTER TABLE entries ADD CONSTRAINT fault CHECK (FALSE) NOT VALID",
            (true, false) => "ALTER TABLE entries DROP CONSTRAINT fault",
            (false, true) => {
                "CREATE TRIGGER fault BEFORE INSERT ON log BEGIN SELECT RAISE(ABORT, 'fault'); END"
            }
            (false, false) => "DROP TRIGGER fault",
        })
        .await;
    }

    pub async fn log_of(&self, room: &str) -> Vec<String> {
        self.texts(&format!("SELECT body FROM entries WHERE room = '{room}' ORDER BY number")).await
    }

    /// The sets, rooms and logs, in a form that is the same for both kinds and for every format.
    pub async fn games(&self) -> Vec<String> {
        let sql = "
            SELECT id || ' ' || body FROM card_sets
            UNION ALL SELECT id || ' ' || created_at FROM rooms
            UNION ALL SELECT room || ' ' || number || ' ' || at || ' '
                || CASE WHEN is_move THEN 'move ' ELSE '' END || body FROM entries";
        let mut games = self.texts(sql).await;
        games.sort();
        games
    }

    /// Everything that is stored, in a form that is the same for both kinds.
    pub async fn contents(&self) -> Vec<String> {
        let sql = "
            SELECT id || bytes || used_at FROM uploads
            UNION ALL SELECT room || card_set FROM room_sets
            UNION ALL SELECT room || seat || player || token_hash || token_room || since || is_sole
                || chat_read || shelf || was_hidden || listing || length || changed_at FROM seats
            UNION ALL SELECT player || replacement FROM revoked_keys
            UNION ALL SELECT id || player || body || created_at FROM subscriptions
            UNION ALL SELECT room || subscription || kind || cause || body FROM alerts
            UNION ALL SELECT room || seat || kind || cause || sent_to FROM seat_alerts
            UNION ALL SELECT room || due_at FROM clock_checks
            UNION ALL SELECT room || version || body FROM reviews
            UNION ALL SELECT room || body FROM played_like
            UNION ALL SELECT room || round || turn FROM hints
            UNION ALL SELECT name || value FROM secrets";
        let mut contents = [self.games().await, self.texts(sql).await].concat();
        contents.sort();
        contents
    }
}

async fn create_postgres() -> String {
    let url =
        std::env::var("TEST_POSTGRES_URL").expect("run these tests through .ci/with-postgres");
    let name = format!("test_{}", uuid::Uuid::new_v4().simple());
    let mut connection = PgConnection::connect(&url).await.unwrap();
    raw_sql(AssertSqlSafe(format!("CREATE DATABASE {name}")))
        .execute(&mut connection)
        .await
        .unwrap();
    let mut url = Url::parse(&url).unwrap();
    url.set_path(&name);
    url.into()
}
