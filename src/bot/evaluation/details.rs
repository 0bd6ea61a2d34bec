//! What the network is told beyond the [`Features`](super::features::Features): plain facts that
//! mean little alone, such as which good an order lacks. None names a card.

use std::sync::Arc;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::prospects::{SHORTFALL_POINTS, is_new_round};
use crate::game::{Area, Bundle, CardSet, Deal, Flags, Game, Named, Player, RULES, Resource, Seat};

/// How many numbers describe one player, and the table.
pub const OF_PLAYER: usize = 46;
pub const OF_TABLE: usize = 10 + 2 * OF_NEXT_CARD;
const OF_NEXT_CARD: usize = 18;

pub struct Details {
    /// By technology and round, what the evaluation makes of it in the hands of a new player.
    worth: Vec<[f32; RULES.rounds as usize]>,
}

/// Fills a slice from the front.
struct Sheet<'a>(&'a mut [f32]);

impl Sheet<'_> {
    fn put<const N: usize>(&mut self, values: [f32; N]) {
        let (next, rest) = std::mem::take(&mut self.0).split_at_mut(N);
        next.copy_from_slice(&values);
        self.0 = rest;
    }

    fn count<const N: usize>(&mut self, counts: [u32; N]) {
        self.put(counts.map(|count| count as f32));
    }

    fn goods(&mut self, bundle: &Bundle, most: u32) {
        self.count(Resource::GOODS.map(|good| bundle[good].min(most)));
    }
}

impl Details {
    pub fn new(holdings: impl Fn(&Game, Seat) -> f32, set: &Arc<CardSet>) -> Self {
        let any_deal = Deal::shuffled(set, Seat::Red, &mut Xoshiro256PlusPlus::seed_from_u64(0));
        let mut game = Game::new(set.clone(), &any_deal);
        let mut worth = vec![[0.0; RULES.rounds as usize]; set.technologies.len()];
        for (index, round) in (1..=RULES.rounds).enumerate() {
            game.round = round;
            let without = holdings(&game, Seat::Red);
            for card in set.cards() {
                game.players.red.technologies.add(set, card);
                worth[card.index()][index] = holdings(&game, Seat::Red) - without;
                game.players.red.technologies = Default::default();
            }
        }
        Self { worth }
    }

    /// Writes [`OF_PLAYER`] numbers.
    pub fn of_player(game: &Game, player: &Player, into: &mut [f32]) {
        let (set, stock, mut sheet) = (&*game.set, &player.stock, Sheet(into));
        let (mut needed, mut points) = (Bundle::default(), 0);
        // The points of the best order that lacks only this good.
        let mut one_good_away = Bundle::default();
        for order in player.orders.iter().map(|&card| &set[card]) {
            needed += order.pay;
            points += order.points;
            let lacks = stock.lacks(&order.pay);
            let mut kinds = Resource::GOODS.into_iter().filter(|&good| lacks[good] > 0);
            if let (Some(good), None) = (kinds.next(), kinds.next()) {
                one_good_away[good] = one_good_away[good].max(order.points);
            }
        }
        let lacks = stock.lacks(&needed);
        sheet.goods(stock, 1);
        sheet.goods(&needed.lacks(stock), 5);
        sheet.goods(&lacks, 2);
        sheet.goods(&lacks, 7);
        sheet.goods(&one_good_away, 12);
        sheet.put([2, 3, 5, 6].map(|least| f32::from(stock[Resource::Yen] >= least)));
        sheet.put(player.power_cards.map(|card| f32::from(card.upgraded)));
        sheet.put::<10>(std::array::from_fn(|at| player.shops.contains(Area::ALL[at]).into()));
        sheet.count([
            points.min(40),
            player.completed.len() as u32,
            player.technologies.len() as u32,
            player.technologies.industry(),
            player.church_cards.len() as u32,
            player.trading_houses.count(),
            stock[Resource::Imports].min(1),
            stock[Resource::Boosts].min(2),
        ]);
        debug_assert!(sheet.0.is_empty());
    }

    /// Writes [`OF_TABLE`] numbers, as `seat` sees it, over zeros.
    pub fn of_table(&self, game: &Game, seat: Seat, into: &mut [f32]) {
        let mut sheet = Sheet(into);
        let is_under_way = game.step.is_in_turn() && !is_new_round(game);
        sheet.put([game.first == seat, is_new_round(game), is_under_way].map(f32::from));

        let church = || game.church_row.iter().flatten().map(|&card| &game.set[card]);
        let best_up_to = |faith| church().filter(|it| it.faith <= faith).map(|it| it.points).max();
        sheet.count([4, 5, 6, u32::MAX].map(|faith| best_up_to(faith).unwrap_or(0)));
        sheet.count([church().count() as u32]);

        // Between rounds the technologies are about to change, or are only imagined.
        if !is_under_way || game.turn == RULES.turns {
            return;
        }
        let mut best_two = [0.0; 2];
        for card in game.technology_row.iter().flatten() {
            let worth = self.worth[card.index()][game.round as usize - 1];
            best_two = [worth.max(best_two[0]), worth.min(best_two[0]).max(best_two[1])];
        }
        sheet.put(best_two);
        for seat in [seat, seat.rival()] {
            sheet.put(self.of_next_card(game, &game.players[seat]).unwrap_or([0.0; OF_NEXT_CARD]));
        }
        debug_assert!(sheet.0.is_empty());
    }

    /// What the player's next power card of this round could do.
    fn of_next_card(&self, game: &Game, player: &Player) -> Option<[f32; OF_NEXT_CARD]> {
        let (set, yen) = (&*game.set, player.stock[Resource::Yen]);
        let base = player.power_cards[player.next_card()?].power;
        let boost = player.stock[Resource::Boosts].min(1);
        let power = game.powers(player, base, false);

        let areas_with = |least| -> Flags<Area> {
            Area::ALL.iter().copied().filter(|area| power[area.index()] >= least).collect()
        };
        let builds = [areas_with(RULES.build_power), areas_with(RULES.build_power - boost)];
        let sites = |taken| builds.map(|areas: Flags<Area>| areas.without(taken).count().min(3));
        let houses = player.trading_houses.count() as usize;
        let has_money = RULES.trading_house_prices.get(houses).is_some_and(|&price| price <= yen);
        let all_houses = game.players.red.trading_houses.with(game.players.blue.trading_houses);
        let bonuses = power.iter().filter(|&&power| power >= RULES.bonus_powers[0]).count();

        let research = power[Area::Laboratory.index()];
        let mut technologies = [0.0_f32; 2];
        for &card in game.technology_row.iter().flatten().filter(|_| research > 0) {
            for (best, power) in technologies.iter_mut().zip([research, research + boost]) {
                let shortfall = set[card].industry.saturating_sub(power);
                if shortfall * set.areas.laboratory.yen_per_industry <= yen {
                    let worth = self.worth[card.index()][game.round as usize - 1];
                    *best = best.max(worth - (shortfall * SHORTFALL_POINTS) as f32);
                }
            }
        }

        let mut values = [0.0; OF_NEXT_CARD];
        let mut sheet = Sheet(&mut values);
        sheet.count(power);
        sheet.count([base, bonuses.min(3) as u32]);
        sheet.count(sites(player.shops));
        sheet.count(if has_money { sites(all_houses) } else { [0, 0] });
        sheet.put(technologies);
        Some(values)
    }
}
