//! The computer's advice to a player who asks for it.

use std::ops::Not;

use serde::Serialize;
use smol_str::SmolStr;

use super::review::{Feat, Reason};
use crate::game::{Area, Bundle, NamedAction};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Hint {
    pub action: NamedAction,
    /// What the plan that it begins does better than the next best.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    pub gets: Haul,
    /// What that is for, if the plan or an open order has a use for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aim: Option<Aim>,
}

/// What a move brings, with the choices that follow it on the same area.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Haul {
    pub gain: Bundle,
    /// From an order or a technology.
    pub points: u32,
    pub feats: Vec<Feat>,
    /// A bonus card as well, whose gain is not counted.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub bonus: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Aim {
    /// The agent that it earns goes to an area in this turn.
    Agent { area: Area, gets: Haul },
    /// It helps to pay for something in this turn.
    Pays { feat: Feat },
    /// It helps to pay for the use of a technology in this turn.
    Exchange { card: SmolStr },
    /// It is an open order or brings one nearer, which then lacks this much.
    Order { card: SmolStr, lacks: Bundle },
}
