//! Statements that go to SQLite's thread together, since waking it and being woken by it cost more
//! than most statements do.

use sqlx::{
    Arguments, AssertSqlSafe, Encode, Sqlite, SqliteConnection, Type, query_with, raw_sql,
    sqlite::SqliteArguments,
};

/// Each `?` in its statements takes the next value that was bound.
#[derive(Default)]
pub(super) struct Script {
    statements: Vec<&'static str>,
    values: SqliteArguments,
}

impl Script {
    pub fn push(&mut self, statement: &'static str) -> &mut Self {
        self.statements.push(statement);
        self
    }

    pub fn bind<'a>(
        &mut self,
        value: impl Encode<'a, Sqlite> + Type<Sqlite>,
    ) -> sqlx::Result<&mut Self> {
        self.values.add(value).map_err(sqlx::Error::Encode)?;
        Ok(self)
    }

    /// Runs it as one transaction. The connection keeps each different script compiled.
    pub async fn commit(self, db: &mut SqliteConnection) -> sqlx::Result<()> {
        match self.statements[..] {
            [] => return Ok(()),
            [only] => return query_with(only, self.values).execute(db).await.map(drop),
            _ => {}
        }
        let sql = AssertSqlSafe(format!("BEGIN; {}; COMMIT", self.statements.join("; ")));
        let outcome = query_with(sql, self.values).execute(&mut *db).await;
        if outcome.is_err() {
            // It fails if the error has ended the transaction already.
            let _ = raw_sql("ROLLBACK").execute(db).await;
        }
        outcome.map(drop)
    }
}
