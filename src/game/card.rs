//! The kinds of card, as a set describes them.

use std::{fmt, marker::PhantomData};

use serde::{Serialize, Serializer};
use smol_str::SmolStr;

use super::{
    area::Area,
    bundle::Bundle,
    flags::{Flags, Named, named_enum},
};

/// The most cards of one kind that a set may have.
pub(crate) const MOST_CARDS: usize = 128;

/// A card's id in its set: how files and messages name it.
pub(crate) type CardId = SmolStr;

/// A card of kind `T`, by its place in the set. Indexing the set with it gives the card's text.
pub struct Card<T>(u8, PhantomData<T>);

/// Cards in order, held inline so that a game clones without allocating.
pub(crate) type Pile<T, const N: usize = MOST_CARDS> = tinyvec::ArrayVec<[Card<T>; N]>;

impl<T> Card<T> {
    /// `index` is below [`MOST_CARDS`].
    pub(super) fn at(index: usize) -> Self {
        Self(index as u8, PhantomData)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

// Written out because deriving would ask the same traits of `T`.
impl<T> Copy for Card<T> {}
impl<T> Eq for Card<T> {}
impl<T> Clone for Card<T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> PartialEq for Card<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}
impl<T> Default for Card<T> {
    fn default() -> Self {
        Self::at(0)
    }
}
impl<T> fmt::Debug for Card<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// A name in either language, or both.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Name {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub en: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ja: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PowerCard {
    pub power: u32,
    pub upgraded: u32,
    /// The upgrade's price in yen.
    pub cost: u32,
}

/// An order: goods to pay for points.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Order {
    pub(crate) id: CardId,
    pub(crate) pay: Bundle,
    pub(crate) points: u32,
    pub(crate) gain: Bundle,
}

/// A technology, taken at the laboratory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Technology {
    pub(crate) id: CardId,
    pub(crate) name: Name,
    pub(crate) industry: u32,
    pub(crate) effect: Effect,
}

/// A church card, taken at the church.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChurchCard {
    pub(crate) id: CardId,
    pub(crate) faith: u32,
    pub(crate) points: u32,
    pub(crate) gain: Bundle,
}

/// A bonus card, taken after an action of power 5 or more.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Bonus {
    pub(crate) id: CardId,
    /// The 5+, 6+ and 7+ lines.
    pub(crate) gains: [Bundle; 3],
}

/// What a technology does for its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Effect {
    Points {
        points: u32,
    },
    PointsPer {
        per: Countable,
        points: u32,
    },
    Power {
        #[cfg_attr(test, ts(as = "Vec<Area>"))]
        areas: Flags<Area>,
    },
    Reward {
        #[cfg_attr(test, ts(type = "\"order\" | \"build\" | Area"))]
        when: Occasion,
        gain: Bundle,
    },
    Exchange {
        pay: Bundle,
        gain: Bundle,
    },
    Station,
    Share,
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
    }
}

/// When a `reward` technology pays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    Order,
    Build,
    Area(Area),
}

impl Occasion {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [Self::Order, Self::Build].into_iter().chain(Area::ALL.iter().copied().map(Self::Area))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Order => "order",
            Self::Build => "build",
            Self::Area(area) => area.name(),
        }
    }
}

impl Serialize for Occasion {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
