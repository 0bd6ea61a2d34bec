//! What a room's log is made of. This is a stored format: every shape here must stay readable.

use std::ops::{Not, RangeInclusive};

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::token::TokenHash;
use crate::{
    game::{NamedAction, NamedDeal, Seat},
    level::Level,
    protocol::TimeControl,
    room_id::RoomId,
    store::Row,
    time::Millis,
};

/// The versions of an entry that this build reads.
const FORMATS: RangeInclusive<u64> = 1..=3;
/// The versions of the rules that this build plays. A room notes the lowest that can play it.
const RULES: RangeInclusive<u64> = 1..=2;

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Entry {
    Created(Box<Creation>),
    /// The other seat is taken, and the game begins.
    Joined {
        player: Player,
        /// The seat whose player may have left long ago. The clock waits for them.
        #[serde(skip_serializing_if = "Option::is_none")]
        awaits: Option<Seat>,
    },
    /// The player for whom the clock was waiting has seen the game, or their rival has waited long enough.
    Arrived {
        seat: Seat,
    },
    /// No node was serving as this seat's time ran low or out, so it now has `left` milliseconds.
    TimeGiven {
        seat: Seat,
        left: u32,
    },
    Action {
        seat: Seat,
        action: NamedAction,
    },
    Undo {
        seat: Seat,
    },
    Resigned {
        seat: Seat,
    },
    /// This seat was out of time, and its rival claimed the win.
    TimedOut {
        seat: Seat,
    },
    Chat {
        seat: Seat,
        text: String,
        /// The sender's name for it, by which a repeat is known.
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<SmolStr>,
    },
    /// An offer, or with the new room, its acceptance.
    Rematch {
        seat: Seat,
        room: Option<RoomId>,
        #[serde(default, skip_serializing_if = "Not::not")]
        same_deal: bool,
        /// The id of another card set than this room's.
        #[serde(skip_serializing_if = "Option::is_none")]
        set: Option<String>,
    },
    /// This seat withdrew its offer, or declined its rival's.
    RematchCancelled {
        seat: Seat,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Creation {
    pub rules: u32,
    /// The card set's id in the store.
    pub set: String,
    pub deal: NamedDeal,
    pub seat: Seat,
    pub player: Player,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<TimeControl>,
    /// The actions that it takes over from another game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub played: Vec<NamedAction>,
    /// How many games have had this deal before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeats: Option<u32>,
    /// The first game that it was taken up from, however many came between.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<RoomId>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Player {
    Person { name: String, token_hash: TokenHash },
    Computer { level: Level },
}

#[derive(Debug, PartialEq)]
pub enum Unreadable {
    /// A later version wrote it, as happens while a deploy runs both.
    Newer,
    /// How, in words that quote nothing from the row, since they will be logged.
    Damaged(&'static str),
}

impl Entry {
    /// The lowest version that reads it rightly. A key that an earlier one may pass over, such as a
    /// chat message's `id`, does not raise it.
    fn version(&self) -> u64 {
        match self {
            Self::Created(creation) if creation.clock.is_some() => 2,
            Self::Created(creation) if creation.repeats.is_some() => 2,
            Self::Created(creation) if !creation.played.is_empty() => 2,
            Self::Joined { awaits: Some(_), .. }
            | Self::Arrived { .. }
            | Self::TimeGiven { .. } => 3,
            Self::Joined { player: Player::Computer { level }, .. } if level.name().is_none() => 2,
            Self::Action { action: NamedAction::UseTechnology { option: Some(_), .. }, .. } => 2,
            Self::TimedOut { .. } | Self::RematchCancelled { .. } => 2,
            // An earlier version would take it for an offer of the same cards, and let that be accepted.
            Self::Rematch { set: Some(_), .. } => 3,
            Self::Rematch { same_deal: true, .. } => 2,
            _ => 1,
        }
    }

    /// Whether it changes the game, and so restarts the retention period.
    pub fn is_move(&self) -> bool {
        matches!(
            self,
            Self::Created(_)
                | Self::Joined { .. }
                | Self::Action { .. }
                | Self::Undo { .. }
                | Self::Resigned { .. }
                | Self::TimedOut { .. }
        )
    }

    /// Whether it may change the players' lists or alert one of them: all may but the moves that
    /// cannot end a turn.
    pub fn is_listed(&self) -> bool {
        use NamedAction::{EndTurn, KeepOrder, Pass, Upgrade};
        match self {
            Self::Action { action, .. } => {
                matches!(action, EndTurn | KeepOrder { .. } | Pass | Upgrade { .. })
            }
            Self::Undo { .. } => false,
            _ => true,
        }
    }

    pub fn to_row(&self, room: RoomId, number: u32, at: Millis) -> Row {
        #[derive(Serialize)]
        struct Stamped<'a> {
            v: u64,
            #[serde(flatten)]
            entry: &'a Entry,
        }
        let stamped = Stamped { v: self.version(), entry: self };
        let body = serde_json::to_string(&stamped).expect("entries serialize");
        Row { room, number, at, is_move: self.is_move(), body }
    }

    pub fn parse(body: &str) -> Result<Self, Unreadable> {
        #[derive(Deserialize)]
        struct Stamp {
            v: u64,
            rules: Option<u64>,
        }
        let unknown = Unreadable::Damaged("is of no known kind");
        let Stamp { v, rules } = match serde_json::from_str(body) {
            Ok(stamp) => stamp,
            Err(error) if error.is_data() => return Err(unknown),
            Err(_) => return Err(Unreadable::Damaged("is not JSON")),
        };
        let rules = rules.unwrap_or(*RULES.start());
        if v > *FORMATS.end() || rules > *RULES.end() {
            return Err(Unreadable::Newer);
        }
        let is_known = FORMATS.contains(&v) && RULES.contains(&rules);
        serde_json::from_str(body).ok().filter(|_| is_known).ok_or(unknown)
    }
}

impl Player {
    pub fn name(&self) -> &str {
        match self {
            Self::Person { name, .. } => name,
            Self::Computer { .. } => "Computer",
        }
    }

    pub fn level(&self) -> Option<Level> {
        match *self {
            Self::Person { .. } => None,
            Self::Computer { level } => Some(level),
        }
    }
}
