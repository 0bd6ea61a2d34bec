//! The features of what each player's next power card could do on the areas that are still open.
//! They put a price on blocking, and so see half a turn further than the search.

use multiversion::multiversion;

use super::{
    features::Features,
    prices::{SOURCES, harvest},
};
use crate::game::{
    Area, Building, Bundle, Deed, Effect, Game, Goal, Named, Player, Purchase, RULES, Resource,
    Seat, Step,
};

/// The points that it is taken to cost to pay for one point of industry.
pub(super) const SHORTFALL_POINTS: u32 = 2;

#[multiversion(targets("x86_64+avx2+popcnt"))]
pub(super) fn survey(game: &Game, seat: Seat, features: &mut Features) {
    if !game.step.is_in_turn() || is_new_round(game) {
        return;
    }
    for (side, seat) in [seat, seat.rival()].into_iter().enumerate() {
        if let Some(card) = NextCard::of(game, &game.players[seat]) {
            card.survey(side, features);
        }
    }
}

/// Whether no card of this round is placed, as when its last upgrade has just been chosen.
pub fn is_new_round(game: &Game) -> bool {
    (game.turn, game.step) == (1, Step::Place)
}

struct NextCard<'a> {
    game: &'a Game,
    player: &'a Player,
    shares: bool,
    /// Its power on each area that it may go on, with a boost if there is one, or else 0.
    power: [u32; Area::ALL.len()],
}

/// What one area could bring.
#[derive(Default)]
struct Prize {
    points: u32,
    /// Cards or imports toward the area's goal.
    progress: u32,
}

impl<'a> NextCard<'a> {
    #[inline(always)]
    fn of(game: &'a Game, player: &'a Player) -> Option<Self> {
        let card = player.power_cards[player.next_card()?];
        let base = card.power + player.stock[Resource::Boosts].min(1);
        let shares = player.ready_share().is_some();
        Some(Self { game, player, shares, power: game.powers(player, base, shares) })
    }

    fn power_on(&self, area: Area) -> Option<u32> {
        Some(self.power[area.index()]).filter(|&power| power > 0)
    }

    /// `side` is the place of this player in each pair of features.
    #[inline(always)]
    fn survey(&self, side: usize, features: &mut Features) {
        let (player, areas) = (self.player, &self.game.set.areas);
        let open = [&mut features.open_to_player, &mut features.open_to_rival];
        for (open, &power) in open[side].iter_mut().zip(&self.power) {
            *open = f32::from(power > 0);
        }
        features.next_shares[side] = f32::from(self.shares);
        let bonuses = self.power.iter().filter(|&&power| power >= RULES.bonus_powers[0]);
        features.next_bonus[side] = bonuses.count().min(3) as f32;

        if let Some(power) = self.power_on(Area::Port) {
            features.next_port_keeps[side] = areas.port.keep.at(power).min(3) as f32;
            features.next_port_needed[side] = f32::from(player.orders.is_empty());
        }
        features.next_port_shop[side] =
            f32::from(self.builds_on(Area::Port) && !player.shops.contains(Area::Port));
        features.next_busy_house[side] = f32::from(self.builds_busy_house());

        let (order, goods) = self.harvests();
        let (technology, industry) = self.laboratory();
        let (church, customs) = (self.church(), self.customs());
        features.next_order[side] = order.points as f32;
        features.next_goods[side] = goods as f32;
        features.next_technology[side] = technology.points as f32;
        features.next_industry[side] = industry as f32;
        features.next_church_card[side] = church.points as f32;
        features.next_cleared[side] = customs.progress as f32;
        features.next_research[side] =
            technology.progress.min(player.lacks(Goal::Technologies)) as f32;

        let prizes = [
            (Goal::Orders, order),
            (Goal::Technologies, technology),
            (Goal::ChurchCards, church),
            (Goal::Cleared, customs),
        ];
        let reaches_goal =
            |(goal, prize): &(Goal, Prize)| (1..=prize.progress).contains(&player.lacks(*goal));
        features.next_agent[side] = f32::from(prizes.iter().any(reaches_goal));
    }

    fn builds_on(&self, area: Area) -> bool {
        self.power_on(area).is_some_and(|power| power >= RULES.build_power)
    }

    fn builds_busy_house(&self) -> bool {
        let price = self.player.building_price(Building::TradingHouse);
        let has_site = |area| self.builds_on(area) && self.game.landlord(area).is_none();
        price.is_some_and(|price| price <= self.player.stock[Resource::Yen])
            && (has_site(Area::Port) || has_site(Area::Laboratory))
    }

    /// The best order that one harvest completes, and how many of the lacking goods can be made.
    #[inline(always)]
    fn harvests(&self) -> (Prize, usize) {
        let set = &*self.game.set;
        let mut made = Bundle::default();
        for (good, area) in SOURCES {
            made[good] = self.power_on(area).map_or(0, |power| harvest(set, good, power));
        }
        let (mut best, mut wanted) = (Prize::default(), Bundle::default());
        for order in self.player.orders.iter().map(|&card| &set[card]) {
            let lacks = self.player.stock.lacks(&order.pay);
            if made.covers(&lacks) && lacks.iter().count() <= 1 {
                best.consider(order.points);
            }
            wanted += lacks;
        }
        (best, Resource::GOODS.iter().filter(|&&good| wanted[good].min(made[good]) > 0).count())
    }

    /// The best technology that can be paid for, and the most industry that needs no payment.
    #[inline(always)]
    fn laboratory(&self) -> (Prize, u32) {
        let (set, player) = (&*self.game.set, self.player);
        let (mut best, mut industry) = (Prize::default(), 0);
        let Some(power) = self.power_on(Area::Laboratory) else { return (best, industry) };
        let yen = player.stock[Resource::Yen] + player.technologies.discount(Purchase::Technology);
        let points = |effect: &Effect| match *effect {
            Effect::Reward { when, points, .. } if when.deeds.contains(Deed::Taken) => {
                points.into()
            }
            _ => player.points_from(effect),
        };
        for card in self.game.technology_row.iter().flatten().map(|&card| &set[card]) {
            let shortfall = card.industry.saturating_sub(power);
            if shortfall * set.areas.laboratory.yen_per_industry <= yen {
                let points =
                    u32::try_from(card.effects.iter().map(points).sum::<u64>()).unwrap_or(u32::MAX);
                best.consider(points.saturating_sub(shortfall * SHORTFALL_POINTS));
            }
            if shortfall == 0 {
                industry = industry.max(card.industry);
            }
        }
        (best, industry)
    }

    #[inline(always)]
    fn church(&self) -> Prize {
        let mut best = Prize::default();
        let Some(power) = self.power_on(Area::Church) else { return best };
        let faith = power + self.player.offerable().count();
        let cards = self.game.church_row.iter().flatten().map(|&card| &self.game.set[card]);
        cards.filter(|card| card.faith <= faith).for_each(|card| best.consider(card.points));
        best
    }

    fn customs(&self) -> Prize {
        let table = &self.game.set.areas.customs.clear;
        let most = self.power_on(Area::Customs).map_or(0, |power| table.at(power));
        Prize { progress: most.min(self.player.stock[Resource::Imports]), ..Prize::default() }
    }
}

impl Prize {
    /// Notes a card that could be had.
    fn consider(&mut self, points: u32) {
        *self = Self { points: self.points.max(points), progress: 1 };
    }
}
