//! A game of the plain set or another like it, unshuffled, that a test can arrange and play by card ids.

use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
};

use serde::Serialize;
use serde_json::Value;

use super::sets;
use crate::game::{
    CardSet, Deal, Game, NamedAction, Seat, area::Building, bundle::Bundle, card::Card,
    set::CardKind,
};
pub(super) use crate::game::{
    NamedAction::{EndTurn, Pass},
    Refusal,
    Seat::{Blue, Red},
    area::{
        Area::{self, *},
        Building::{Shop, TradingHouse},
    },
    bundle::Resource::{self, *},
    step::Step,
};

pub struct Scene(Game);

pub fn unshuffled(set: &CardSet, first: Seat) -> Deal {
    Deal {
        first,
        orders: set.cards().collect(),
        technologies: set.cards().collect(),
        church_cards: set.cards().collect(),
        bonuses: set.cards().collect(),
    }
}

/// The opening choice that leaves both players with orders which they cannot complete.
pub fn opening_choice() -> [NamedAction; 4] {
    ["order-1", "order-2", "order-4", "order-5"].map(keep)
}

impl Scene {
    pub fn dealt(first: Seat) -> Self {
        let set = sets::plain();
        let deal = unshuffled(&set, first);
        Self(Game::new(set, &deal))
    }

    /// Red's first turn. Each player has one of each good; red ¥3 and a boost, blue ¥4 and two.
    pub fn first_turn() -> Self {
        Self::first_turn_of(sets::plain())
    }

    pub fn first_turn_of(set: Arc<CardSet>) -> Self {
        let deal = unshuffled(&set, Red);
        let mut scene = Self(Game::new(set, &deal));
        scene.take_all(opening_choice());
        scene
    }

    /// Red's first turn, with a hand in which every card has this power.
    pub fn at_power(power: u32) -> Self {
        Self::first_turn().with_power(power)
    }

    pub fn with_power(mut self, power: u32) -> Self {
        self.players.red.power_cards.iter_mut().for_each(|card| card.power = power);
        self
    }

    /// Sets these amounts in red's stock.
    pub fn holding(mut self, amounts: &[(Resource, u32)]) -> Self {
        amounts.iter().for_each(|&(resource, amount)| self.players.red.stock[resource] = amount);
        self
    }

    /// Gives red these technologies.
    pub fn owning(mut self, ids: &[&str]) -> Self {
        self.give(Seat::Red, ids);
        self
    }

    pub fn give(&mut self, seat: Seat, technologies: &[&str]) {
        let set = self.set.clone();
        for card in self.cards(technologies) {
            self.players[seat].technologies.add(&set, card);
        }
    }

    /// Gives red these orders to complete.
    pub fn ordered(mut self, ids: &[&str]) -> Self {
        let cards = self.cards(ids);
        self.order_deck.retain(|card| !cards.contains(card));
        self.players.red.orders.extend(cards);
        self
    }

    pub fn with_agents(mut self, agents: u32) -> Self {
        self.players.red.agents = agents;
        self
    }

    pub fn cards<T: CardKind>(&self, ids: &[&str]) -> Vec<Card<T>> {
        ids.iter().map(|id| self.set.find(id).unwrap()).collect()
    }

    /// Takes a legal action, and returns its events as clients get them.
    #[track_caller]
    pub fn take(&mut self, named: NamedAction) -> Value {
        let (action, mut events) = (self.resolve(&named).unwrap(), Vec::new());
        assert_eq!(self.check(action), Ok(()), "{named:?} in {:?}", self.step);
        assert!(self.legal_actions().contains(&action), "{named:?} is not listed");
        self.play(action, &mut events);
        to_json(events)
    }

    #[track_caller]
    pub fn take_all(&mut self, actions: impl IntoIterator<Item = NamedAction>) {
        for action in actions {
            self.take(action);
        }
    }

    /// Places the card, declines whatever is optional and ends the turn.
    #[track_caller]
    pub fn spend_turn(&mut self, area: Area) {
        self.take(place(area));
        self.end_turn();
    }

