//! What the evaluation looks at. No feature names a card, so the weights serve any set.

use multiversion::multiversion;
use serde::Deserialize;

/// Declares [`Features`], a vector whose parts have names.
macro_rules! features {
    ($($(#[$doc:meta])* $name:ident: $length:literal,)+) => {
        /// How much of each feature a position has, or what one unit of each is worth in points.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[repr(C)]
        pub struct Features {
            $($(#[$doc])* pub $name: [f32; $length],)+
        }

        impl Features {
            pub const COUNT: usize = 0 $(+ $length)+;

            pub fn parts(&self) -> impl Iterator<Item = (&'static str, &[f32])> {
                [$((stringify!($name), self.$name.as_slice())),+].into_iter()
            }

            pub fn values_mut(&mut self) -> impl Iterator<Item = &mut f32> {
                [$(self.$name.as_mut_slice()),+].into_iter().flatten()
            }

            #[inline(always)]
            pub fn copy_to(&self, values: &mut [f32]) {
                $(let first = std::mem::offset_of!(Self, $name) / size_of::<f32>();
                values[first..first + $length].copy_from_slice(&self.$name);)+
            }
        }
    };
}

features! {
    // What a player holds.

    /// Their price in all, the part of it past the third of a kind, and how many kinds.
    goods: 3,
    /// Counted up to 1, 4, 8 and without limit, so that the first are worth the most.
    yen: 4,
    /// Counted up to 2, 4 and without limit.
    imports: 3,
    /// Counted up to 1, 3 and without limit.
    boosts: 3,
    agents: 1,
    /// The kinds of thing to offer at the church, until it has brought its agent.
    offerings: 1,
    /// Yen times the cards still to upgrade; at the end of a round, whether an upgrade can be paid
    /// for, and how many.
    upgrade_money: 3,
    /// Whether the next trading house can be paid for.
    house_money: 1,
    /// With 1, 2 or 3 power cards left this round: yen, boosts, and open orders.
    yen_in_round: 3,
    boosts_in_round: 3,
    orders_in_round: 3,
    /// The open orders, counted up to 1 and 6.
    open_orders: 2,
    /// Those that are 1, 2, 3, and 4 or more actions from completion.
    orders: 4,
    /// What those orders bring beyond the price of their goods.
    order_profit: 4,
    /// The price of the goods that are already in stock for them.
    order_stock: 4,
    /// For each goal that brings an agent, whether it lacks at least 1, 2 and 3 cards or imports.
    goal_lacks_one: 4,
    goal_lacks_two: 4,
    goal_lacks_three: 4,
    /// Whether the orders in hand, and the imports in stock, are enough for their goals.
    goal_in_hand: 2,
    /// Added power, by area.
    power: 10,
    /// How many areas have at least 1, 2 and 3 added.
    strongholds: 3,
    /// Added power times what it can work on: imports at customs, cards at the church, missing
    /// technologies at the laboratory, and missing goods where they are made.
    power_in_use: 4,
    /// Whether the port has at least 1 and 2 added.
    port_power: 2,
    shops: 1,
    /// By area, since the busy ones pay more rent.
    trading_houses: 10,
    /// For each power card, the power that its upgrade adds over the rest of the game.
    upgrades: 4,
    /// The points that technologies give for each further shop, trading house, order, technology,
    /// church card and cleared import.
    points_per: 6,
    /// The price of the rewards for an order, a building, and an action at the church.
    rewards: 3,
    /// The profit left in exchanges that are free, and in those that are not.
    exchanges: 2,
    shares: 1,

    // What the players compete for.

    /// The lead in completed orders counted up to 1, 2 and 4, in open ones, and the lead to expect.
    order_lead: 5,
    /// The lead in industry counted up to 1, 4 and 10, and the lead to expect.
    industry_lead: 4,
    /// The church cards that are left, to the one player who has none, or who has just one.
    church_race: 2,
    /// Which turn of the round has just been played.
    turn: 8,

    // What the next power card of this round could do. Pairs are the player's, then the rival's.

    /// The areas that it may go on.
    open_to_player: 10,
    open_to_rival: 10,
    /// Whether a `share` technology is ready.
    next_shares: 2,
    /// The most points of an order that one harvest completes.
    next_order: 2,
    /// How many of the goods that orders lack can be made.
    next_goods: 2,
    /// The orders that the port would let it keep, and whether there is none in hand.
    next_port_keeps: 2,
    next_port_needed: 2,
    /// Whether it could build a shop at the port, and a trading house at the port or laboratory.
    next_port_shop: 2,
    next_busy_house: 2,
    /// The most points, and the most industry, of a technology in reach.
    next_technology: 2,
    next_industry: 2,
    /// The most points of a church card in reach.
    next_church_card: 2,
    next_cleared: 2,
    /// Whether the laboratory brings its agent nearer, and whether any area brings one now.
    next_research: 2,
    next_agent: 2,
    /// On how many areas it would take a bonus card.
    next_bonus: 2,

    // The effects that the standard set has no example of, which `Self::STANDARD` counts up to.
    // The worth of a reward is its points and the price of its gain, less what `rewards` has.

    /// The worth of the rewards for an action, by area.
    area_rewards: 10,
    /// The worth of those for an order, a shop, a trading house, a church card and a technology.
    deed_rewards: 5,
    /// The worth of rewards for an agent, and the power added to one, times the agents to come.
    agent_effects: 2,
    /// The price of what extras add, by resource.
    extras: 8,
    /// The yen off a shop, a trading house, a technology, and all the upgrades to come.
    discounts: 4,
    /// The yen that a top-up restores, and how much of it is lacking.
    top_up: 2,
    /// The points that technologies give for the imports, yen and goods in stock.
    stock_points: 3,
    /// The points that they give for each further import, yen and good, and the upgrades to come.
    stock_rates: 4,
    /// The profit left in exchanges with options or points that are free, and in the others.
    rich_exchanges: 2,
}

impl Features {
    /// How many of the features, from the first, the standard set was tuned with.
    pub const STANDARD: usize = std::mem::offset_of!(Self, area_rewards) / size_of::<f32>();

    pub fn values(&self) -> impl Iterator<Item = f32> {
        self.parts().flat_map(|(_, values)| values).copied()
    }
}

/// How many running sums a product has, since one would make each addition wait for the last.
const LANES: usize = 16;

/// The features in one row, filled up with zeros.
pub type Vector = [f32; Features::COUNT.next_multiple_of(LANES)];

#[multiversion(targets("x86_64+avx2+popcnt"))]
pub fn dot(features: &Features, weights: &Vector) -> f32 {
    let mut values: Vector = [0.0; _];
    features.copy_to(&mut values);
    let mut sums = [0.0; LANES];
    for (values, weights) in values.chunks_exact(LANES).zip(weights.chunks_exact(LANES)) {
        (0..LANES).for_each(|lane| sums[lane] += values[lane] * weights[lane]);
    }
    sums.iter().sum()
}
