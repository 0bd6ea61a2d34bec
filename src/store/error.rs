use std::time::Duration;

use sqlx::error::ErrorKind;

use crate::protocol::{self, ErrorCode};

/// How long the database may take to answer before it counts as failing.
pub(super) const TIMEOUT: Duration = Duration::from_secs(5);
const SQLITE_CORRUPT: &str = "11";
/// PostgreSQL's codes for a deadlock, and for one statement that would write a row twice.
const RACES: [&str; 2] = ["40P01", "21000"];

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("another writer got there first")]
    Conflict,
    #[error("the room, or the end of its log, has gone")]
    Gone,
    #[error("the stored data is damaged: {0}")]
    Damaged(String),
    /// The database answered, with an error.
    #[error("{0}")]
    Refused(String),
    /// The database did not answer, so a write may or may not have happened.
    #[error("{0}")]
    Unreachable(String),
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        match error {
            sqlx::Error::ColumnDecode { index, .. } => Self::Damaged(format!("column {index}")),
            sqlx::Error::Database(error) => {
                let (code, message) = (error.code().unwrap_or_default(), error.message().into());
                match error.kind() {
                    ErrorKind::UniqueViolation => Self::Conflict,
                    ErrorKind::ForeignKeyViolation => Self::Gone,
                    _ if RACES.contains(&&*code) => Self::Conflict,
                    _ if code == SQLITE_CORRUPT => Self::Damaged(message),
                    // PostgreSQL's word that it is ending the session.
                    _ if code.starts_with("57P") => Self::Unreachable(message),
                    // A prepared statement is unknown, or is there already.
                    _ if code == "26000" || code == "42P05" => {
                        Self::Refused(format!("{message} (a pooler must be in session mode)"))
                    }
                    _ => Self::Refused(message),
                }
            }
            error => Self::Unreachable(error.to_string()),
        }
    }
}

/// The cause is for the host's log, and a visitor is only told to try again.
impl From<Error> for protocol::Error {
    fn from(error: Error) -> Self {
        tracing::warn!(%error, "the database has failed a request");
        ErrorCode::StorageUnavailable.into()
    }
}

/// Waits for the database, but not for ever.
pub(super) async fn with_timeout<T>(
    work: impl Future<Output = sqlx::Result<T>>,
) -> Result<T, Error> {
    match tokio::time::timeout(TIMEOUT, work).await {
        Ok(outcome) => Ok(outcome?),
        Err(_) => Err(Error::Unreachable(format!("no answer within {TIMEOUT:?}"))),
    }
}
