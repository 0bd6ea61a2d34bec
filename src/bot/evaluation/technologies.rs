//! The features of what a player's technologies have yet to bring.

use super::{features::Features, prices::Prices};
use crate::game::{
    Area, Bundle, Countable, Deed, Effect, Exchange, Game, Goal, Named, Occasions, Player,
    Purchase, RULES, Resource, Terms,
};

#[inline(always)]
pub(super) fn survey(game: &Game, player: &Player, prices: &Prices, features: &mut Features) {
    let mut surveyor = Surveyor { game, player, prices, features };
    for card in player.technologies.iter() {
        for effect in game.set[*card].effects.iter() {
            match effect {
                Effect::Exchange(it) => surveyor.exchange(it, !player.sideways.contains(card)),
                _ => surveyor.standing_effect(effect),
            }
        }
    }
}

struct Surveyor<'a> {
    game: &'a Game,
    player: &'a Player,
    prices: &'a Prices,
    features: &'a mut Features,
}

impl Surveyor<'_> {
    /// One that works by itself.
    fn standing_effect(&mut self, effect: &Effect) {
        match *effect {
            Effect::Points { .. } | Effect::Power { agent: false, .. } | Effect::Exchange(_) => {}
            Effect::Power { amount, .. } => {
                self.features.agent_effects[1] += amount as f32 * self.agents_to_come();
            }
            Effect::PointsPer { per, points, each } => {
                self.points_per(per, points as f32 / each as f32, effect);
            }
            Effect::Reward { when, gain, points, .. } => self.reward(when, &gain, points as f32),
            // Until it is placed, a busy area is the best guess.
            Effect::Station => {
                self.features.power[Area::Port.index()] += f32::from(self.player.station.is_none());
            }
            Effect::Share => self.features.shares[0] += 1.0,
            Effect::Discount { on, yen } => on.iter().for_each(|it| self.discount(it, yen)),
            Effect::Extra { of, amount } => {
                self.features.extras[of.index()] += amount as f32 * self.prices.each(of);
            }
            // Of several, only the highest does anything.
            Effect::TopUp { yen } if yen as f32 > self.features.top_up[0] => {
                let lacking = yen.saturating_sub(self.player.stock[Resource::Yen]);
                self.features.top_up = [yen as f32, lacking as f32];
            }
            Effect::TopUp { .. } => {}
        }
    }

    fn points_per(&mut self, per: Countable, rate: f32, effect: &Effect) {
        let place = match per {
            Countable::Imports => 0,
            Countable::Yen => 1,
            Countable::Goods => 2,
            Countable::Upgrade => {
                return self.features.stock_rates[3] += rate * self.later_rounds();
            }
            _ => return self.features.points_per[per.index()] += rate,
        };
        self.features.stock_points[place] += self.player.points_from(effect) as f32;
        self.features.stock_rates[place] += rate;
    }

    /// A happening that counts as two of the occasions pays once: a shop is a building.
    fn reward(&mut self, when: Occasions, gain: &Bundle, points: f32) {
        let (price, has) = (self.prices.of(gain), |deed| when.deeds.contains(deed));
        let worth = price + points;
        if has(Deed::Agent) {
            self.features.agent_effects[0] += worth * self.agents_to_come();
        }
        let Features { rewards, area_rewards, deed_rewards, .. } = &mut *self.features;
        let [order, shop, trading_house, church_card, technology] = deed_rewards;
        if has(Deed::Order) {
            rewards[0] += price;
            *order += points;
        }
        for (deed, feature) in [(Deed::Shop, shop), (Deed::TradingHouse, trading_house)] {
            *feature += if has(Deed::Build) { points } else { worth * f32::from(has(deed)) };
        }
        rewards[1] += price * f32::from(has(Deed::Build));
        let church_cards_left = self.game.church_row.iter().flatten().count().min(4) as f32;
        *church_card += worth * f32::from(has(Deed::ChurchCard)) * church_cards_left / 4.0;
        *technology += worth * f32::from(has(Deed::Technology));
        for area in when.areas.iter() {
            rewards[2] += price * f32::from(area == Area::Church);
            area_rewards[area.index()] += if area == Area::Church { points } else { worth };
        }
    }

    fn discount(&mut self, on: Purchase, yen: u32) {
        // More than the price is no use.
        let [.., dearest_house] = RULES.trading_house_prices;
        self.features.discounts[on.index()] += match on {
            Purchase::Shop => yen.min(RULES.shop_price) as f32,
            Purchase::TradingHouse | Purchase::Technology => yen.min(dearest_house) as f32,
            Purchase::Upgrade => {
                let dearest = self.game.set.power_cards.iter().map(|card| card.cost).max();
                yen.min(dearest.unwrap_or_default()) as f32 * self.later_rounds()
            }
        };
    }

    fn exchange(&mut self, exchange: &Exchange, is_ready: bool) {
        let profit = |terms: &Terms| {
            self.prices.of(&terms.gain) - self.prices.of(&terms.pay) + terms.points as f32
        };
        let best = exchange.all_terms().iter().map(profit).fold(0.0, f32::max);
        let later_rounds = self.later_rounds();
        let [free, paid] = match exchange {
            Exchange::Fixed(Terms { points: 0, .. }) => &mut self.features.exchanges,
            _ => &mut self.features.rich_exchanges,
        };
        if exchange.is_free() {
            *free += (later_rounds + f32::from(is_ready)) * best;
        } else {
            *paid += later_rounds * best;
        }
    }

    fn later_rounds(&self) -> f32 {
        (RULES.rounds - self.game.round) as f32
    }

    /// Those in hand, and those of the goals that are still open.
    fn agents_to_come(&self) -> f32 {
        (self.player.agents + Goal::ALL.len() as u32 - self.player.goals.count()) as f32
    }
}
