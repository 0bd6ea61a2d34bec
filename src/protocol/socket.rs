//! The messages of the WebSocket.

use std::ops::Not;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{
    error::Error,
    hint::Hint,
    http::{ClockState, RoomInfo},
};
use crate::game::{Ahead, Event, NamedAction, Noted, Preview, Seat, View};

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
        #[cfg_attr(test, ts(optional))]
        ahead: Option<bool>,
        #[cfg_attr(test, ts(optional))]
        seen: Option<bool>,
        #[cfg_attr(test, ts(optional))]
        recent: Option<bool>,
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
        #[cfg_attr(test, ts(optional))]
        id: Option<SmolStr>,
    },
    Rematch {
        #[cfg_attr(test, ts(optional))]
        same_deal: Option<bool>,
        /// A built-in set's name, or an id.
        #[cfg_attr(test, ts(optional))]
        set: Option<String>,
    },
    CancelRematch,
    ClaimTime,
    Seen {
        /// The time of the last chat message that has been read.
        #[cfg_attr(test, ts(optional))]
        read: Option<i64>,
    },
    Hint {
        seq: u64,
    },
    /// From an invited guest, who will join after the lesson.
    Learning,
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
        // A `LongJson` adds it.
        #[serde(skip_serializing)]
        #[cfg_attr(test, ts(as = "Vec<Vec<Event>>"))]
        log: (),
        // How many entries come before those of `log`, for a socket that asked for `recent`.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        log_from: Option<usize>,
        room: RoomInfo,
        chat: Vec<&'a ChatLine>,
        unread: u32,
        /// Who would begin a rematch.
        rematch_first: Option<Seat>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        expires_in_days: Option<u32>,
        version: &'a str,
    },
    Patch {
        seq: u64,
        #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
        events: &'a [Event],
        #[serde(default, skip_serializing_if = "Not::not")]
        undone: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        clock: Option<ClockState>,
        // JSON already, which `to_json` puts in as it is. A `RawValue` would parse it again.
        #[serde(skip_serializing)]
        #[cfg_attr(test, ts(type = "Array<Operation>"))]
        ops: &'a str,
    },
    Preview {
        seq: u64,
        #[serde(flatten)]
        preview: Preview,
    },
    Ahead {
        seq: u64,
        #[serde(flatten)]
        ahead: Ahead,
    },
    Noted(Noted),
    Room {
        room: RoomInfo,
    },
    Chat(&'a ChatLine),
    Hint {
        seq: u64,
        #[serde(flatten)]
        hint: &'a Hint,
    },
    Error(Error),
    Pong,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChatLine {
    pub seat: Seat,
    pub text: String,
    pub at: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub id: Option<SmolStr>,
}

impl ClientMessage {
    pub fn chat_id(&self) -> Option<SmolStr> {
        if let Self::Chat { id, .. } = self { id.clone() } else { None }
    }
}

impl ServerMessage<'_> {
    pub fn to_json(&self) -> String {
        /// Room for most messages, and under the size up to which the allocator is quickest.
        const USUAL_BYTES: usize = 1000;
        let mut json = Vec::with_capacity(USUAL_BYTES);
        serde_json::to_writer(&mut json, self).expect("messages serialize");
        let mut json = String::from_utf8(json).expect("JSON is UTF-8");
        if let Self::Patch { ops, .. } = self {
            json.pop();
            json.extend([r#","ops":"#, ops, "}"]);
        }
        json
    }
}
