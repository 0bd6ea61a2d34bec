//! Computer opponents. They are handed a seat's [`Knowledge`], never the game.

use rand::{Rng, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use crate::game::{Action, Knowledge};

/// How strongly the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Level {
    Easy,
    Normal,
    Hard,
}

/// The next actions of the seat that is to move, in order: at least one, and none past an action
/// that shows a hidden card or hands over.
pub(crate) fn plan(_level: Level, knowledge: &Knowledge, rng: &mut impl Rng) -> Vec<Action> {
    knowledge.imagine(rng).legal_actions().choose(rng).copied().into_iter().collect()
}
