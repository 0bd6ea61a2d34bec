use serde::Serialize;

use super::{
    area::{Area, Building},
    bundle::{Bundle, Resource},
    card::{Card, ChurchCard, Order, Pile, Technology},
    effect::{Countable, Effect, Purchase},
    flags::{Flags, Named},
    rules::{CHURCH_ROW, Goal, RULES, TECHNOLOGIES_IN_PLAY},
    set::CardSet,
    tableau::Tableau,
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
    pub technologies: Tableau,
    pub sideways: Pile<Technology, TECHNOLOGIES_IN_PLAY>,
    pub church_cards: Pile<ChurchCard, CHURCH_ROW>,
    pub shops: Flags<Area>,
    pub trading_houses: Flags<Area>,
    pub station: Option<Area>,
    /// From rewards and exchanges.
    pub kept_points: u32,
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
            power_cards: set.power_cards.each_ref().map(|card| HeldPowerCard {
                power: card.power,
                upgraded: false,
                area: None,
            }),
            agents: 0,
            goals: Flags::EMPTY,
            orders: Pile::new(),
            completed: Pile::new(),
            technologies: Tableau::default(),
            sideways: Pile::new(),
            church_cards: Pile::new(),
            shops: Flags::EMPTY,
            trading_houses: Flags::EMPTY,
            station: None,
            kept_points: 0,
        }
    }

    /// The slot of the lowest card in hand; of equals, the first.
    pub fn next_card(&self) -> Option<usize> {
        let in_hand = self.power_cards.iter().enumerate().filter(|(_, card)| card.area.is_none());
        in_hand.min_by_key(|(_, card)| card.power).map(|(slot, _)| slot)
    }

    /// The effects of all their technologies, in the order taken.
    pub fn effects<'a>(&'a self, set: &'a CardSet) -> impl Iterator<Item = &'a Effect> {
        self.technologies.iter().flat_map(|&card| set[card].effects.iter())
    }

    /// For an action by an agent, or by a power card.
    pub fn plus(&self, set: &CardSet, area: Area, by_agent: bool) -> Plus {
        let added = |effect: &Effect| match *effect {
            Effect::Power { areas, amount, agent }
                if areas.contains(area) || (agent && by_agent) =>
            {
                amount
            }
            _ => 0,
        };
        Plus {
            shop: self.shops.contains(area).into(),
            trading_house: self.trading_houses.contains(area).into(),
            station: (self.station == Some(area)).into(),
            technologies: self.effects(set).map(added).sum(),
        }
    }

    /// The total of a power card's [`Self::plus`] for every area.
    #[inline(always)]
    pub fn added_power(&self) -> [u32; Area::ALL.len()] {
        let station: Flags<Area> = self.station.into_iter().collect();
        let mut added = self.technologies.power();
        for areas in [self.shops, self.trading_houses, station] {
            for (added, &area) in added.iter_mut().zip(Area::ALL) {
                *added += u32::from(areas.contains(area));
            }
        }
        added
    }

    /// The earliest `share` technology that has not been used this round.
    pub fn ready_share(&self) -> Option<Card<Technology>> {
        self.technologies.shares().iter().copied().find(|card| !self.sideways.contains(card))
    }

    /// The price in yen of their next building of this kind, if one is left.
    pub fn building_price(&self, building: Building) -> Option<u32> {
        let (price, purchase) = match building {
            Building::Shop => {
                ((self.shops.count() < RULES.shops).then_some(RULES.shop_price), Purchase::Shop)
            }
            Building::TradingHouse => {
                let built = self.trading_houses.count() as usize;
                (RULES.trading_house_prices.get(built).copied(), Purchase::TradingHouse)
            }
        };
        Some(price?.saturating_sub(self.technologies.discount(purchase)))
    }

    pub fn upgrade_price(&self, set: &CardSet, slot: usize) -> u32 {
        set.power_cards[slot].cost.saturating_sub(self.technologies.discount(Purchase::Upgrade))
    }

    /// The kinds of which they could offer one at the church.
    pub fn offerable(&self) -> Flags<Resource> {
        Resource::OFFERINGS.into_iter().filter(|&kind| self.stock[kind] > 0).collect()
    }

    pub fn count(&self, what: Countable) -> u32 {
        match what {
            Countable::Shop => self.shops.count(),
            Countable::TradingHouse => self.trading_houses.count(),
            Countable::Order => self.completed.len() as u32,
            Countable::Technology => self.technologies.len() as u32,
            Countable::ChurchCard => self.church_cards.len() as u32,
            Countable::Cleared => self.stock[Resource::Cleared],
            Countable::Imports => self.stock[Resource::Imports],
            Countable::Yen => self.stock[Resource::Yen],
            Countable::Goods => Resource::GOODS.iter().map(|&good| self.stock[good]).sum(),
            Countable::Upgrade => {
                self.power_cards.iter().map(|card| u32::from(card.upgraded)).sum()
            }
        }
    }

    /// What a technology with this effect would score them now.
    pub fn points_from(&self, effect: &Effect) -> u64 {
        match *effect {
            Effect::Points { points } => points.into(),
            Effect::PointsPer { per, points, each } => {
                u64::from(points) * u64::from(self.count(per) / each)
            }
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
