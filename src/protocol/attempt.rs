//! Playing a turn of a finished game again. It is the page's own, and may change with it.

use serde::{Deserialize, Serialize};

use crate::game::{Event, NamedAction, Preview, View};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AttemptPlace {
    /// How many actions came before the turn.
    pub from: usize,
    /// What has been tried in its place.
    pub actions: Vec<NamedAction>,
}

/// The table at an [`AttemptPlace`], as the turn's seat sees it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct AttemptStep {
    pub state: View,
    /// Of the actions that were tried.
    pub log: Vec<Vec<Event>>,
    /// Until the turn is whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preview: Option<Preview>,
    /// Once it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub judgement: Option<Judgement>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Judgement {
    pub grade: Grade,
    /// The points by which it beats the turn that was played, or falls short of it.
    pub gain: f32,
    /// If it is the review's better turn as far as a draw, the points that it gave away after that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_draw: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    /// About as good as the review's better turn, or better still.
    Best,
    Better,
    NoBetter,
}
