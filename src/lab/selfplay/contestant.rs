//! Who plays in `selfplay`.

use std::{fmt, str::FromStr};

use rand::{Rng, seq::IndexedRandom};

use crate::{
    bot::{
        self,
        breadth::Breadth,
        candidate::{best_blurred, candidates},
        running_score::RunningScore,
    },
    game::{Action, Knowledge},
    level::Level,
};

/// A level, or one of the yardsticks that levels are measured by.
#[derive(Clone, Copy, PartialEq)]
pub enum Contestant {
    Random,
    Greedy,
    Quick,
    Level(Level),
}

impl Contestant {
    pub fn plan(self, knowledge: &Knowledge, rng: &mut impl Rng) -> Vec<Action> {
        match self {
            Self::Random => {
                knowledge.imagine(rng).legal_actions().choose(rng).copied().into_iter().collect()
            }
            Self::Greedy => plan_greedily(knowledge, rng),
            Self::Quick => bot::plan_quickly(knowledge, rng),
            Self::Level(level) => bot::plan(level, knowledge, rng),
        }
    }
}

impl fmt::Display for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.pad("random"),
            Self::Greedy => f.pad("greedy"),
            Self::Quick => f.pad("quick"),
            Self::Level(level) => level.fmt(f),
        }
    }
}

impl FromStr for Contestant {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut yardsticks = [Self::Random, Self::Greedy, Self::Quick].into_iter();
        (yardsticks.find(|yardstick| yardstick.to_string() == text))
            .or_else(|| text.parse().ok().map(Self::Level))
            .ok_or("the players are random, greedy, easy, normal, quick, hard, and level-1 to level-10")
    }
}

/// The best whole turn by the running score.
fn plan_greedily(knowledge: &Knowledge, rng: &mut impl Rng) -> Vec<Action> {
    /// Enough to choose by lot among equals, and no more.
    const BLUR: f32 = 0.001;
    let game = knowledge.imagine(rng);
    let candidates =
        candidates(&RunningScore::new(&game.set), Breadth::WIDE, knowledge, &game, rng);
    best_blurred(&candidates, BLUR, rng).map(|best| best.actions.clone()).unwrap_or_default()
}
