//! What a room's log is made of. This is a stored format: every shape here must stay readable.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::token::TokenHash;
use crate::{
    bot::Level,
    game::{NamedAction, NamedDeal, Seat},
    store::{RoomId, Row},
};

const FORMAT: u32 = 1;
/// Noted in each room, so that a correction of the rules can leave older games as they were.
pub const RULES_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Entry {
    Created(Box<Founding>),
    /// The other seat is taken, and the game begins.
    Joined {
        player: Player,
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
    Chat {
        seat: Seat,
        text: String,
    },
    /// An offer, or with the new room, its acceptance.
    Rematch {
        seat: Seat,
        room: Option<RoomId>,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Founding {
    pub rules: u32,
    /// The card set's id in the store.
    pub set: String,
    pub deal: NamedDeal,
    pub seat: Seat,
    pub player: Player,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Player {
    Person { name: String, token_hash: TokenHash },
    Computer { level: Level },
}

pub enum Unreadable {
    /// A later version wrote it, as happens while a deploy runs both.
    Newer,
    /// How, in words that quote nothing from the row, since they will be logged.
    Damaged(&'static str),
}

/// An entry with its time.
pub struct Dated {
    pub entry: Entry,
    pub at: i64,
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    v: u32,
    #[serde(flatten)]
    entry: T,
}

impl Dated {
    pub fn to_row(&self, room: RoomId, number: u32) -> Row {
        let Self { ref entry, at } = *self;
        let is_move = !matches!(entry, Entry::Chat { .. } | Entry::Rematch { .. });
        let body = serde_json::to_string(&Stored { v: FORMAT, entry }).expect("entries serialize");
        Row { room, number, at, is_move, body }
    }

    pub fn from_row(row: &Row) -> Result<Self, Unreadable> {
        let stored = serde_json::from_str::<Stored<Entry>>(&row.body).ok();
        let is_current = |Stored { v, entry }: &Stored<Entry>| match entry {
            Entry::Created(founding) => *v == FORMAT && founding.rules == RULES_VERSION,
            _ => *v == FORMAT,
        };
        if let Some(Stored { entry, .. }) = stored.filter(is_current) {
            return Ok(Self { entry, at: row.at });
        }
        let json: Value =
            serde_json::from_str(&row.body).map_err(|_| Unreadable::Damaged("is not JSON"))?;
        let is_above = |key: &str, known: u32| json[key].as_u64() > Some(known.into());
        Err(match is_above("v", FORMAT) || is_above("rules", RULES_VERSION) {
            true => Unreadable::Newer,
            false => Unreadable::Damaged("is of no known kind"),
        })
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
