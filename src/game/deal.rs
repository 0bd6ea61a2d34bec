use rand::{Rng, seq::SliceRandom};
use serde::{Deserialize, Serialize};

use super::{
    card::{Bonus, Card, CardId, ChurchCard, Order, Pile, Technology},
    seat::Seat,
    set::{CardKind, CardSet, quoted},
};

/// All the chance in a game: who is first, and the order of four decks, each whole and top first.
#[derive(Clone, Debug, PartialEq)]
pub struct Deal {
    pub(crate) first: Seat,
    pub(crate) orders: Pile<Order>,
    pub(crate) technologies: Pile<Technology>,
    pub(crate) church_cards: Pile<ChurchCard>,
    pub(crate) bonuses: Pile<Bonus>,
}

/// A deal as logs and records spell it: unchecked, with cards named by id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct NamedDeal {
    pub first: Seat,
    pub orders: Vec<CardId>,
    pub technologies: Vec<CardId>,
    pub church_cards: Vec<CardId>,
    pub bonuses: Vec<CardId>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("the deal's `{deck}` {fault} {}", quoted(card))]
pub(crate) struct DealError {
    deck: &'static str,
    fault: &'static str,
    card: CardId,
}

impl Deal {
    /// Shuffles every deck of the set.
    pub fn shuffled(set: &CardSet, first: Seat, rng: &mut impl Rng) -> Self {
        fn deck<T: CardKind>(set: &CardSet, rng: &mut impl Rng) -> Pile<T> {
            let mut deck: Pile<T> = set.cards().collect();
            deck.shuffle(rng);
            deck
        }
        Self {
            first,
            orders: deck(set, rng),
            technologies: deck(set, rng),
            church_cards: deck(set, rng),
            bonuses: deck(set, rng),
        }
    }

    pub(crate) fn named(&self, set: &CardSet) -> NamedDeal {
        NamedDeal {
            first: self.first,
            orders: set.ids(&self.orders),
            technologies: set.ids(&self.technologies),
            church_cards: set.ids(&self.church_cards),
            bonuses: set.ids(&self.bonuses),
        }
    }
}

impl NamedDeal {
    /// Checks that each deck holds every card of its kind exactly once.
    pub fn resolve(&self, set: &CardSet) -> Result<Deal, DealError> {
        Ok(Deal {
            first: self.first,
            orders: whole_deck(set, &self.orders)?,
            technologies: whole_deck(set, &self.technologies)?,
            church_cards: whole_deck(set, &self.church_cards)?,
            bonuses: whole_deck(set, &self.bonuses)?,
        })
    }
}

fn whole_deck<T: CardKind>(set: &CardSet, ids: &[CardId]) -> Result<Pile<T>, DealError> {
    let error = |fault, card: &CardId| DealError { deck: T::KEY, fault, card: card.clone() };
    let mut deck = Pile::<T>::new();
    for id in ids {
        let card: Card<T> = set.find(id).map_err(|_| error("has an unknown card,", id))?;
        if deck.contains(&card) {
            return Err(error("repeats", id));
        }
        deck.push(card);
    }
    match set.cards().find(|card| !deck.contains(card)) {
        Some(missing) => Err(error("lacks", &set.id(missing))),
        None => Ok(deck),
    }
}
