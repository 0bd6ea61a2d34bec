use serde::{Deserialize, Serialize};

use super::{
    area::{Area, Building},
    bundle::Resource,
    card::{Bonus, Card, CardId, ChurchCard, Order, Technology},
    flags::Flags,
    refusal::Refusal,
    state::Game,
    step::Step,
};

/// One decision of the active player, its cards looked up in the game's set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    KeepOrder(Card<Order>),
    Place {
        area: Area,
        boost: bool,
    },
    UseAgent {
        area: Area,
        boost: bool,
    },
    Trade {
        rate: u8,
    },
    TakeTechnology(Card<Technology>),
    PlaceStation(Area),
    TakeChurchCard {
        card: Card<ChurchCard>,
        offer: Flags<Resource>,
    },
    TakeBonus(Card<Bonus>),
    Build(Building),
    CompleteOrder(Card<Order>),
    UseTechnology(Card<Technology>),
    Upgrade {
        slot: u8,
    },
    Pass,
    EndTurn,
    /// Uses an exchange that has options, which are counted from 0.
    UseOption {
        card: Card<Technology>,
        option: u8,
    },
}

impl Action {
    /// Uses an exchange, with the option if it has any.
    pub(crate) fn exchange(card: Card<Technology>, option: Option<u8>) -> Self {
        option.map_or(Self::UseTechnology(card), |option| Self::UseOption { card, option })
    }
}

/// An action as messages, logs and records spell it: unchecked, with cards named by id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Action"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum NamedAction {
    KeepOrder {
        card: CardId,
    },
    Place {
        area: Area,
        boost: bool,
    },
    UseAgent {
        area: Area,
        boost: bool,
    },
    Trade {
        rate: u32,
    },
    TakeTechnology {
        card: CardId,
    },
    PlaceStation {
        area: Area,
    },
    TakeChurchCard {
        card: CardId,
        offer: Vec<Resource>,
    },
    TakeBonus {
        card: CardId,
    },
    Build {
        building: Building,
    },
    CompleteOrder {
        card: CardId,
    },
    UseTechnology {
        card: CardId,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        option: Option<u32>,
    },
    Upgrade {
        slot: u32,
    },
    Pass,
    EndTurn,
}

impl Game {
    /// Spells an action of this game's set.
    pub(crate) fn name(&self, action: Action) -> NamedAction {
        use NamedAction as N;
        let set = &*self.set;
        match action {
            Action::KeepOrder(card) => N::KeepOrder { card: set.id(card) },
            Action::Place { area, boost } => N::Place { area, boost },
            Action::UseAgent { area, boost } => N::UseAgent { area, boost },
            Action::Trade { rate } => N::Trade { rate: rate.into() },
            Action::TakeTechnology(card) => N::TakeTechnology { card: set.id(card) },
            Action::PlaceStation(area) => N::PlaceStation { area },
            Action::TakeChurchCard { card, offer } => {
                N::TakeChurchCard { card: set.id(card), offer: offer.iter().collect() }
            }
            Action::TakeBonus(card) => N::TakeBonus { card: set.id(card) },
            Action::Build(building) => N::Build { building },
            Action::CompleteOrder(card) => N::CompleteOrder { card: set.id(card) },
            Action::UseTechnology(card) => N::UseTechnology { card: set.id(card), option: None },
            Action::UseOption { card, option } => {
                N::UseTechnology { card: set.id(card), option: Some(option.into()) }
            }
            Action::Upgrade { slot } => N::Upgrade { slot: slot.into() },
            Action::Pass => N::Pass,
            Action::EndTurn => N::EndTurn,
        }
    }

    /// Looks up what an action names. Whether it is legal is for [`Game::check`] to say.
    pub(crate) fn resolve(&self, action: &NamedAction) -> Result<Action, Refusal> {
        use NamedAction as N;
        let set = &*self.set;
        Ok(match *action {
            N::KeepOrder { ref card } => Action::KeepOrder(set.find(card)?),
            N::Place { area, boost } => Action::Place { area, boost },
            N::UseAgent { area, boost } => Action::UseAgent { area, boost },
            N::Trade { rate } => {
                Action::Trade { rate: rate.try_into().map_err(|_| Refusal::UnknownRate)? }
            }
            N::TakeTechnology { ref card } => Action::TakeTechnology(set.find(card)?),
            N::PlaceStation { area } => Action::PlaceStation(area),
            N::TakeChurchCard { ref card, ref offer } => {
                let card = set.find(card)?;
                Action::TakeChurchCard { card, offer: self.resolve_offer(card, offer)? }
            }
            N::TakeBonus { ref card } => Action::TakeBonus(set.find(card)?),
            N::Build { building } => Action::Build(building),
            N::CompleteOrder { ref card } => Action::CompleteOrder(set.find(card)?),
            N::UseTechnology { ref card, option } => {
                let option = option.map(u8::try_from).transpose();
                Action::exchange(set.find(card)?, option.map_err(|_| Refusal::UnknownOption)?)
            }
            N::Upgrade { slot } => {
                Action::Upgrade { slot: slot.try_into().map_err(|_| Refusal::UnknownSlot)? }
            }
            N::Pass => Action::Pass,
            N::EndTurn => Action::EndTurn,
        })
    }

    /// A kind listed twice is refused here, since a set of kinds would silently drop it.
    fn resolve_offer(
        &self,
        card: Card<ChurchCard>,
        listed: &[Resource],
    ) -> Result<Flags<Resource>, Refusal> {
        let offer: Flags<Resource> = listed.iter().copied().collect();
        match self.step {
            _ if offer.count() as usize == listed.len() => Ok(offer),
            Step::Church { power } => {
                Err(Refusal::WrongOffer { needed: self.offerings_needed(card, power) })
            }
            _ => Err(Refusal::WrongStep),
        }
    }
}
