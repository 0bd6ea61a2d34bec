//! What the evaluation looks at. No feature names a card, so the weights serve any set.

use serde::Deserialize;

/// Declares [`Features`], a vector whose parts have names.
macro_rules! features {
    ($($(#[$doc:meta])* $name:ident: $length:literal,)+) => {
        /// How much of each feature a position has, or what one unit of each is worth in points.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(in crate::bot) struct Features {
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

            pub fn dot(&self, weights: &Self) -> f32 {
                // Four running sums, since one would make each addition wait for the last.
                let mut sums = [0.0; 4];
                $(for index in 0..$length {
                    sums[index % 4] += self.$name[index] * weights.$name[index];
                })+
                sums.iter().sum()
            }
        }
    };
}

features! {
    /// Their price in all, the part of it past the third of a kind, and how many kinds.
    goods: 3,
    /// Counted up to 1, 4, 8 and without limit, so that the first are worth the most.
    yen: 4,
    /// Counted up to 2, 4 and without limit.
    imports: 3,
    /// Counted up to 1, 3 and without limit.
    boosts: 3,
    agents: 1,
    /// The open orders that are 1, 2, 3, and 4 or more actions from completion.
    orders: 4,
    /// What those orders bring beyond the price of their goods.
    order_profit: 4,
    /// The price of the goods that are already in stock for them.
    order_stock: 4,
    /// For each goal that brings an agent, whether one more card or import reaches it.
    one_from_goal: 4,
    two_from_goal: 4,
    /// Whether the orders in hand, and the imports in stock, are enough for their goals.
    goal_in_hand: 2,
    /// Added power, by area.
    power: 10,
    /// How many areas have at least 1, 2 and 3 added.
    strongholds: 3,
    /// Imports that added power at customs helps to clear, and missing goods that it helps to make.
    power_in_use: 2,
    trading_houses: 1,
    /// For each power card, the power that its upgrade adds over the rest of the game.
    upgrades: 4,
    /// The points that technologies give for each further thing, by what they count.
    points_per: 6,
    /// The price of the rewards for an order, a building, and an action on an area.
    rewards: 3,
    /// The profit left in exchanges that are free, and in those that are not.
    exchanges: 2,
    shares: 1,
    /// The lead in completed orders counted up to 1, 2 and 4, and the lead in open ones.
    order_lead: 4,
    /// The lead in industry counted up to 1, 4 and 10.
    industry_lead: 3,
    /// The points of the best church card within the player's reach, and within the rival's.
    church_in_reach: 2,
    /// Which turn of the round has just been played.
    turn: 8,
}

impl Features {
    pub fn values(&self) -> impl Iterator<Item = f32> {
        self.parts().flat_map(|(_, values)| values).copied()
    }
}
