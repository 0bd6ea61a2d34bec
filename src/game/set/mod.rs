//! Card sets: every number that is printed on a card or a board.

mod areas;
mod encoding;
mod file_kind;
mod mistake;
mod node;
mod read;
mod read_effects;
mod reader;
mod syntax;
#[cfg(test)]
mod tests;
mod typography;
pub(super) mod values;
mod warning;
mod write;

use std::{
    ops::Index,
    sync::{Arc, LazyLock},
};

use serde::Serialize;

#[cfg(test)]
pub(crate) use self::mistake::Cause;
use self::{areas::Areas, mistake::Problem, node::Node};
pub(crate) use self::{
    encoding::decode,
    file_kind::FileKind,
    mistake::{Mistakes, quoted},
    typography::{look_alike_in, look_alike_in_code},
    warning::Warning,
};
use super::{
    area::Area,
    card::{Bonus, Card, CardId, ChurchCard, Name, Order, PowerCard, Technology},
    flags::Flags,
    refusal::Refusal,
};

static STANDARD: LazyLock<Arc<CardSet>> =
    LazyLock::new(|| CardSet::shipped(include_str!("../../../sets/standard.toml")));
static MEIJI: LazyLock<Arc<CardSet>> =
    LazyLock::new(|| CardSet::shipped(include_str!("../../../sets/meiji.toml")));

/// A card set that has been checked: the engine can play any value of this type.
/// It serializes with the keys of the TOML file.
// `Eq` lets `Arc` compare by address first, which makes comparing two games cheap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CardSet {
    format: u32,
    pub(crate) name: Name,
    #[cfg_attr(test, ts(as = "Vec<Area>"))]
    pub(crate) open_areas: Flags<Area>,
    pub(crate) power_cards: [PowerCard; 4],
    pub(crate) orders: Vec<Order>,
    pub(crate) technologies: Vec<Technology>,
    pub(crate) church_cards: Vec<ChurchCard>,
    pub(crate) bonuses: Vec<Bonus>,
    pub(crate) areas: Areas,
}

impl CardSet {
    /// The names of the sets that ship with the server, in the order to offer them.
    pub(crate) const BUILT_IN: [&str; 2] = ["meiji", "standard"];

    /// In bytes: a hundred times the standard set.
    pub(crate) const LARGEST_FILE: usize = 1 << 20;

    /// The default set. Its values are this project's own, not the printed ones.
    pub fn standard() -> Arc<Self> {
        STANDARD.clone()
    }

    /// The set that ships under this name: `standard` or `meiji`.
    pub fn built_in(name: &str) -> Option<Arc<Self>> {
        let mut sets = Self::BUILT_IN.into_iter().zip([&MEIJI, &STANDARD]);
        sets.find(|(known, _)| *known == name).map(|(_, set)| Arc::clone(set))
    }

    fn shipped(toml: &str) -> Arc<Self> {
        Arc::new(Self::from_toml(toml).expect("the built-in sets are valid"))
    }

    /// The format that the set came in, which is the lowest that a reader of its games must know.
    pub(crate) fn format(&self) -> u32 {
        self.format
    }

    /// Reads a file of TOML or JSON, in any encoding that [`decode`] knows.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, Mistakes> {
        read::card_set(&parse(bytes)?)
    }

    /// The same, with its warnings. A set that has mistakes may have those too.
    pub(crate) fn check(bytes: &[u8]) -> (Result<Self, Mistakes>, Vec<Warning>) {
        match parse(bytes) {
            Ok(root) => read::with_warnings(&root),
            Err(mistakes) => (Err(mistakes), Vec::new()),
        }
    }

    #[cfg(test)]
    pub(crate) fn from_text(text: &str) -> Result<Self, Mistakes> {
        read::card_set(&Node::from_text(text)?)
    }

    /// What a file says, valid or not, for an editor to mend. Nothing, if its syntax is wrong.
    pub(crate) fn unchecked_json(bytes: &[u8]) -> Option<serde_json::Value> {
        Some(Node::from_text(&decode(bytes).ok()?).ok()?.into_json())
    }

    /// A file that reads back as this set, with a line for each card.
    pub(crate) fn to_toml(&self) -> String {
        write::toml(&serde_json::to_value(self).expect("sets serialize"))
    }

    pub(crate) fn from_toml(text: &str) -> Result<Self, Mistakes> {
        read::card_set(&Node::from_toml(text)?)
    }

    pub(crate) fn from_json(json: &serde_json::Value) -> Result<Self, Mistakes> {
        read::card_set(&Node::from_json(json))
    }

    /// Every card of one kind, in the set's order.
    pub(crate) fn cards<T: CardKind>(&self) -> impl Iterator<Item = Card<T>> + use<T> {
        (0..T::all(self).len()).map(Card::at)
    }

    pub(crate) fn find<T: CardKind>(&self, id: &str) -> Result<Card<T>, Refusal> {
        let index = T::all(self).iter().position(|card| card.id() == id);
        index.map(Card::at).ok_or(Refusal::UnknownCard)
    }

    pub(crate) fn id<T: CardKind>(&self, card: Card<T>) -> CardId {
        T::all(self)[card.index()].id().clone()
    }

    pub(crate) fn ids<T: CardKind>(&self, cards: &[Card<T>]) -> Vec<CardId> {
        cards.iter().map(|&card| self.id(card)).collect()
    }
}

fn parse(bytes: &[u8]) -> Result<Node, Mistakes> {
    let explain =
        |problem, mistakes| FileKind::of(bytes).map_or(mistakes, |kind| kind.mistake(problem));
    let text = decode(bytes).map_err(|cause| explain(Problem::NotText, cause.into()))?;
    Node::from_text(&text).map_err(|mistakes| explain(Problem::Syntax, mistakes))
}

/// A kind of card that has a deck.
pub(crate) trait CardKind: Sized {
    /// The deck's key in a set and in a deal.
    const KEY: &'static str;

    fn all(set: &CardSet) -> &[Self];
    fn id(&self) -> &CardId;
}

macro_rules! card_kinds {
    ($($kind:ty => $deck:ident),+) => {$(
        impl CardKind for $kind {
            const KEY: &'static str = stringify!($deck);

            fn all(set: &CardSet) -> &[Self] {
                &set.$deck
            }

            fn id(&self) -> &CardId {
                &self.id
            }
        }

        impl $kind {
            /// The card's id in its set, by which files and messages name it.
            pub fn id(&self) -> &str {
                &self.id
            }
        }

        impl Index<Card<$kind>> for CardSet {
            type Output = $kind;

            fn index(&self, card: Card<$kind>) -> &$kind {
                &self.$deck[card.index()]
            }
        }
    )+};
}

card_kinds!(Order => orders, Technology => technologies, ChurchCard => church_cards, Bonus => bonuses);
