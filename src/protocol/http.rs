//! The bodies of requests and answers.

use std::ops::Not;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{
    game::{BySeat, Event, NamedAction, Outcome, Seat, View},
    level::Level,
    room_id::RoomId,
};

#[derive(Deserialize)]
pub struct NewRoom {
    pub name: String,
    pub opponent: Option<Opponent>,
    pub seat: Option<Seat>,
    pub first: Option<Seat>,
    /// An id, or a built-in set's name.
    pub set: Option<String>,
    pub player: Option<String>,
    /// With `player`, sending the same one again gives the same room.
    pub request: Option<String>,
    pub clock: Option<TimeControl>,
    pub passphrase: Option<String>,
    pub from: Option<Moment>,
}

/// A finished game, as it stood after so many actions.
#[derive(Deserialize)]
pub struct Moment {
    pub room: RoomId,
    pub actions: usize,
    /// The turn that began there keeps its cards, and begins with these actions.
    pub turn: Option<Vec<NamedAction>>,
}

/// `human`, or the computer's level.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Opponent(Option<Level>);

impl Opponent {
    pub fn level(self) -> Option<Level> {
        self.0
    }
}

impl TryFrom<String> for Opponent {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let unknown =
            "the opponent is `human`, `easy`, `normal`, `hard`, or `level-1` to `level-10`";
        match text.as_str() {
            "human" => Ok(Self(None)),
            level => level.parse().map(|level| Self(Some(level))).map_err(|_| unknown),
        }
    }
}

#[derive(Deserialize)]
pub struct Join {
    pub name: String,
    pub player: Option<String>,
    /// For two at one screen: a key that holds the first seat takes the second as well.
    #[serde(default)]
    pub both: bool,
}

#[derive(Deserialize)]
pub struct SeatClaim {
    pub token: Option<String>,
}

/// The key to a seat. It has no `Debug`, so that it cannot end up in a log.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ticket {
    #[cfg_attr(test, ts(type = "string"))]
    pub room: RoomId,
    pub seat: Seat,
    pub token: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary {
    pub room: RoomInfo,
    pub round: Option<u32>,
    pub active: Option<Seat>,
    pub result: Option<Outcome>,
    /// The id of its card set.
    pub set: String,
}

/// What there is to know of a room besides its game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoomInfo {
    pub players: BySeat<Option<Occupant>>,
    pub spectators: i32,
    /// Whether someone is taking the lesson before they take the free seat.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub learning: bool,
    pub rematch: Rematch,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub clock: Option<ClockState>,
    /// How many of the actions came from the game that this one takes up.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub resumed_at: Option<usize>,
    /// Whether its players have played this deal before.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub same_deal: bool,
}

/// A clock's setting, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TimeControl {
    pub seconds: i64,
    #[serde(default)]
    pub increment: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClockState {
    #[serde(flatten)]
    pub control: TimeControl,
    /// Milliseconds, as the message was written.
    pub left: BySeat<i64>,
    pub running: Option<Seat>,
    /// The seat that has to see the game before the clock starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub awaits: Option<Seat>,
    /// Whether the player to move has been given time, since no node was serving.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub extended: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Occupant {
    pub name: String,
    pub online: bool,
    pub computer: Option<Level>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rematch {
    pub offers: Vec<Seat>,
    #[cfg_attr(test, ts(type = "string | null"))]
    pub room: Option<RoomId>,
    /// Who withdrew or declined the last offer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub cancelled_by: Option<Seat>,
    /// Whether it is the same deal again that is offered, or agreed.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub same_deal: bool,
    /// The id of the card set that is offered, or agreed, if it is not this room's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub set: Option<String>,
}

/// A game, or a page of it, as a spectator would have seen it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Replay {
    pub state: View,
    pub steps: Vec<ReplayStep>,
    /// Where the next page begins, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub next: Option<usize>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReplayStep {
    #[cfg_attr(test, ts(type = "Array<Operation>"))]
    ops: Box<RawValue>,
    events: Vec<Event>,
}

impl ReplayStep {
    pub fn new(ops: String, events: Vec<Event>) -> Self {
        Self { ops: RawValue::from_string(ops).expect("operations are JSON"), events }
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }
}

#[derive(Deserialize)]
pub struct QrRequest {
    pub text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct QrCode {
    pub size: usize,
    pub path: String,
}
