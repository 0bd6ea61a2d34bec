use serde::Serialize;

use super::{
    area::{Area, Building},
    bundle::{Bundle, Resource},
    card::{Card, ChurchCard, Countable, Effect, Order, Pile, Technology},
    flags::{Flags, Named},
    rules::{CHURCH_ROW, Goal, RULES, TECHNOLOGIES_IN_PLAY},
    set::CardSet,
};

/// Everything that one player owns. All of it is public.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Player {
    pub stock: Bundle,
    pub power_cards: [HeldPowerCard; 4],
    /// Agents ready to use.
    pub agents: u32,
    /// The goals that have brought their agent.
    pub goals: Flags<Goal>,
    pub orders: Pile<Order>,
    pub completed: Pile<Order>,
    /// In the order taken.
    pub technologies: Pile<Technology, TECHNOLOGIES_IN_PLAY>,
    pub sideways: Pile<Technology, TECHNOLOGIES_IN_PLAY>,
    pub church_cards: Pile<ChurchCard, CHURCH_ROW>,
    pub shops: Flags<Area>,
    pub trading_houses: Flags<Area>,
    pub station: Option<Area>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct HeldPowerCard {
    pub power: u32,
    pub upgraded: bool,
    /// Where it lies this round.
    pub area: Option<Area>,
}

/// What a player has that adds to their power in one area.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Plus {
    #[serde(default, skip_serializing_if = "is_default")]
    pub shop: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub trading_house: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub station: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub technologies: u32,
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Plus {
    pub fn total(self) -> u32 {
        self.shop + self.trading_house + self.station + self.technologies
    }
}

impl Player {
    pub(super) fn new(set: &CardSet, is_first: bool) -> Self {
        let mut stock = Bundle::one_of_each(Resource::GOODS.into_iter().collect());
        (stock[Resource::Yen], stock[Resource::Boosts]) = if is_first { (3, 1) } else { (4, 2) };
        Self {
            stock,
            power_cards: set.power_cards.map(|card| HeldPowerCard {
                power: card.power,
                upgraded: false,
                area: None,
            }),
            agents: 0,
            goals: Flags::EMPTY,
            orders: Pile::new(),
            completed: Pile::new(),
            technologies: Pile::new(),
            sideways: Pile::new(),
            church_cards: Pile::new(),
            shops: Flags::EMPTY,
            trading_houses: Flags::EMPTY,
            station: None,
        }
    }

    /// The slot of the lowest card in hand; of equals, the first.
    pub fn next_card(&self) -> Option<usize> {
        let in_hand = self.power_cards.iter().enumerate().filter(|(_, card)| card.area.is_none());
        in_hand.min_by_key(|(_, card)| card.power).map(|(slot, _)| slot)
    }

    pub fn plus(&self, set: &CardSet, area: Area) -> Plus {
        let helps = |card: &&Card<Technology>| matches!(set[**card].effect, Effect::Power { areas } if areas.contains(area));
        Plus {
            shop: self.shops.contains(area).into(),
            trading_house: self.trading_houses.contains(area).into(),
            station: (self.station == Some(area)).into(),
            technologies: self.technologies.iter().filter(helps).count() as u32,
        }
    }

    /// The total of [`Self::plus`] for every area, in one pass.
    pub fn added_power(&self, set: &CardSet) -> [u32; Area::ALL.len()] {
        let mut added = [0; Area::ALL.len()];
        let mut add = |areas: Flags<Area>| {
            for (added, &area) in added.iter_mut().zip(Area::ALL) {
                *added += u32::from(areas.contains(area));
            }
        };
        add(self.shops);
        add(self.trading_houses);
        add(self.station.into_iter().collect());
        for &card in &self.technologies {
            if let Effect::Power { areas } = set[card].effect {
                add(areas);
            }
        }
        added
    }

    /// The earliest `share` technology that has not been used this round.
    pub fn ready_share(&self, set: &CardSet) -> Option<Card<Technology>> {
        let is_ready = |&card: &Card<Technology>| {
            matches!(set[card].effect, Effect::Share) && !self.sideways.contains(&card)
        };
        self.technologies.iter().copied().find(is_ready)
    }

    /// The price in yen of their next building of this kind, if one is left.
    pub fn building_price(&self, building: Building) -> Option<u32> {
        match building {
            Building::Shop => (self.shops.count() < RULES.shops).then_some(RULES.shop_price),
            Building::TradingHouse => {
                RULES.trading_house_prices.get(self.trading_houses.count() as usize).copied()
            }
        }
    }

    /// The kinds of which they could offer one at the church.
    pub fn offerable(&self) -> Flags<Resource> {
        Resource::OFFERINGS.into_iter().filter(|&kind| self.stock[kind] > 0).collect()
    }

    pub fn industry(&self, set: &CardSet) -> u32 {
        self.technologies.iter().map(|&card| set[card].industry).sum()
    }

    pub fn count(&self, what: Countable) -> u32 {
        match what {
            Countable::Shop => self.shops.count(),
            Countable::TradingHouse => self.trading_houses.count(),
            Countable::Order => self.completed.len() as u32,
            Countable::Technology => self.technologies.len() as u32,
            Countable::ChurchCard => self.church_cards.len() as u32,
            Countable::Cleared => self.stock[Resource::Cleared],
        }
    }

    /// What a technology with this effect would score them now.
    pub fn points_from(&self, effect: Effect) -> u32 {
        match effect {
            Effect::Points { points } => points,
            Effect::PointsPer { per, points } => points * self.count(per),
            _ => 0,
        }
    }

    /// How many more cards or imports the goal needs.
    pub fn lacks(&self, goal: Goal) -> u32 {
        goal.needs().saturating_sub(self.progress(goal))
    }

    pub fn progress(&self, goal: Goal) -> u32 {
        self.count(match goal {
            Goal::Technologies => Countable::Technology,
            Goal::Orders => Countable::Order,
            Goal::Cleared => Countable::Cleared,
            Goal::ChurchCards => Countable::ChurchCard,
        })
    }
}
