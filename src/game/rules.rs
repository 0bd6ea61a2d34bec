//! The numbers that belong to the rules, and so are the same with every card set.

use serde::Serialize;

use super::flags::named_enum;

named_enum! {
    /// An achievement that brings a foreign agent, once for each player.
    pub(crate) enum Goal {
        Technologies = "technologies",
        Orders = "orders",
        Cleared = "cleared",
        ChurchCards = "church_cards",
    }
}

/// The game's constants. Clients are sent them, so that they need no copy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Rules {
    pub rounds: u32,
    /// In a round, both players' together.
    pub turns: u32,
    pub agent_power: u32,
    pub goals: Goals,
    pub build_power: u32,
    pub bonus_powers: [u32; 3],
    pub shops: u32,
    pub shop_price: u32,
    pub trading_house_prices: [u32; 4],
    pub majority_points: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Goals {
    pub technologies: u32,
    pub orders: u32,
    pub cleared: u32,
    pub church_cards: u32,
}

pub(crate) const RULES: Rules = Rules {
    rounds: 4,
    turns: 8,
    agent_power: 3,
    goals: Goals { technologies: 3, orders: 3, cleared: 2, church_cards: 2 },
    build_power: 4,
    bonus_powers: [5, 6, 7],
    shops: 8,
    shop_price: 1,
    trading_house_prices: [4, 5, 6, 7],
    majority_points: 6,
};

pub(crate) const OPENING_DRAW: usize = 3;
pub(crate) const OPENING_KEEP: u32 = 2;
pub(crate) const TECHNOLOGY_ROW: usize = 5;
pub(crate) const CHURCH_ROW: usize = 6;
pub(crate) const BONUS_ROW: usize = 3;
/// How many technologies one game turns up.
pub(crate) const TECHNOLOGIES_IN_PLAY: usize = TECHNOLOGY_ROW * RULES.rounds as usize;
/// The yen that a trading house brings its owner when anyone acts on its area.
pub(crate) const RENT: u32 = 1;

impl Rules {
    /// How many lines of a bonus card an action of this power earns.
    pub fn bonus_lines(&self, power: u32) -> u32 {
        self.bonus_powers.iter().map(|&needed| u32::from(power >= needed)).sum()
    }
}

impl Goal {
    pub fn needs(self) -> u32 {
        match self {
            Self::Technologies => RULES.goals.technologies,
            Self::Orders => RULES.goals.orders,
            Self::Cleared => RULES.goals.cleared,
            Self::ChurchCards => RULES.goals.church_cards,
        }
    }
}
