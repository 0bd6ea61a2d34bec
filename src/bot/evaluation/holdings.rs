//! The features of what one player owns.

use multiversion::multiversion;

use super::{
    features::Features,
    prices::{Prices, SOURCES, harvest},
    technologies,
};
use crate::game::{
    Area, Building, Bundle, Game, Goal, Named, Player, Purchase, RULES, Resource, Step,
};

/// How many open orders count. A player seldom has time for more.
const NEAREST_ORDERS: usize = 4;
/// The power of an ordinary action, before what the player adds.
const USUAL_POWER: u32 = 3;

#[multiversion(targets("x86_64+avx2+popcnt"))]
pub(super) fn survey(
    game: &Game,
    player: &Player,
    prices: &Prices,
    stage: u32,
    features: &mut Features,
) {
    let mut surveyor = Surveyor { game, player, prices, stage, features };
    surveyor.stock();
    surveyor.timing();
    surveyor.goals();
    technologies::survey(game, player, prices, surveyor.features);
    surveyor.power();
    surveyor.orders();
}

struct Surveyor<'a> {
    game: &'a Game,
    player: &'a Player,
    prices: &'a Prices,
    stage: u32,
    features: &'a mut Features,
}

impl Surveyor<'_> {
    #[inline(always)]
    fn stock(&mut self) {
        let stock = &self.player.stock;
        for good in Resource::GOODS {
            let [price, surplus, kinds] = &mut self.features.goods;
            *price += stock[good] as f32 * self.prices.each(good);
            *surplus += stock[good].saturating_sub(3) as f32 * self.prices.each(good);
            *kinds += f32::from(stock[good] > 0);
        }
        let up_to = |resource| move |most| stock[resource].min(most) as f32;
        self.features.yen = [1, 4, 8, u32::MAX].map(up_to(Resource::Yen));
        self.features.imports = [2, 4, u32::MAX].map(up_to(Resource::Imports));
        self.features.boosts = [1, 3, u32::MAX].map(up_to(Resource::Boosts));
        self.features.agents = [self.player.agents as f32];
        if self.player.lacks(Goal::ChurchCards) > 0 {
            self.features.offerings = [self.player.offerable().count() as f32];
        }
    }

    /// What stock is worth depends on the cards that are left to play, and on what yen can buy.
    #[inline(always)]
    fn timing(&mut self) {
        let (features, player, game) = (&mut *self.features, self.player, self.game);
        let yen = player.stock[Resource::Yen];
        let house_price = player.building_price(Building::TradingHouse);
        features.house_money = [f32::from(house_price.is_some_and(|price| price <= yen))];

        let cards = player.power_cards.iter().zip(&game.set.power_cards);
        let discount = player.technologies.discount(Purchase::Upgrade);
        let prices = cards
            .filter(|(card, _)| !card.upgraded)
            .map(|(_, terms)| terms.cost.saturating_sub(discount));
        features.upgrade_money[0] = (yen.min(10) * prices.clone().count() as u32) as f32 / 4.0;
        match player.power_cards.iter().filter(|card| card.area.is_none()).count() {
            0 if game.round < RULES.rounds => {
                let choices = prices.filter(|&price| price <= yen).count() as f32;
                features.upgrade_money[1..].copy_from_slice(&[choices.min(1.0), choices]);
            }
            left @ 1..=3 => {
                features.yen_in_round[left - 1] = yen.min(6) as f32;
                features.boosts_in_round[left - 1] = player.stock[Resource::Boosts].min(2) as f32;
                features.orders_in_round[left - 1] = player.orders.len().min(2) as f32;
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn goals(&mut self) {
        let player = self.player;
        for &goal in Goal::ALL {
            let lacks = player.lacks(goal);
            self.features.goal_lacks_one[goal.index()] = f32::from(lacks >= 1);
            self.features.goal_lacks_two[goal.index()] = f32::from(lacks >= 2);
            self.features.goal_lacks_three[goal.index()] = f32::from(lacks >= 3);
        }
        self.features.goal_in_hand = [
            (Goal::Orders, player.orders.len() as u32),
            (Goal::Cleared, player.stock[Resource::Imports]),
        ]
        .map(|(goal, in_hand)| f32::from((1..=in_hand).contains(&player.lacks(goal))));
    }

    /// Follows [`technologies::survey`], which has counted a station that is not yet placed.
    #[inline(always)]
    fn power(&mut self) {
        let (features, player) = (&mut *self.features, self.player);
        let added = player.added_power();
        features.power.iter_mut().zip(added).for_each(|(power, added)| *power += added as f32);
        for (count, least) in features.strongholds.iter_mut().zip([1.0, 2.0, 3.0]) {
            *count = features.power.iter().filter(|&&power| power >= least).count() as f32;
        }
        features.port_power =
            [1.0, 2.0].map(|least| f32::from(features.power[Area::Port.index()] >= least));
        let work = [
            (Area::Customs, player.stock[Resource::Imports].min(4)),
            (Area::Church, self.game.church_row.iter().flatten().count() as u32),
            (Area::Laboratory, player.lacks(Goal::Technologies)),
        ];
        for (in_use, (area, work)) in features.power_in_use.iter_mut().zip(work) {
            *in_use = features.power[area.index()] * work as f32;
        }
        features.shops = [player.shops.count() as f32];
        player.trading_houses.iter().for_each(|area| features.trading_houses[area.index()] = 1.0);

        let later_rounds = RULES.rounds - self.game.round;
        for (slot, card) in player.power_cards.iter().enumerate() {
            let is_in_hand = card.area.is_none() && self.game.step != Step::Upgrade;
            let added = card.power - self.game.set.power_cards[slot].power;
            features.upgrades[slot] = (added * (later_rounds + u32::from(is_in_hand))) as f32;
        }
    }

    /// Plans the open orders, nearest first, each with the stock that the nearer ones leave.
    /// Follows [`Self::power`], which says how much an action makes.
    #[inline(always)]
    fn orders(&mut self) {
        let (set, stock, prices) = (&*self.game.set, &self.player.stock, self.prices);
        self.features.open_orders = [1, 6].map(|most| self.player.orders.len().min(most) as f32);
        let mut nearest = [(f32::INFINITY, None); NEAREST_ORDERS];
        for &card in &self.player.orders {
            let mut entry = (prices.of(&stock.lacks(&set[card].pay)), Some(card));
            for place in &mut nearest {
                if entry.0 < place.0 {
                    std::mem::swap(place, &mut entry);
                }
            }
        }

        let (mut planned, mut lacking) = (Bundle::default(), Bundle::default());
        for order in nearest.into_iter().filter_map(|(_, card)| Some(&set[card?])) {
            let mut needed = planned;
            needed += order.pay;
            let lacks = stock.lacks(&needed);
            let actions = self.actions_to_make(&lacks);
            if actions > self.stage + self.player.agents {
                continue;
            }
            let distance = actions.clamp(1, 4) as usize - 1;
            let price = prices.of(&order.pay);
            let features = &mut *self.features;
            features.orders[distance] += 1.0;
            features.order_profit[distance] += order.points as f32 + prices.of(&order.gain) - price;
            features.order_stock[distance] += price + prices.of(&lacking) - prices.of(&lacks);
            (planned, lacking) = (needed, lacks);
        }
        let wanted = SOURCES.iter().filter(|&&(good, _)| lacking[good] > 0);
        self.features.power_in_use[3] =
            wanted.map(|&(_, area)| self.features.power[area.index()]).sum();
    }

    #[inline(always)]
    fn actions_to_make(&self, lacks: &Bundle) -> u32 {
        let mut actions = u32::from(lacks[Resource::Yen] > 0)
            + lacks[Resource::Imports]
            + lacks[Resource::Boosts];
        for (good, area) in SOURCES {
            let power = USUAL_POWER + self.features.power[area.index()] as u32;
            actions += lacks[good].div_ceil(harvest(&self.game.set, good, power).max(1));
        }
        actions
    }
}
