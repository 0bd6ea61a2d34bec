use indicatif::HumanCount;
use serde::Serialize;
use smol_str::SmolStr;

use super::bounds::*;
use crate::game::Refusal;

/// Why a request or a message was refused. It displays as its usual message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    #[error("the body is not the JSON that this route takes")]
    BadRequest,
    #[error("the message is not one that the server takes now")]
    BadMessage,
    #[error(
        "a name is 1 to {NAME_CHARACTERS} characters that can be seen, with no control characters"
    )]
    BadName,
    #[error(
        "a chat message is 1 to {CHAT_CHARACTERS} characters, in at most {} bytes",
        HumanCount(CHAT_BYTES as u64)
    )]
    BadChat,
    #[error("the token opens no seat of this room")]
    BadToken,
    #[error(
        "a player key is {SHORTEST_KEY} to {LONGEST_KEY} characters from A-Z, a-z, 0-9, _ and -"
    )]
    BadKey,
    #[error(
        "a clock has {LEAST_SECONDS} to {most} `seconds`, and an `increment` of 0 to {most}",
        most = HumanCount(MOST_SECONDS as u64)
    )]
    BadClock,
    #[error("the push subscription cannot be used")]
    BadSubscription,
    #[error("the file is not a valid card set")]
    BadSet,
    #[error("the player key has been revoked")]
    KeyRevoked,
    #[error("the host has turned alerts off")]
    PushDisabled,
    #[error("the request came from another site's page; behind a proxy, set --public-url")]
    BadOrigin,
    #[error("this server is for its host's friends: give its `passphrase`")]
    PassphraseNeeded,
    #[error("there is no such route")]
    NotFound,
    #[error("there is no such room, or it has expired")]
    RoomNotFound,
    #[error("there is no such card set, or it has expired")]
    SetNotFound,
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
    #[error("two people are playing this deal again, and it cannot be studied until they finish")]
    DealInPlay,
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
    #[error("this game has no clock")]
    NoClock,
    #[error("the other player still has time")]
    TimeLeft,
    #[error("{KEYS_PER_SEAT} player keys hold this seat already; its token still opens it")]
    TooManyKeys,
    #[error("this seat has used up the room's allowance for that; the game goes on")]
    LogFull,
    #[error("it is larger than the server takes")]
    TooLarge,
    #[error("too much in too short a time: wait a moment")]
    RateLimited,
    #[error("too many connections are open to this room or from this address")]
    TooManySockets,
    #[error("the server has no room for more card sets; its host sets that with --max-upload-mib")]
    TooManySets,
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
    /// Of the chat message that is refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<SmolStr>,
}

impl ErrorCode {
    pub fn because(self, cause: impl std::fmt::Display) -> Error {
        Error { code: self, message: format!("{self}: {cause}"), reason: None, id: None }
    }
}

impl Error {
    /// As the answer to the chat message with this `id`.
    pub fn about(self, id: Option<SmolStr>) -> Self {
        Self { id, ..self }
    }
}

impl From<ErrorCode> for Error {
    fn from(code: ErrorCode) -> Self {
        Self { code, message: code.to_string(), reason: None, id: None }
    }
}

impl From<Refusal> for Error {
    fn from(reason: Refusal) -> Self {
        Self { reason: Some(reason), ..ErrorCode::IllegalAction.because(reason) }
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

#[cfg(test)]
mod tests {
    use super::ErrorCode::*;

    #[test]
    fn a_message_spells_out_its_bounds() {
        let clock = "a clock has 5 to 2,592,000 `seconds`, and an `increment` of 0 to 2,592,000";
        assert_eq!(BadClock.to_string(), clock);
        assert!(BadChat.to_string().ends_with("1 to 500 characters, in at most 4,000 bytes"));
        assert!(TooManyKeys.to_string().starts_with("16 player keys"));
    }
}
