//! Reading the features off a position.

use super::{
    features::Features,
    prices::{Prices, SOURCES, harvest},
};
use crate::game::{
    Area, Bundle, Effect, Game, Goal, Named, Occasion, Player, RULES, Resource, Seat, Step,
};

/// How many open orders count. A player seldom has time for more.
const NEAREST_ORDERS: usize = 4;
/// The power of an ordinary action, before what the player adds.
const USUAL_POWER: u32 = 3;

/// One player's side of a position.
pub(in crate::bot) struct Survey {
    /// How many turns the player has left, which selects the weights.
    pub stage: u32,
    /// What is theirs for certain.
    pub points: f32,
    pub features: Features,
}

impl Survey {
    /// What the seat owns.
    pub(super) fn holdings(game: &Game, seat: Seat, prices: &Prices) -> Self {
        let stage = stage(game, seat);
        let score = game.score(seat);
        let mut points = score.total - score.order_majority - score.industry_majority;
        let mut features = Features::default();
        if stage > 0 {
            // While stock can still be spent, it is the features that value it.
            points -= score.imports + score.yen + score.goods;
            let player = &game.players[seat];
            let mut surveyor = Surveyor { game, player, prices, stage, features: &mut features };
            surveyor.stock();
            surveyor.goals();
            surveyor.technologies();
            surveyor.power();
            surveyor.orders();
        }
        Self { stage, points: points as f32, features }
    }

    /// Adds what the seat competes for with its rival.
    pub(super) fn add_contest(&mut self, game: &Game, seat: Seat) {
        let (me, rival) = (&game.players[seat], &game.players[seat.rival()]);
        let order_lead = me.completed.len() as f32 - rival.completed.len() as f32;
        let industry_lead = me.industry(&game.set) as f32 - rival.industry(&game.set) as f32;
        let up_to = |lead: f32, most: f32| lead.clamp(-most, most);
        let rival_plays_on = stage(game, seat.rival()) > 0;
        if self.stage == 0 && !rival_plays_on {
            let majorities = up_to(order_lead, 1.0) + up_to(industry_lead, 1.0);
            self.points += majorities * RULES.majority_points as f32;
            return;
        }
        let open_lead = up_to(me.orders.len() as f32 - rival.orders.len() as f32, 2.0);
        let [by_one, by_two, by_four] = [1.0, 2.0, 4.0].map(|most| up_to(order_lead, most));
        let features = &mut self.features;
        features.order_lead = [by_one, by_two, by_four, open_lead];
        features.industry_lead = [1.0, 4.0, 10.0].map(|most| up_to(industry_lead, most));
        features.church_in_reach = [(me, self.stage > 0), (rival, rival_plays_on)]
            .map(|(player, plays_on)| if plays_on { church_in_reach(game, player) } else { 0.0 });
        features.turn[game.turn.saturating_sub(1) as usize] = 1.0;
    }
}

/// The seat's turns still to come. Its last counts until the area action is over, as stock can be
/// put to use until then.
fn stage(game: &Game, seat: Seat) -> u32 {
    let cards = &game.players[seat].power_cards;
    let later = (RULES.rounds - game.round) * cards.len() as u32;
    let in_hand = cards.iter().filter(|card| card.area.is_none()).count() as u32;
    match game.step {
        Step::Over => 0,
        Step::Upgrade => later,
        Step::Finish => later + in_hand,
        _ => (later + in_hand).max(u32::from(game.mover == seat)),
    }
}

fn church_in_reach(game: &Game, player: &Player) -> f32 {
    let plus = u32::from(player.shops.contains(Area::Church))
        + u32::from(player.trading_houses.contains(Area::Church));
    let faith = USUAL_POWER + plus + player.offerable().count();
    let cards = game.church_row.iter().flatten().map(|&card| &game.set[card]);
    cards.filter(|card| card.faith <= faith).map(|card| card.points).max().unwrap_or(0) as f32
}

struct Surveyor<'a> {
    game: &'a Game,
    player: &'a Player,
    prices: &'a Prices,
    stage: u32,
    features: &'a mut Features,
}

impl Surveyor<'_> {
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
    }

    fn goals(&mut self) {
        let player = self.player;
        let missing = |goal: Goal| goal.needs().saturating_sub(player.progress(goal));
        for &goal in Goal::ALL {
            self.features.one_from_goal[goal.index()] = f32::from(missing(goal) == 1);
            self.features.two_from_goal[goal.index()] = f32::from(missing(goal) == 2);
        }
        self.features.goal_in_hand = [
            (Goal::Orders, player.orders.len() as u32),
            (Goal::Cleared, player.stock[Resource::Imports]),
        ]
        .map(|(goal, in_hand)| f32::from((1..=in_hand).contains(&missing(goal))));
    }

    fn technologies(&mut self) {
        let (features, prices) = (&mut *self.features, self.prices);
        let later_rounds = (RULES.rounds - self.game.round) as f32;
        for card in &self.player.technologies {
            match self.game.set[*card].effect {
                Effect::Points { .. } => {}
                Effect::PointsPer { per, points } => {
                    features.points_per[per.index()] += points as f32;
                }
                Effect::Power { areas } => {
                    areas.iter().for_each(|area| features.power[area.index()] += 1.0);
                }
                Effect::Reward { when, gain } => {
                    let [order, build, area] = &mut features.rewards;
                    *match when {
                        Occasion::Order => order,
                        Occasion::Build => build,
                        Occasion::Area(_) => area,
                    } += prices.of(&gain);
                }
                Effect::Exchange { pay, gain } if pay.is_empty() => {
                    let uses = later_rounds + f32::from(!self.player.sideways.contains(card));
                    features.exchanges[0] += uses * prices.of(&gain);
                }
                Effect::Exchange { pay, gain } => {
                    let profit = prices.of(&gain) - prices.of(&pay);
                    features.exchanges[1] += later_rounds * profit.max(0.0);
                }
                Effect::Station => {
                    // Until it is placed, one area is as good a guess as another.
                    let area = self.player.station.unwrap_or(Area::Laboratory);
                    features.power[area.index()] += 1.0;
                }
                Effect::Share => features.shares[0] += 1.0,
            }
        }
    }

    /// Follows [`Self::technologies`], which has counted the power that they add.
    fn power(&mut self) {
        let (features, player) = (&mut *self.features, self.player);
        for (&area, power) in Area::ALL.iter().zip(&mut features.power) {
            *power += f32::from(player.shops.contains(area));
            *power += f32::from(player.trading_houses.contains(area));
        }
        features.strongholds = [1.0, 2.0, 3.0]
            .map(|least| features.power.iter().filter(|&&power| power >= least).count() as f32);
        features.power_in_use[0] =
            features.power[Area::Customs.index()] * player.stock[Resource::Imports].min(4) as f32;
        features.trading_houses = [player.trading_houses.count() as f32];

        let later_rounds = RULES.rounds - self.game.round;
        for (slot, card) in player.power_cards.iter().enumerate() {
            let is_in_hand = card.area.is_none() && self.game.step != Step::Upgrade;
            let added = card.power - self.game.set.power_cards[slot].power;
            features.upgrades[slot] = (added * (later_rounds + u32::from(is_in_hand))) as f32;
        }
    }

    /// Plans the open orders, nearest first, each with the stock that the nearer ones leave.
    /// Follows [`Self::power`], which says how much an action makes.
    fn orders(&mut self) {
        let (set, stock, prices) = (&*self.game.set, &self.player.stock, self.prices);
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
        self.features.power_in_use[1] =
            wanted.map(|&(_, area)| self.features.power[area.index()]).sum();
    }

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
