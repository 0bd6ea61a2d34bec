//! The kinds of card, as a set describes them. A card's `text` is its printed wording, which has no
//! effect on play.

use std::{fmt, marker::PhantomData};

use serde::Serialize;
use smol_str::SmolStr;

use super::{bundle::Bundle, effect::Effects};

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

/// A name or a wording in either language, or both.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Name {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub en: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ja: Option<String>,
}

impl Name {
    fn is_empty(&self) -> bool {
        self.en.is_none() && self.ja.is_none()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PowerCard {
    pub power: u32,
    pub upgraded: u32,
    /// The upgrade's price in yen.
    pub cost: u32,
    #[serde(default, skip_serializing_if = "Name::is_empty")]
    pub text: Name,
}

/// An order: goods to pay for points.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Order {
    pub(crate) id: CardId,
    pub(crate) pay: Bundle,
    pub(crate) points: u32,
    pub(crate) gain: Bundle,
    #[serde(default, skip_serializing_if = "Name::is_empty")]
    pub(crate) text: Name,
}

/// A technology, taken at the laboratory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Technology {
    pub(crate) id: CardId,
    pub(crate) name: Name,
    pub(crate) industry: u32,
    #[serde(flatten)]
    pub(crate) effects: Effects,
    #[serde(default, skip_serializing_if = "Name::is_empty")]
    pub(crate) text: Name,
}

/// A church card, taken at the church.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChurchCard {
    pub(crate) id: CardId,
    pub(crate) faith: u32,
    pub(crate) points: u32,
    pub(crate) gain: Bundle,
    #[serde(default, skip_serializing_if = "Name::is_empty")]
    pub(crate) text: Name,
}

/// A bonus card, taken after an action of power 5 or more.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Bonus {
    pub(crate) id: CardId,
    /// The 5+, 6+ and 7+ lines.
    pub(crate) gains: [Bundle; 3],
    #[serde(default, skip_serializing_if = "Name::is_empty")]
    pub(crate) text: Name,
}
