//! The tuned judge: the points that a player has for certain, plus a weighted sum of features
//! that foretells the rest.

mod contest;
mod features;
mod holdings;
mod prices;
mod prospects;
mod survey;
mod technologies;
#[cfg(test)]
mod tests;
mod weights;

use self::prices::Prices;
pub(super) use self::survey::Survey;
pub(crate) use self::weights::Weights;
use super::judge::Judge;
use crate::game::{CardSet, Game, Seat};

pub(super) struct Evaluation<'a> {
    weights: &'a Weights,
    prices: Prices,
}

impl<'a> Evaluation<'a> {
    pub fn new(weights: &'a Weights, set: &CardSet) -> Self {
        Self { weights, prices: Prices::new(set) }
    }

    /// What [`Judge::holdings`] weighs.
    pub fn survey_holdings(&self, game: &Game, seat: Seat) -> Survey {
        Survey::holdings(game, seat, &self.prices)
    }

    /// What [`Judge::standing`] weighs.
    pub fn survey_standing(&self, game: &Game, seat: Seat) -> Survey {
        let mut survey = self.survey_holdings(game, seat);
        survey.add_contest(game, seat);
        survey
    }
}

impl Judge for Evaluation<'_> {
    fn holdings(&self, game: &Game, seat: Seat) -> f32 {
        self.weights.weigh(&self.survey_holdings(game, seat))
    }

    fn standing(&self, game: &Game, seat: Seat) -> f32 {
        self.weights.weigh(&self.survey_standing(game, seat))
    }
}
