use serde::Serialize;

use super::area::Area;

/// What the active player is asked. An area action's `power` is fixed when it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Step {
    Opening {
        keep: u32,
    },
    /// The turn's card is still in hand.
    Place,
    Port {
        power: u32,
        keep: u32,
        /// How many cards from the top of the order deck the player is looking at.
        #[serde(skip)]
        drawn: usize,
    },
    Chinatown {
        power: u32,
        trades: u32,
    },
    Laboratory {
        power: u32,
    },
    Station {
        power: u32,
    },
    Church {
        power: u32,
    },
    Bonus {
        area: Area,
        power: u32,
        lines: u32,
    },
    Build {
        area: Area,
        power: u32,
    },
    /// The card is placed and no area action is under way.
    Finish,
    Upgrade,
    Over,
}

impl Step {
    /// Whether `pass` declines it.
    pub fn is_optional(self) -> bool {
        matches!(
            self,
            Self::Chinatown { .. }
                | Self::Laboratory { .. }
                | Self::Church { .. }
                | Self::Bonus { .. }
                | Self::Build { .. }
                | Self::Upgrade
        )
    }

    /// What it asks, to follow "red is to".
    pub fn task(self) -> &'static str {
        match self {
            Self::Opening { .. } => "keep one of the opening orders",
            Self::Place => "place a power card",
            Self::Port { .. } => "keep one of the orders drawn at the port",
            Self::Chinatown { .. } => "trade or pass",
            Self::Laboratory { .. } => "take a technology or pass",
            Self::Station { .. } => "place the station",
            Self::Church { .. } => "take a church card or pass",
            Self::Bonus { .. } => "take a bonus card or pass",
            Self::Build { .. } => "build or pass",
            Self::Finish => "end the turn",
            Self::Upgrade => "upgrade a power card or pass",
            Self::Over => "do nothing more",
        }
    }

    /// Whether it is part of a turn, where free actions are open.
    pub fn is_in_turn(self) -> bool {
        !matches!(self, Self::Opening { .. } | Self::Upgrade | Self::Over)
    }
}
