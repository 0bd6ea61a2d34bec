use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{bundle::Resource, player::Player, rules::RULES, seat::Seat, state::Game, step::Step};

/// A player's points, line by line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Score {
    pub orders: u32,
    pub order_majority: u32,
    pub technologies: u32,
    pub industry_majority: u32,
    pub church: u32,
    pub trading_houses: u32,
    pub shops: u32,
    pub cleared: u32,
    pub imports: u32,
    pub yen: u32,
    pub goods: u32,
    pub total: u32,
}

impl Score {
    /// The eleven lines that make up the total, each with its key.
    pub(crate) fn lines(&self) -> [(&'static str, u32); 11] {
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

impl Game {
    /// The seat's score if the game ended now.
    pub fn score(&self, seat: Seat) -> Score {
        let (set, me, rival) = (&*self.set, &self.players[seat], &self.players[seat.rival()]);
        let majority = |mine, theirs| if mine > theirs { RULES.majority_points } else { 0 };
        let mut score = Score {
            orders: me.completed.iter().map(|&card| set[card].points).sum(),
            order_majority: majority(me.completed.len() as u32, rival.completed.len() as u32),
            technologies: self.technology_points(me),
            industry_majority: majority(me.industry(set), rival.industry(set)),
            church: me.church_cards.iter().map(|&card| set[card].points).sum(),
            trading_houses: me.trading_houses.count(),
            shops: me.shops.count(),
            cleared: 4 * me.stock[Resource::Cleared],
            imports: me.stock[Resource::Imports],
            yen: me.stock[Resource::Yen] / 2,
            goods: Resource::GOODS.iter().map(|&good| me.stock[good]).sum::<u32>() / 3,
            total: 0,
        };
        score.total = score.lines().iter().map(|(_, points)| points).sum();
        score
    }

    fn technology_points(&self, player: &Player) -> u32 {
        player.technologies.iter().map(|&card| player.points_from(self.set[card].effect)).sum()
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
