//! A judge with no foresight: the running score, with stock at Chinatown's prices.

use super::judge::Judge;
use crate::game::{Bundle, CardSet, Game, Resource, Seat};

/// What the final scoring gives for one of each.
const YEN_POINTS: f32 = 1.0 / 2.0;
const GOOD_POINTS: f32 = 1.0 / 3.0;
const IMPORT_POINTS: f32 = 1.0;

pub struct RunningScore {
    points: [(Resource, f32); 6],
}

impl RunningScore {
    /// Values each thing at what Chinatown pays for it, or failing that at what it costs there,
    /// and never below what it scores.
    pub fn new(set: &CardSet) -> Self {
        let rates = &set.areas.chinatown.rates;
        let points = Resource::OFFERINGS.map(|resource| {
            let selling = rates.iter().filter_map(|rate| yen_each(resource, rate.pay, rate.gain));
            let buying = rates.iter().filter_map(|rate| yen_each(resource, rate.gain, rate.pay));
            let yen = selling.reduce(f32::max).or(buying.reduce(f32::min)).unwrap_or_default();
            let points = match resource {
                Resource::Yen => YEN_POINTS,
                Resource::Imports => IMPORT_POINTS.max(yen * YEN_POINTS),
                _ => GOOD_POINTS.max(yen * YEN_POINTS),
            };
            (resource, points)
        });
        Self { points }
    }

    fn holdings(&self, game: &Game, seat: Seat) -> f32 {
        let score = game.score(seat);
        let majorities = score.order_majority + score.industry_majority;
        let fixed = score.total - majorities - score.imports - score.yen - score.goods;
        let stock = &game.players[seat].stock;
        let priced = self.points.iter().map(|&(resource, each)| stock[resource] as f32 * each);
        fixed as f32 + priced.sum::<f32>()
    }
}

/// The price of one `resource`, if these two sides of a rate are that resource alone and yen alone.
fn yen_each(resource: Resource, things: Bundle, money: Bundle) -> Option<f32> {
    let (count, yen) = (things[resource], money[Resource::Yen]);
    let is_plain = count > 0 && things == Bundle::of(resource, count) && money == Bundle::yen(yen);
    is_plain.then(|| yen as f32 / count as f32)
}

impl Judge for RunningScore {
    type Baseline = f32;

    fn baseline(&self, game: &Game, seat: Seat) -> f32 {
        self.holdings(game, seat.rival())
    }

    fn margin_against(&self, rival: &f32, game: &Game, seat: Seat) -> f32 {
        let majorities = |seat| {
            let score = game.score(seat);
            (score.order_majority + score.industry_majority) as f32
        };
        self.holdings(game, seat) + majorities(seat) - majorities(seat.rival()) - rival
    }
}
