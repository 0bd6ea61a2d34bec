//! "What would happen?" and "why not?" for each choice of the current step.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    action::Action,
    area::{Area, Building},
    bundle::Resource,
    card::CardId,
    effect::Purchase,
    flags::Named,
    outlook::{Gains, Outlook},
    player::{Plus, is_default},
    refusal::Refusal,
    rules::RULES,
    set::CardSet,
    state::Game,
    step::Step,
};

/// The active player's choices in the current step, explained. It holds nothing secret.
#[derive(Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Preview {
    #[serde(default, skip_serializing_if = "is_default")]
    areas: BTreeMap<Area, AreaPreview>,
    /// By card or building: yen, or for a church card the number of offerings.
    #[serde(default, skip_serializing_if = "is_default")]
    prices: BTreeMap<CardId, u32>,
    /// The cheapest offering for each church card within reach.
    #[serde(default, skip_serializing_if = "is_default")]
    offers: BTreeMap<CardId, Vec<Resource>>,
    #[serde(default, skip_serializing_if = "is_default")]
    why: ByChoice<Refusal>,
    /// What a legal choice brings besides what it shows itself.
    #[serde(default, skip_serializing_if = "is_default")]
    extras: ByChoice<Gains>,
    /// The types of action that could not be undone.
    #[serde(default, rename = "final", skip_serializing_if = "is_default")]
    finals: Vec<&'static str>,
    #[serde(default, skip_serializing_if = "is_default")]
    last_turn: bool,
}

/// A value for some of the things that can be chosen.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ByChoice<T> {
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    cards: BTreeMap<CardId, T>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    rates: BTreeMap<u8, T>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    slots: BTreeMap<u8, T>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    buildings: BTreeMap<Building, T>,
}

// Written out because deriving would ask for a default of `T`.
impl<T> Default for ByChoice<T> {
    fn default() -> Self {
        Self {
            cards: BTreeMap::new(),
            rates: BTreeMap::new(),
            slots: BTreeMap::new(),
            buildings: BTreeMap::new(),
        }
    }
}

impl<T> ByChoice<T> {
    fn insert(&mut self, set: &CardSet, action: Action, value: T) {
        match action {
            Action::TakeTechnology(card) | Action::UseTechnology(card) => {
                self.cards.insert(set.id(card), value)
            }
            Action::TakeChurchCard { card, .. } => self.cards.insert(set.id(card), value),
            Action::TakeBonus(card) => self.cards.insert(set.id(card), value),
            Action::CompleteOrder(card) => self.cards.insert(set.id(card), value),
            Action::Trade { rate } => self.rates.insert(rate, value),
            Action::Upgrade { slot } => self.slots.insert(slot, value),
            Action::Build(building) => self.buildings.insert(building, value),
            _ => None,
        };
    }
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct AreaPreview {
    #[serde(default, skip_serializing_if = "is_default")]
    plus: Plus,
    /// Plain, then with a boost if there is one to spend.
    #[serde(default, skip_serializing_if = "is_default")]
    pub card: Vec<Outlook>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub agent: Vec<Outlook>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    why: Option<Refusal>,
    #[serde(default, skip_serializing_if = "is_default")]
    shares: bool,
}

impl Game {
    pub(crate) fn preview(&self) -> Preview {
        let mut preview = Preview {
            finals: self.final_action_types(),
            last_turn: self.step.is_in_turn()
                && self.round == RULES.rounds
                && self.turn + 2 > RULES.turns,
            ..Preview::default()
        };
        let me = self.me();
        if self.step == Step::Place || (self.step == Step::Finish && me.agents > 0) {
            preview.areas = self.area_previews();
        }
        self.each_offered(|action| {
            preview.prices.extend(self.price(action));
            match self.check(action) {
                Ok(()) => self.promise(action, &mut preview),
                Err(refusal) => preview.why.insert(&self.set, action, refusal),
            }
        });
        for action in me.orders.iter().copied().map(Action::CompleteOrder) {
            if self.check(action).is_ok() {
                self.promise(action, &mut preview);
            }
        }
        for &card in me.technologies.iter() {
            match self.exchange_refusal(card) {
                None | Some(Refusal::WrongStep) => {}
                Some(refusal) => {
                    preview.why.insert(&self.set, Action::UseTechnology(card), refusal)
                }
            }
        }
        preview
    }

    /// A step prices one kind of thing, so a card's id cannot meet a building's name.
    fn price(&self, action: Action) -> Option<(CardId, u32)> {
        Some(match (action, self.step) {
            (Action::TakeTechnology(card), Step::Laboratory { power }) => {
                (self.set.id(card), self.technology_price(card, power))
            }
            (Action::TakeChurchCard { card, .. }, Step::Church { power }) => {
                (self.set.id(card), self.offerings_needed(card, power))
            }
            (Action::Build(building), _) => {
                (building.name().into(), self.me().building_price(building)?)
            }
            // Without a discount, the set has the price.
            (Action::Upgrade { slot }, _)
                if self.me().technologies.discount(Purchase::Upgrade) > 0 =>
            {
                (format!("upgrade_{slot}").into(), self.me().upgrade_price(&self.set, slot.into()))
            }
            _ => return None,
        })
    }

    fn promise(&self, action: Action, preview: &mut Preview) {
        if let Action::TakeChurchCard { card, offer } = action {
            preview.offers.insert(self.set.id(card), offer.iter().collect());
        }
        // The second upgrade begins a round, and what that brings is not the upgrade's doing.
        if self.step.is_in_turn() {
            let extras = self.extras(action);
            if !is_default(&extras) {
                preview.extras.insert(&self.set, action, extras);
            }
        }
    }

    /// The port is left out: its outlook says whether it would draw.
    fn final_action_types(&self) -> Vec<&'static str> {
        let finals =
            self.legal_actions().into_iter().filter(|&action| self.is_irreversible(action));
        let types = finals.filter_map(|action| match action {
            Action::KeepOrder(_) => Some("keep_order"),
            Action::TakeBonus(_) => Some("take_bonus"),
            Action::Upgrade { .. } => Some("upgrade"),
            Action::Pass => Some("pass"),
            Action::EndTurn => Some("end_turn"),
            _ => None,
        });
        let mut types: Vec<_> = types.collect();
        types.dedup();
        types
    }

    pub(super) fn area_previews(&self) -> BTreeMap<Area, AreaPreview> {
        Area::ALL.iter().map(|&area| (area, self.area_preview(area))).collect()
    }

    fn area_preview(&self, area: Area) -> AreaPreview {
        let outlooks = |action: &dyn Fn(bool) -> Action| -> Vec<Outlook> {
            [false, true]
                .into_iter()
                .filter_map(|boost| self.outlook(area, action(boost)))
                .collect()
        };
        let card = outlooks(&|boost| Action::Place { area, boost });
        let refusal = self.check(Action::Place { area, boost: false }).err();
        AreaPreview {
            plus: self.me().plus(&self.set, area, false),
            shares: !card.is_empty() && self.is_blocked(area),
            card,
            agent: outlooks(&|boost| Action::UseAgent { area, boost }),
            why: refusal.filter(|_| self.step == Step::Place),
        }
    }
}
