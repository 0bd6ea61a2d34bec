//! What the page's lesson asks and is told. It is the page's own, and may change with it.

use serde::{Deserialize, Serialize};

use crate::game::{Event, NamedAction, Preview, View};

/// How far a learner has come.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LessonPlace {
    pub step: usize,
    /// What they have tried, at the last step.
    pub actions: Vec<NamedAction>,
}

/// The learner's table at a [`LessonPlace`].
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LessonStep {
    pub topic: Topic,
    /// How many the lesson has.
    pub steps: usize,
    /// The actions that the step asks for; at the last step, one way to win.
    pub answer: Vec<NamedAction>,
    pub state: View,
    pub log: Vec<Vec<Event>>,
    pub preview: Preview,
}

/// What a step is about. The page has the words for each.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    FirstOrder,
    SecondOrder,
    Gather,
    Complete,
    Majority,
    Blocked,
    Technology,
    Industry,
    Church,
    Offering,
    Undo,
    Boost,
    Bonus,
    Shop,
    RoundEnd,
    Upgrade,
    Customs,
    Agent,
    Catch,
    Goals,
    Port,
    Draw,
    Scoring,
    Alone,
}
