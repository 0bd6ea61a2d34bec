use serde::{Deserialize, Serialize};

use super::seat::Seat;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Outcome {
    /// Nobody, in a draw.
    pub winner: Option<Seat>,
    pub reason: Ending,
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// It was played to the end, and scored.
    Score,
    /// The loser gave up.
    Resignation,
    /// The loser's clock ran out.
    Time,
}
