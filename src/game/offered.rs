//! What an optional step offers, within reach or not, and why none of it can be had.

use super::{
    action::Action,
    area::Building,
    bundle::Resource,
    card::{Card, ChurchCard, Technology},
    flags::{Flags, Named},
    refusal::Refusal,
    state::Game,
    step::Step,
};

impl Game {
    /// Visits one action for each thing that the current optional step offers, legal or not.
    pub(super) fn each_offered(&self, visit: impl FnMut(Action)) {
        match self.step {
            Step::Chinatown { .. } => {
                let rates = 0..self.set.areas.chinatown.rates.len() as u8;
                rates.map(|rate| Action::Trade { rate }).for_each(visit);
            }
            Step::Laboratory { .. } => {
                let row = self.technology_row.into_iter().flatten();
                row.map(Action::TakeTechnology).for_each(visit);
            }
            Step::Church { power } => {
                let take =
                    |card| Action::TakeChurchCard { card, offer: self.cheapest_offer(card, power) };
                self.church_row.into_iter().flatten().map(take).for_each(visit);
            }
            Step::Bonus { .. } => self.bonus_row.into_iter().map(Action::TakeBonus).for_each(visit),
            Step::Build { .. } => Building::ALL.iter().copied().map(Action::Build).for_each(visit),
            Step::Upgrade => {
                let slots = 0..self.me().power_cards.len() as u8;
                slots.map(|slot| Action::Upgrade { slot }).for_each(visit);
            }
            _ => {}
        }
    }

    /// How many of the things offered are within reach. If none is, the refusal of the nearest.
    pub(super) fn within_reach(&self) -> Result<usize, Refusal> {
        let (mut count, mut nearest) = (0, None);
        self.each_offered(|action| match self.check(action) {
            Ok(()) => count += 1,
            Err(refusal) if nearest.is_none_or(|other| distance(refusal) < distance(other)) => {
                nearest = Some(refusal);
            }
            Err(_) => {}
        });
        if count > 0 { Ok(count) } else { Err(nearest.unwrap_or(Refusal::NotAvailable)) }
    }

    /// For an exchange that cannot be used in any way, the refusal of its nearest option.
    pub(super) fn exchange_refusal(&self, card: Card<Technology>) -> Option<Refusal> {
        let refusals = self.options(card).map(|it| self.check(Action::exchange(card, it)).err());
        refusals.min_by_key(|refusal| refusal.map(distance)).flatten()
    }

    /// Offers first what no open order needs, then what is easiest to come by.
    fn cheapest_offer(&self, card: Card<ChurchCard>, power: u32) -> Flags<Resource> {
        use Resource::{Copper, Fish, Imports, Silk, Tea, Yen};
        let (me, needed) = (self.me(), self.offerings_needed(card, power));
        let is_spoken_for =
            |kind| me.stock[kind] <= me.orders.iter().map(|&order| self.set[order].pay[kind]).sum();
        let mut kinds =
            [Fish, Tea, Yen, Silk, Copper, Imports].map(|kind| (kind, is_spoken_for(kind)));
        kinds.sort_by_key(|&(kind, is_spoken_for)| (kind == Imports, is_spoken_for));
        let held = kinds.into_iter().map(|(kind, _)| kind).filter(|&kind| me.stock[kind] > 0);
        held.take(needed as usize).collect()
    }
}

/// How far a refused choice is from being legal. Most refusals no stock could overcome.
fn distance(refusal: Refusal) -> u32 {
    match refusal {
        Refusal::CannotPay { lacks } => lacks.iter().map(|(_, amount)| amount).sum(),
        Refusal::TooFewKinds { needed } => needed,
        _ => u32::MAX,
    }
}
