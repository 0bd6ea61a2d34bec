//! The review of a finished game. Margins are in points, red less blue.

use std::ops::Not;

use serde::Serialize;
use smol_str::SmolStr;

use super::{http::ReplayStep, players::PlayedLike, takeaway::Takeaway};
use crate::game::{Area, Building, Bundle, BySeat, NamedAction, Seat};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Review {
    /// The margin foreseen from the deal, before the first action.
    pub start: f32,
    pub turns: Vec<TurnReview>,
    /// If a resignation or a clock ended the game, the margin that was foreseen then.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cut_short: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub takeaways: Option<BySeat<Takeaway>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played_like: Option<BySeat<Option<PlayedLike>>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ReviewProgress {
    pub done: usize,
    pub total: usize,
    /// The turns that are done, from the one that `?from=` names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub so_far: Option<Vec<TurnReview>>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct TurnReview {
    pub seat: Seat,
    /// How many actions came before it.
    pub from: usize,
    /// The final margin, as foreseen after it.
    pub expected: f32,
    /// Red's.
    pub win_chance: f32,
    /// The points that it gave away against the best turn found.
    pub loss: f32,
    /// The best turn, up to its first hidden card.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub better: Option<Vec<NamedAction>>,
    /// By how much the cards that it turned up moved the margin.
    pub luck: f32,
    /// If it was the best turn, by how many points it beat the best on any other area.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lead: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alternative: Option<Alternative>,
    /// The `from` of a costlier turn that missed the same thing. Only a whole review has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeats: Option<usize>,
    /// If it is the costliest of several that missed the same thing, how many they are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub open_for: Option<u32>,
}

/// Another way to play a turn: the better one, or with a `lead` the next best.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Alternative {
    /// After how many actions of the game it branches off.
    pub from: usize,
    pub steps: Vec<ReplayStep>,
    /// What speaks for the better of the two, the weightiest first.
    pub reasons: Vec<Reason>,
    /// The player's score after the better of the two, less that after the other. Absent if a draw
    /// of orders leaves it open.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub points: Option<i64>,
}

/// A way in which one line of play does better than another. It is true of the record and of the
/// alternative's steps, unless it is `foreseen`: then it tells how the other line might have gone on.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Reason {
    /// It achieves something in so many of the player's `turns`, 0 being this one.
    Gains {
        feat: Feat,
        turns: u32,
        otherwise: Otherwise,
        #[serde(default, skip_serializing_if = "Not::not")]
        foreseen: bool,
    },
    /// Its card takes the area that the rival would go to next, and puts off what they would gain.
    Blocks {
        area: Area,
        feat: Option<Feat>,
        #[serde(default, skip_serializing_if = "Not::not")]
        foreseen: bool,
    },
    /// The game ends with this majority won, or no longer lost.
    Majority {
        of: Majority,
        is_won: bool,
        #[serde(default, skip_serializing_if = "Not::not")]
        foreseen: bool,
    },
    /// It ends the turn with `more` in stock, and with `less`.
    Stock {
        more: Bundle,
        less: Bundle,
        /// How many more it has left, or if negative, fewer.
        #[serde(default, skip_serializing_if = "is_zero")]
        agents: i64,
    },
    /// It gathers goods that an open order lacks, and leaves it lacking this much.
    Supplies { card: SmolStr, gain: Bundle, lacks: Bundle },
}

/// Something that a player achieves.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Feat {
    Completes {
        card: SmolStr,
    },
    Keeps {
        card: SmolStr,
    },
    /// Has kept this many orders at the port.
    NewOrders {
        count: u32,
    },
    /// Has earned this many agents.
    Agents {
        count: u32,
    },
    /// Has cleared this many imports.
    Clears {
        count: u32,
    },
    Technology {
        card: SmolStr,
    },
    ChurchCard {
        card: SmolStr,
    },
    Builds {
        area: Area,
        building: Building,
    },
    Station {
        area: Area,
    },
    Upgrades {
        slot: u8,
    },
}

/// What becomes of a feat in the other line.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Otherwise {
    /// It does not come about as far as the lines were followed.
    Missed,
    Later {
        turns: u32,
    },
    /// The rival takes the card.
    Lost,
    /// The player is left with no open order.
    NoOrders,
    /// Another of its kind comes about just as soon.
    Instead {
        feat: Feat,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Majority {
    Orders,
    Industry,
}

fn is_zero(number: &i64) -> bool {
    *number == 0
}
