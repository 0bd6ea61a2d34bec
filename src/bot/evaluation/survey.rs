//! Reading the features off a position.

use super::{contest, features::Features, holdings, prices::Prices, prospects};
use crate::game::{Game, RULES, Seat, Step};

/// One player's side of a position.
pub struct Survey {
    /// How many turns the player has left, which selects the weights.
    pub stage: u32,
    /// What is theirs for certain.
    pub points: f32,
    pub features: Features,
}

impl Survey {
    /// What the seat owns.
    pub(super) fn holdings(game: &Game, seat: Seat, prices: &Prices) -> Self {
        let stage = stage(game, seat);
        let score = game.score(seat);
        let points = (score.total - score.order_majority - score.industry_majority) as f32;
        let mut survey = Self { stage, points, features: Features::default() };
        if stage > 0 {
            holdings::survey(game, &game.players[seat], prices, stage, &mut survey.features);
            // While stock can still be spent, it is the features that value it.
            survey.points -= (score.imports + score.yen + score.goods) as f32;
            survey.points -= survey.features.stock_points.iter().sum::<f32>();
        }
        survey
    }

    /// Adds what the seat competes for with its rival.
    pub(super) fn add_contest(&mut self, game: &Game, seat: Seat) {
        if self.stage == 0 && stage(game, seat.rival()) == 0 {
            self.points += contest::majorities(game, seat);
        } else {
            contest::survey(game, seat, &mut self.features);
            prospects::survey(game, seat, &mut self.features);
        }
    }
}

/// The seat's turns still to come. Its last counts until the area action is over, as stock can be
/// put to use until then.
fn stage(game: &Game, seat: Seat) -> u32 {
    let cards = &game.players[seat].power_cards;
    let later = (RULES.rounds - game.round) * cards.len() as u32;
    let in_hand = cards.iter().filter(|card| card.area.is_none()).count() as u32;
    match game.step {
        Step::Over => 0,
        Step::Upgrade => later,
        Step::Finish => later + in_hand,
        _ => (later + in_hand).max(u32::from(game.mover == seat)),
    }
}
