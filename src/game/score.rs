use std::cmp::Ordering;

use serde::Serialize;

use super::{
    effect::Countable,
    outcome::{Ending, Outcome},
    rules::RULES,
    seat::Seat,
    state::Game,
    step::Step,
};

/// A player's points, line by line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Score {
    pub orders: u64,
    pub order_majority: u64,
    pub technologies: u64,
    pub industry_majority: u64,
    pub church: u64,
    pub trading_houses: u64,
    pub shops: u64,
    pub cleared: u64,
    pub imports: u64,
    pub yen: u64,
    pub goods: u64,
    pub total: u64,
}

impl Score {
    /// The eleven lines that make up the total, each with its key.
    pub(crate) fn lines(&self) -> [(&'static str, u64); 11] {
        [
            ("orders", self.orders),
            ("order_majority", self.order_majority),
            ("technologies", self.technologies),
            ("industry_majority", self.industry_majority),
            ("church", self.church),
            ("trading_houses", self.trading_houses),
            ("shops", self.shops),
            ("cleared", self.cleared),
            ("imports", self.imports),
            ("yen", self.yen),
            ("goods", self.goods),
        ]
    }
}

impl Game {
    /// The seat's score if the game ended now.
    pub fn score(&self, seat: Seat) -> Score {
        let (set, me, rival) = (&*self.set, &self.players[seat], &self.players[seat.rival()]);
        let majority = |mine, theirs| if mine > theirs { RULES.majority_points.into() } else { 0 };
        let count = |what| u64::from(me.count(what));
        let from_effects: u64 = me.effects(set).map(|effect| me.points_from(effect)).sum();
        let mut score = Score {
            orders: me.completed.iter().map(|&card| u64::from(set[card].points)).sum(),
            order_majority: majority(me.completed.len() as u32, rival.completed.len() as u32),
            technologies: from_effects + u64::from(me.kept_points),
            industry_majority: majority(me.technologies.industry(), rival.technologies.industry()),
            church: me.church_cards.iter().map(|&card| u64::from(set[card].points)).sum(),
            trading_houses: count(Countable::TradingHouse),
            shops: count(Countable::Shop),
            cleared: 4 * count(Countable::Cleared),
            imports: count(Countable::Imports),
            yen: count(Countable::Yen) / 2,
            goods: count(Countable::Goods) / 3,
            total: 0,
        };
        score.total = score.lines().iter().map(|(_, points)| points).sum();
        score
    }

    /// Who won and why, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        if self.forfeited.is_some() {
            return self.forfeited;
        }
        (self.step == Step::Over).then(|| {
            let winner = match self.score(Seat::Red).total.cmp(&self.score(Seat::Blue).total) {
                Ordering::Greater => Some(Seat::Red),
                Ordering::Less => Some(Seat::Blue),
                Ordering::Equal => None,
            };
            Outcome { winner, reason: Ending::Score }
        })
    }
}
