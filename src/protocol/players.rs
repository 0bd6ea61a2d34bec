//! What a player key is used for: seats, the list of games, and alerts. No type that holds a key has
//! `Debug`, so that none can end up in a log.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::http::{ClockState, Rematch, Ticket};
use crate::{
    game::{BySeat, Outcome, Seat},
    level::Level,
    room_id::RoomId,
};

#[derive(Serialize, Deserialize)]
pub struct PlayerKey {
    pub player: String,
}

#[derive(Deserialize)]
pub struct KeyCookie {
    pub player: Option<String>,
}

#[derive(Deserialize)]
pub struct SeatsRequest {
    pub player: String,
    /// Of a seat for the key to adopt.
    pub token: Option<String>,
}

#[derive(Serialize)]
pub struct Seats {
    pub tickets: Vec<Ticket>,
    /// The room that followed this one. An adopted token may open a seat there too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rematch: Option<RoomId>,
}

#[derive(Deserialize)]
pub struct Hide {
    pub player: String,
    pub hidden: bool,
}

#[derive(Deserialize)]
pub struct Merge {
    pub player: String,
    pub from: String,
}

#[derive(Deserialize)]
pub struct Revoke {
    pub player: String,
    pub replacement: String,
    /// The replacement may hold seats already.
    #[serde(default)]
    pub merge: bool,
}

#[derive(Deserialize)]
pub struct GamesRequest {
    pub player: String,
    pub shelf: Option<ShelfName>,
    pub after: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ShelfName {
    Current,
    Past,
    Hidden,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Games {
    pub games: Vec<ListedGame>,
    /// What to send as `after` for the next page.
    pub next: Option<String>,
    pub now: i64,
    /// On any shelf.
    pub has_games: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedGame {
    #[cfg_attr(test, ts(type = "string"))]
    pub room: RoomId,
    pub seat: Seat,
    /// The key holds the other seat too.
    #[serde(skip_serializing_if = "Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub both: bool,
    /// It was taken up from a turn of another game.
    #[serde(skip_serializing_if = "Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub retry: bool,
    #[serde(flatten)]
    pub overview: Overview,
    pub unread: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub clock: Option<ClockState>,
    pub expires_at: Option<i64>,
    /// This seat's, once the game has been reviewed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub played_like: Option<PlayedLike>,
}

/// The computer's levels, from `low` to `high`, that might well have played a person's `turns`.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayedLike {
    pub low: u8,
    pub high: u8,
    pub turns: usize,
}

/// A room as of its last hand-over.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Overview {
    pub players: BySeat<Option<Contender>>,
    pub round: Option<u32>,
    pub active: Option<Seat>,
    /// When the room was made, or the game last changed hands or ended.
    pub since: i64,
    pub scores: Option<BySeat<u64>>,
    pub result: Option<Outcome>,
    pub rematch: Rematch,
    pub rematch_first: Option<Seat>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Contender {
    pub name: String,
    pub computer: Option<Level>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rivals {
    pub rivals: Vec<Tally>,
    /// In the latest of those games that have been reviewed, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<PlayedLike>>", optional))]
    pub played_like: Vec<PlayedLike>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tally {
    #[serde(flatten)]
    pub rival: Contender,
    pub won: u32,
    pub lost: u32,
    pub drawn: u32,
    /// How many of those that were `won` had a hint, if any had.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub won_with_hints: Option<u32>,
}

#[derive(Serialize)]
pub struct PushKey {
    pub key: String,
}

#[derive(Deserialize)]
pub struct Subscribe {
    pub player: String,
    pub subscription: PushSubscription,
    pub language: Option<String>,
    /// Asks that it be stored only if the server has it already.
    pub renew: Option<bool>,
}

#[derive(Serialize)]
pub struct Renewal {
    pub renewed: bool,
}

/// As a browser's `PushSubscription.toJSON()` gives it.
#[derive(Deserialize)]
pub struct PushSubscription {
    pub endpoint: String,
    pub keys: PushSubscriptionKeys,
}

#[derive(Deserialize)]
pub struct PushSubscriptionKeys {
    pub p256dh: String,
    pub auth: String,
}

#[derive(Deserialize)]
pub struct Unsubscribe {
    pub player: String,
    pub endpoint: String,
}

/// A push message. The service worker puts it into words.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Alert {
    #[cfg_attr(test, ts(type = "string"))]
    pub room: RoomId,
    pub kind: AlertKind,
    /// The rival's.
    pub name: String,
    pub your_turn: bool,
    /// The beginning of a chat message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// As the subscription gave it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum AlertKind {
    Turn,
    Joined,
    Chat,
    Resigned,
    Ended,
    Rematch,
    RematchBegan,
    LowTime,
    OutOfTime,
}
