//! The messages of the WebSocket.

use std::ops::Not;

use serde::{Deserialize, Serialize, Serializer, ser::Error as _};
use serde_json::value::RawValue;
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
        // Last, so that a `LongJson` can fill it.
        log: &'a [Vec<Event>],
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
        // Last, so that `to_json` can fill it.
        #[serde(serialize_with = "as_json")]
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
    /// What `serde_json::to_string` gives, but quicker: a patch's `ops` are not parsed again.
    pub fn to_json(&self) -> String {
        let Self::Patch { seq, events, undone, clock, ops } = *self else { return write(self) };
        let mut json = write(&ServerMessage::Patch { seq, events, undone, clock, ops: "[]" });
        json.truncate(json.len() - "[]}".len());
        json.extend([ops, "}"]);
        json
    }
}

fn write(message: &ServerMessage) -> String {
    /// Room for most messages, and under the size up to which the allocator is quickest.
    const USUAL_BYTES: usize = 1000;
    let mut json = Vec::with_capacity(USUAL_BYTES);
    serde_json::to_writer(&mut json, message).expect("messages serialize");
    String::from_utf8(json).expect("JSON is UTF-8")
}

/// For text that is JSON already.
fn as_json<S: Serializer>(json: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serde_json::from_str::<&RawValue>(json).map_err(S::Error::custom)?.serialize(serializer)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_patch_has_its_ops_however_it_is_serialized() {
        let ops = json!([{"op": "add", "path": "/round", "value": 2}]);
        let text = &ops.to_string();
        let patch =
            ServerMessage::Patch { seq: 7, events: &[], undone: true, clock: None, ops: text };
        let expected = json!({"type": "patch", "seq": 7, "undone": true, "ops": ops});
        assert_eq!(serde_json::to_value(&patch).unwrap(), expected);
        assert_eq!(serde_json::to_string(&patch).unwrap(), patch.to_json());
    }
}
