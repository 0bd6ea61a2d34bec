//! "What would happen?" and "why not?", answered by trying each choice on a copy of the game, so
//! that no rule is written twice.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    action::Action,
    area::{Area, Building},
    bundle::{Bundle, Resource},
    card::{Card, CardId, ChurchCard},
    event::Event,
    flags::{Flags, Named},
    player::{Plus, is_default},
    refusal::Refusal,
    rules::RULES,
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
    why: Why,
    /// The types of action that could not be undone.
    #[serde(default, rename = "final", skip_serializing_if = "is_default")]
    finals: Vec<&'static str>,
    #[serde(default, skip_serializing_if = "is_default")]
    last_turn: bool,
}

#[derive(Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Why {
    #[serde(default, skip_serializing_if = "is_default")]
    cards: BTreeMap<CardId, Refusal>,
    #[serde(default, skip_serializing_if = "is_default")]
    rates: BTreeMap<u8, Refusal>,
    #[serde(default, skip_serializing_if = "is_default")]
    slots: BTreeMap<u8, Refusal>,
    #[serde(default, skip_serializing_if = "is_default")]
    buildings: BTreeMap<Building, Refusal>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct AreaPreview {
    #[serde(default, skip_serializing_if = "is_default")]
    plus: Plus,
    /// Plain, then with a boost if there is one to spend.
    #[serde(default, skip_serializing_if = "is_default")]
    card: Vec<Outlook>,
    #[serde(default, skip_serializing_if = "is_default")]
    agent: Vec<Outlook>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    why: Option<Refusal>,
    #[serde(default, skip_serializing_if = "is_default")]
    shares: bool,
}

/// What starting an area action would bring.
#[derive(Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Outlook {
    power: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    gain: Bundle,
    #[serde(default, skip_serializing_if = "is_default")]
    draw: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    keep: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    trades: u32,
    /// Technologies or church cards within reach.
    #[serde(default, skip_serializing_if = "is_default")]
    cards: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    bonus: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    build: bool,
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
        let Preview { areas, prices, offers, why, .. } = &mut preview;
        let me = self.me();
        match self.step {
            Step::Finish if me.agents == 0 => {}
            Step::Place | Step::Finish => {
                areas.extend(Area::ALL.iter().map(|&area| (area, self.area_preview(area))));
            }
            Step::Chinatown { .. } => {
                let rates = 0..self.set.areas.chinatown.rates.len() as u8;
                why.rates.extend(rates.filter_map(|rate| self.why(rate, Action::Trade { rate })));
            }
            Step::Laboratory { power } => {
                for card in self.technology_row.into_iter().flatten() {
                    prices.insert(self.set.id(card), self.technology_price(card, power));
                    why.cards.extend(self.why(self.set.id(card), Action::TakeTechnology(card)));
                }
            }
            Step::Church { power } => {
                for card in self.church_row.into_iter().flatten() {
                    let (id, offer) = (self.set.id(card), self.cheapest_offer(card, power));
                    prices.insert(id.clone(), self.offerings_needed(card, power));
                    match self.why(id.clone(), Action::TakeChurchCard { card, offer }) {
                        Some(refused) => why.cards.extend([refused]),
                        None => offers.extend([(id, offer.iter().collect())]),
                    }
                }
            }
            Step::Build { .. } => {
                for &building in Building::ALL {
                    let price = me.building_price(building);
                    prices.extend(price.map(|yen| (building.name().into(), yen)));
                    why.buildings.extend(self.why(building, Action::Build(building)));
                }
            }
            Step::Upgrade => {
                let slots = 0..me.power_cards.len() as u8;
                why.slots.extend(slots.filter_map(|slot| self.why(slot, Action::Upgrade { slot })));
            }
            _ => {}
        }
        for &card in &me.technologies {
            let refused = self.why(self.set.id(card), Action::UseTechnology(card));
            why.cards.extend(refused.filter(|(_, refusal)| {
                !matches!(refusal, Refusal::NotAnExchange | Refusal::WrongStep)
            }));
        }
        preview
    }

    fn why<K>(&self, key: K, action: Action) -> Option<(K, Refusal)> {
        self.check(action).err().map(|refusal| (key, refusal))
    }

    /// The port is left out: its outlook says whether it would draw.
    fn final_action_types(&self) -> Vec<&'static str> {
        let finals = self.legal_actions().into_iter().filter(|&action| self.is_final(action));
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

    fn area_preview(&self, area: Area) -> AreaPreview {
        let outlooks = |action: &dyn Fn(bool) -> Action| -> Vec<Outlook> {
            [false, true].into_iter().filter_map(|boost| self.outlook(action(boost))).collect()
        };
        let card = outlooks(&|boost| Action::Place { area, boost });
        let refusal = self.check(Action::Place { area, boost: false }).err();
        AreaPreview {
            plus: self.me().plus(&self.set, area),
            shares: !card.is_empty() && self.is_blocked(area),
            card,
            agent: outlooks(&|boost| Action::UseAgent { area, boost }),
            why: refusal.filter(|_| self.step == Step::Place),
        }
    }

    fn outlook(&self, action: Action) -> Option<Outlook> {
        self.check(action).ok()?;
        let (mut trial, mut events) = (self.clone(), Vec::new());
        trial.perform(action, &mut events);

        let mut outlook = Outlook::default();
        for event in events {
            match event {
                Event::Placed { power, gain, .. } => {
                    outlook.power = power;
                    outlook.gain += gain;
                }
                Event::Rewarded { gain, .. } => outlook.gain += gain,
                Event::Rent { seat, gain, .. } if seat == self.mover => outlook.gain += gain,
                Event::Drew { count, .. } => outlook.draw = count,
                _ => {}
            }
        }
        let count_legal = |actions: &mut dyn Iterator<Item = Action>| {
            actions.filter(|&action| trial.check(action).is_ok()).count()
        };
        match trial.step {
            Step::Port { keep, .. } => outlook.keep = keep,
            Step::Chinatown { trades, .. } => outlook.trades = trades,
            Step::Laboratory { .. } => {
                let row = trial.technology_row.into_iter().flatten();
                outlook.cards = count_legal(&mut row.map(Action::TakeTechnology));
            }
            Step::Church { power } => {
                let take = |card| Action::TakeChurchCard {
                    card,
                    offer: trial.cheapest_offer(card, power),
                };
                outlook.cards = count_legal(&mut trial.church_row.into_iter().flatten().map(take));
            }
            _ => {}
        }
        outlook.bonus = RULES.bonus_lines(outlook.power);
        outlook.build = outlook.power >= RULES.build_power;
        Some(outlook)
    }

    /// Offers first what no open order needs, then what is easiest to come by.
    fn cheapest_offer(&self, card: Card<ChurchCard>, power: u32) -> Flags<Resource> {
        use Resource::{Copper, Fish, Imports, Silk, Tea, Yen};
        let me = self.me();
        let is_spoken_for =
            |kind| me.stock[kind] <= me.orders.iter().map(|&order| self.set[order].pay[kind]).sum();
        let mut kinds = [Fish, Tea, Yen, Silk, Copper, Imports];
        kinds.sort_by_key(|&kind| (kind == Imports, is_spoken_for(kind)));
        let held = kinds.into_iter().filter(|&kind| me.stock[kind] > 0);
        held.take(self.offerings_needed(card, power) as usize).collect()
    }
}
