//! The tuned judge: the points that a player has for certain, plus a weighted sum of features
//! that foretells the rest.
//!
//! The hot surveys have a copy for newer processors, by `multiversion`. Only what is inlined into
//! that copy gets their instructions, which is why their parts are `inline(always)`.

mod contest;
pub mod details;
#[cfg(test)]
mod effect_tests;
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
pub use self::{
    details::Details,
    features::Features,
    prospects::is_new_round,
    survey::Survey,
    weights::{KNOTS, STAGES, Weights},
};
use super::judge::Judge;
use crate::game::{CardSet, Game, Seat};

pub struct Evaluation<'a> {
    weights: &'a Weights,
    prices: Prices,
}

impl<'a> Evaluation<'a> {
    pub fn new(weights: &'a Weights, set: &CardSet) -> Self {
        Self { weights, prices: Prices::new(set) }
    }

    /// What the seat's own things are worth.
    pub fn holdings(&self, game: &Game, seat: Seat) -> f32 {
        self.weights.weigh(&self.survey_holdings(game, seat))
    }

    pub fn survey_holdings(&self, game: &Game, seat: Seat) -> Survey {
        Survey::holdings(game, seat, &self.prices)
    }

    /// The seat's holdings, and its edge in all that the two players compete for.
    pub fn survey_standing(&self, game: &Game, seat: Seat) -> Survey {
        let mut survey = self.survey_holdings(game, seat);
        survey.add_contest(game, seat);
        survey
    }
}

impl Judge for Evaluation<'_> {
    /// What the rival's things are worth.
    type Baseline = f32;

    fn baseline(&self, game: &Game, seat: Seat) -> f32 {
        self.holdings(game, seat.rival())
    }

    fn margin_against(&self, rival: &f32, game: &Game, seat: Seat) -> f32 {
        self.weights.weigh(&self.survey_standing(game, seat)) - rival
    }
}
