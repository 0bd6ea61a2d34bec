//! The bodies of requests and answers.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{
    bot::Level,
    game::{BySeat, Event, Outcome, Seat, View},
    store::RoomId,
};

#[derive(Deserialize)]
pub struct NewRoom {
    pub name: String,
    pub opponent: Option<Opponent>,
    pub seat: Option<Seat>,
    pub first: Option<Seat>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opponent {
    Human,
    Easy,
    Normal,
    Hard,
}

impl Opponent {
    pub fn level(self) -> Option<Level> {
        match self {
            Self::Human => None,
            Self::Easy => Some(Level::Easy),
            Self::Normal => Some(Level::Normal),
            Self::Hard => Some(Level::Hard),
        }
    }
}

#[derive(Deserialize)]
pub struct Join {
    pub name: String,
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
}

/// What there is to know of a room besides its game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoomInfo {
    pub players: BySeat<Option<Occupant>>,
    pub spectators: i32,
    pub rematch: Rematch,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Occupant {
    pub name: String,
    pub online: bool,
    pub computer: Option<Level>,
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rematch {
    pub offers: Vec<Seat>,
    #[cfg_attr(test, ts(type = "string | null"))]
    pub room: Option<RoomId>,
}

/// A finished game as a spectator would have seen it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Replay {
    pub state: View,
    pub steps: Vec<ReplayStep>,
}

#[derive(Serialize)]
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