    #[track_caller]
    pub fn end_turn(&mut self) {
        while self.step != Step::Finish {
            self.take(Pass);
        }
        self.take(EndTurn);
    }

    /// Spends the round's remaining turns, each on an area of its own, and none at the port.
    #[track_caller]
    pub fn spend_round(&mut self) {
        let areas =
            [Fishery, TeaPlantation, SilkMill, CopperMine, Customs, Chinatown, Laboratory, Church];
        for _ in self.turn..=8 {
            self.spend_turn(areas.into_iter().find(|&area| !self.is_blocked(area)).unwrap());
        }
    }

    /// Spends the round and declines the upgrades after it.
    #[track_caller]
    pub fn skip_round(&mut self) {
        self.spend_round();
        while self.step == Step::Upgrade {
            self.take(Pass);
        }
    }

    /// Why an illegal action is refused.
    #[track_caller]
    pub fn refusal(&self, named: NamedAction) -> Refusal {
        let mut game = self.0.clone();
        let refusal = self.resolve(&named).and_then(|action| game.apply(action)).unwrap_err();
        assert_eq!(game, self.0, "a refused action changed the game");
        assert!(!self.legal().contains(&named), "{named:?} is listed");
        refusal
    }

    pub fn legal(&self) -> Vec<NamedAction> {
        self.legal_actions().into_iter().map(|action| self.name(action)).collect()
    }

    pub fn stock<const N: usize>(&self, seat: Seat, resources: [Resource; N]) -> [u32; N] {
        resources.map(|resource| self.players[seat].stock[resource])
    }

    /// The state that a viewer is sent.
    pub fn seen_by(&self, viewer: Option<Seat>) -> Value {
        to_json(self.view(viewer))
    }

    /// The part of the spectator's state at a JSON pointer.
    #[track_caller]
    pub fn public(&self, pointer: &str) -> Value {
        self.seen_by(None).pointer(pointer).unwrap().clone()
    }
}

impl Deref for Scene {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.0
    }
}

impl DerefMut for Scene {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.0
    }
}

pub fn to_json(value: impl Serialize) -> Value {
    serde_json::to_value(value).unwrap()
}

pub fn lacking(resource: Resource, amount: u32) -> Refusal {
    Refusal::CannotPay { lacks: Bundle::of(resource, amount) }
}

pub fn keep(card: &str) -> NamedAction {
    NamedAction::KeepOrder { card: card.into() }
}

pub fn place(area: Area) -> NamedAction {
    NamedAction::Place { area, boost: false }
}

pub fn place_boosted(area: Area) -> NamedAction {
    NamedAction::Place { area, boost: true }
}

pub fn send_agent(area: Area) -> NamedAction {
    NamedAction::UseAgent { area, boost: false }
}

pub fn send_agent_boosted(area: Area) -> NamedAction {
    NamedAction::UseAgent { area, boost: true }
}

pub fn trade(rate: u32) -> NamedAction {
    NamedAction::Trade { rate }
}

pub fn take_technology(card: &str) -> NamedAction {
    NamedAction::TakeTechnology { card: card.into() }
}

pub fn place_station(area: Area) -> NamedAction {
    NamedAction::PlaceStation { area }
}

pub fn take_church_card(card: &str, offer: &[Resource]) -> NamedAction {
    NamedAction::TakeChurchCard { card: card.into(), offer: offer.to_vec() }
}

pub fn take_bonus(card: &str) -> NamedAction {
    NamedAction::TakeBonus { card: card.into() }
}

pub fn build(building: Building) -> NamedAction {
    NamedAction::Build { building }
}

pub fn complete(card: &str) -> NamedAction {
    NamedAction::CompleteOrder { card: card.into() }
}

pub fn use_technology(card: &str) -> NamedAction {
    NamedAction::UseTechnology { card: card.into(), option: None }
}

pub fn upgrade(slot: u32) -> NamedAction {
    NamedAction::Upgrade { slot }
}
