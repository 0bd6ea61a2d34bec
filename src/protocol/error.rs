use serde::Serialize;

use crate::{game::Refusal, metrics::METRICS};

/// Why a request or a message was refused. It displays as its usual message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    #[error("the body is not the JSON that this route takes")]
    BadRequest,
    #[error("the message is not one that the server takes now")]
    BadMessage,
    #[error("a name is 1 to 24 characters, with no control characters")]
    BadName,
    #[error("a chat message is 1 to 500 characters")]
    BadChat,
    #[error("the token opens no seat of this room")]
    BadToken,
    #[error("the request came from another site's page; behind a proxy, set --public-url")]
    BadOrigin,
    #[error("there is no such route")]
    NotFound,
    #[error("there is no such room, or it has expired")]
    RoomNotFound,
    #[error("the route does not take this method")]
    MethodNotAllowed,
    #[error("the request did not arrive in time")]
    RequestTimeout,
    #[error("both seats are taken")]
    RoomFull,
    #[error("the game has not begun")]
    GameNotStarted,
    #[error("the game is not over")]
    GameNotOver,
    #[error("the game is over")]
    GameOver,
    #[error("the game has moved on from that `seq`")]
    Stale,
    #[error("the other player is to move")]
    NotYourTurn,
    #[error("spectators only watch")]
    NotAPlayer,
    #[error("the rules do not allow this")]
    IllegalAction,
    #[error("there is nothing of yours that may be taken back")]
    CannotUndo,
    #[error("hints are for games against the computer")]
    NoHints,
    #[error("this seat has used up the room's allowance for that; the game goes on")]
    LogFull,
    #[error("it is larger than the server takes")]
    TooLarge,
    #[error("too much in too short a time: wait a moment")]
    RateLimited,
    #[error("too many connections are open to this room or from this address")]
    TooManySockets,
    #[error("a newer socket of this seat has taken this one's place")]
    Replaced,
    #[error("the room's log cannot be read; the server's log says why")]
    RoomDamaged,
    #[error("the server has a fault; its log says more")]
    Internal,
    #[error("the server's database is failing: try again")]
    StorageUnavailable,
    #[error("the server is full: try again later")]
    ServerFull,
    #[error("a newer version of the server has written to this room: try again after the upgrade")]
    ServerOutdated,
}

/// A refusal, as an HTTP body or in an `error` message.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Failure", optional_fields))]
pub struct Error {
    pub code: ErrorCode,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Refusal>,
}

impl Error {
    /// Adds it to the metrics, as it goes out.
    pub fn count(&self) {
        if let Ok(serde_json::Value::String(code)) = serde_json::to_value(self.code) {
            METRICS.count_refusal(code);
        }
    }
}

impl ErrorCode {
    pub fn because(self, cause: impl std::fmt::Display) -> Error {
        Error { code: self, message: format!("{self}: {cause}"), reason: None }
    }
}

impl From<ErrorCode> for Error {
    fn from(code: ErrorCode) -> Self {
        Self { code, message: code.to_string(), reason: None }
    }
}

impl From<Refusal> for Error {
    fn from(reason: Refusal) -> Self {
        Self { reason: Some(reason), ..ErrorCode::IllegalAction.because(reason) }
    }
}
