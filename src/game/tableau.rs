use std::ops::Deref;

use super::{
    area::Area,
    card::{Card, Pile, Technology},
    effect::{Effect, Purchase},
    flags::Named,
    rules::TECHNOLOGIES_IN_PLAY,
    set::CardSet,
};

/// A player's technologies, in the order taken. What they add up to is kept beside them, since the
/// computer asks for it several times in every position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tableau {
    cards: Pile<Technology, TECHNOLOGIES_IN_PLAY>,
    shares: Pile<Technology, TECHNOLOGIES_IN_PLAY>,
    industry: u32,
    power: [u32; Area::ALL.len()],
    discounts: [u32; Purchase::ALL.len()],
}

impl Tableau {
    pub fn add(&mut self, set: &CardSet, card: Card<Technology>) {
        self.cards.push(card);
        self.industry += set[card].industry;
        for effect in set[card].effects.iter() {
            match *effect {
                Effect::Power { areas, amount, .. } => {
                    areas.iter().for_each(|area| self.power[area.index()] += amount);
                }
                Effect::Discount { on, yen } => {
                    on.iter().for_each(|purchase| self.discounts[purchase.index()] += yen);
                }
                Effect::Share if !self.shares.contains(&card) => self.shares.push(card),
                _ => {}
            }
        }
    }

    /// Those with a `share` effect.
    pub fn shares(&self) -> &[Card<Technology>] {
        &self.shares
    }

    pub fn industry(&self) -> u32 {
        self.industry
    }

    /// What they add to a power card on each area.
    pub fn power(&self) -> [u32; Area::ALL.len()] {
        self.power
    }

    /// The yen that they take off a price.
    pub fn discount(&self, purchase: Purchase) -> u32 {
        self.discounts[purchase.index()]
    }
}

impl Deref for Tableau {
    type Target = [Card<Technology>];

    fn deref(&self) -> &Self::Target {
        &self.cards
    }
}
