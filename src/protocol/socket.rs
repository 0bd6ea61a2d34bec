//! The messages of the WebSocket.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::{Error, RoomInfo};
use crate::game::{Event, NamedAction, Preview, Seat, View};

/// It has no `Debug`, so that a token or a chat message cannot end up in a log.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ClientMessage {
    Hello {
        #[cfg_attr(test, ts(optional))]
        token: Option<String>,
        #[cfg_attr(test, ts(optional))]
        previews: Option<bool>,
    },
    Act {
        seq: u64,
        action: NamedAction,
    },
    Undo {
        seq: u64,
    },
    Resign,
    Chat {
        text: String,
    },
    Rematch,
    Hint {
        seq: u64,
    },
    Ping,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ServerMessage<'a> {
    Snapshot {
        seq: u64,
        seat: Option<Seat>,
        state: Option<Box<View>>,
        log: Vec<Vec<Event>>,
        room: RoomInfo,
        chat: &'a [ChatLine],
        version: &'a str,
    },
    Patch {
        seq: u64,
        #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
        events: &'a [Event],
        #[serde(default, skip_serializing_if = "Not::not")]
        undone: bool,
        /// Filled in for each viewer.
        #[cfg_attr(test, ts(type = "Array<Operation>"))]
        ops: (),
    },
    Preview {
        seq: u64,
        #[serde(flatten)]
        preview: Preview,
    },
    Room {
        room: RoomInfo,
    },
    Chat(&'a ChatLine),
    Hint {
        seq: u64,
        action: NamedAction,
    },
    Error(Error),
    Pong,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChatLine {
    pub seat: Seat,
    pub text: String,
    pub at: i64,
}

impl ServerMessage<'_> {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("messages serialize")
    }
}

/// A `patch` message up to its `ops`, the one part that differs between viewers. They are JSON
/// already, and serde would parse them before it let them through.
pub struct PatchHead(String);

impl PatchHead {
    pub fn new(seq: u64, events: &[Event], undone: bool) -> Self {
        let mut json = ServerMessage::Patch { seq, events, undone, ops: () }.to_json();
        json.truncate(json.len() - "null}".len());
        Self(json)
    }

    pub fn with_ops(&self, ops: &str) -> String {
        [&self.0, ops, "}"].concat()
    }
}

impl Error {
    /// As a message for the socket.
    pub fn into_json(self) -> String {
        self.count();
        ServerMessage::Error(self).to_json()
    }
}
