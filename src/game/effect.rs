//! What technologies do, as a set describes it.
//!
//! Effects serialize in their shortest spelling: defaults are left out, and a list of one stands
//! without brackets. So what format 1 can say is spelt as format 1 spells it, which must never
//! change, as the hash of a set's JSON is its id.

use std::ops::{Deref, Not};

use serde::{Serialize, Serializer};

use super::{
    area::Area,
    bundle::{Bundle, Resource},
    flags::{Flags, Named, named_enum},
};

/// The most effects that one technology may have.
pub(crate) const MOST_EFFECTS: usize = 3;

/// One thing that a technology does for its owner.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Effect {
    Points {
        points: u32,
    },
    PointsPer {
        per: Countable,
        points: u32,
        #[serde(default, skip_serializing_if = "is_one")]
        each: u32,
    },
    Power {
        #[cfg_attr(test, ts(as = "Vec<Area>"))]
        areas: Flags<Area>,
        #[serde(default, skip_serializing_if = "is_one")]
        amount: u32,
        #[serde(default, skip_serializing_if = "Not::not")]
        agent: bool,
    },
    Reward {
        #[cfg_attr(test, ts(type = "Area | Deed | Array<Area | Deed>"))]
        when: Occasions,
        gain: Bundle,
        #[serde(default, skip_serializing_if = "is_zero")]
        points: u32,
        #[serde(default, skip_serializing_if = "is_zero")]
        agents: u32,
    },
    Exchange(Exchange),
    Station,
    Share,
    Discount {
        #[serde(serialize_with = "purchases")]
        #[cfg_attr(test, ts(type = "Purchase | Array<Purchase>"))]
        on: Flags<Purchase>,
        yen: u32,
    },
    Extra {
        of: Resource,
        amount: u32,
    },
    TopUp {
        yen: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub(crate) enum Exchange {
    Fixed(Terms),
    Choice { options: Vec<Terms> },
}

/// What one use of an exchange costs and brings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Terms {
    pub pay: Bundle,
    pub gain: Bundle,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub points: u32,
}

impl Exchange {
    /// The terms that an action names: a choice needs an option, and fixed terms take none.
    pub fn terms(&self, option: Option<u8>) -> Option<&Terms> {
        match (self, option) {
            (Self::Fixed(terms), None) => Some(terms),
            (Self::Choice { options }, Some(option)) => options.get(usize::from(option)),
            _ => None,
        }
    }

    /// Whether there is nothing to pay, whichever the option.
    pub fn is_free(&self) -> bool {
        self.all_terms().iter().all(|terms| terms.pay.is_empty())
    }

    pub fn all_terms(&self) -> &[Terms] {
        match self {
            Self::Fixed(terms) => std::slice::from_ref(terms),
            Self::Choice { options } => options,
        }
    }
}

/// A technology's effects, under the key that a set gives them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Effects {
    #[serde(rename = "effect")]
    One(Effect),
    #[serde(rename = "effects")]
    Several(Vec<Effect>),
}

impl Effects {
    /// A technology has one at most.
    pub fn exchange(&self) -> Option<&Exchange> {
        self.iter().find_map(|effect| match effect {
            Effect::Exchange(exchange) => Some(exchange),
            _ => None,
        })
    }
}

impl From<Vec<Effect>> for Effects {
    fn from(effects: Vec<Effect>) -> Self {
        <[Effect; 1]>::try_from(effects).map_or_else(Self::Several, |[effect]| Self::One(effect))
    }
}

impl Deref for Effects {
    type Target = [Effect];

    fn deref(&self) -> &[Effect] {
        match self {
            Self::One(effect) => std::slice::from_ref(effect),
            Self::Several(effects) => effects,
        }
    }
}

named_enum! {
    /// What a `points_per` technology counts.
    pub(crate) enum Countable {
        Shop = "shop",
        TradingHouse = "trading_house",
        Order = "order",
        Technology = "technology",
        ChurchCard = "church_card",
        Cleared = "cleared",
        Imports = "imports",
        Yen = "yen",
        Goods = "goods",
        Upgrade = "upgrade",
    }
}

named_enum! {
    /// What a `discount` technology makes cheaper.
    pub(crate) enum Purchase {
        Shop = "shop",
        TradingHouse = "trading_house",
        Technology = "technology",
        Upgrade = "upgrade",
    }
}

named_enum! {
    /// What a `reward` technology can pay for, besides starting an action on an area.
    pub(crate) enum Deed {
        Order = "order",
        Build = "build",
        Shop = "shop",
        TradingHouse = "trading_house",
        ChurchCard = "church_card",
        Agent = "agent",
        Technology = "technology",
        Taken = "taken",
    }
}

/// When a `reward` technology pays, or all that one happening counts as: a shop is also a building.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Occasions {
    pub deeds: Flags<Deed>,
    pub areas: Flags<Area>,
}

impl Occasions {
    pub fn of(deeds: impl IntoIterator<Item = Deed>) -> Self {
        Self { deeds: deeds.into_iter().collect(), areas: Flags::EMPTY }
    }

    /// The start of an area action, by an agent or a power card.
    pub fn action(area: Area, agent: bool) -> Self {
        Self { areas: [area].into_iter().collect(), ..Self::of(agent.then_some(Deed::Agent)) }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.deeds.overlaps(other.deeds) || self.areas.overlaps(other.areas)
    }
}

impl Serialize for Occasions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let names = self.areas.iter().map(Area::name).chain(self.deeds.iter().map(Deed::name));
        one_or_list(names, serializer)
    }
}

fn purchases<S: Serializer>(on: &Flags<Purchase>, serializer: S) -> Result<S::Ok, S::Error> {
    one_or_list(on.iter().map(Purchase::name), serializer)
}

fn one_or_list<S: Serializer>(
    names: impl Iterator<Item = &'static str>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match &names.collect::<Vec<_>>()[..] {
        [only] => only.serialize(serializer),
        names => names.serialize(serializer),
    }
}

pub(super) fn is_zero(number: &u32) -> bool {
    *number == 0
}

fn is_one(number: &u32) -> bool {
    *number == 1
}
