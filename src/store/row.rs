use std::{
    fmt,
    str::FromStr,
    time::{SystemTime, UNIX_EPOCH},
};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// A room's unguessable name: 122 random bits, as 32 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RoomId(#[serde(with = "uuid::serde::simple")] Uuid);

impl RoomId {
    pub fn random() -> Self {
        Self(Uuid::new_v4())
    }
}

impl fmt::Display for RoomId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.simple().fmt(f)
    }
}

impl FromStr for RoomId {
    type Err = uuid::Error;

    fn from_str(text: &str) -> Result<Self, uuid::Error> {
        text.parse().map(|simple: uuid::fmt::Simple| Self(simple.into_uuid()))
    }
}

/// One entry of a room's log, as it is stored. Entry 0 brings the room into being.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub room: RoomId,
    pub number: u32,
    pub at: i64,
    /// Whether it changes the game, and so restarts the retention period.
    pub is_move: bool,
    pub body: String,
}

/// Milliseconds since 1970.
pub fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}
