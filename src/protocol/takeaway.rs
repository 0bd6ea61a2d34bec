//! What a review comes to for one player. Points here are whole, and a `lead` is that player's.

use serde::Serialize;
use smol_str::SmolStr;

use super::review::Majority;
use crate::game::{Area, Seat};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Takeaway {
    /// What decided the game, and without a habit perhaps what the player did well.
    pub findings: Vec<Finding>,
    /// The one thing to do otherwise next time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub habit: Option<Habit>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Finding {
    /// The line of the score sheet on which the winner is furthest ahead.
    Line {
        #[cfg_attr(test, ts(type = "Exclude<keyof Score, \"total\">"))]
        line: &'static str,
        winner: u64,
        loser: u64,
    },
    /// The winner took a majority narrowly, and would not have won without it.
    Majority { of: Majority, winner: u32, loser: u32 },
    /// The loser played as well as the winner, and the cards cost more than any of their turns,
    /// and at least the margin.
    Luck { points: u32 },
    /// The loser was ahead until this turn, their costliest, and it cost at least the margin.
    Slip { from: usize, loss: u32 },
    /// The winner had been foreseen to lose by this much.
    Comeback { round: u32, points: u32 },
    /// The game was drawn.
    Level { points: u64 },
    /// The game was taken up from another, with this lead foreseen.
    Resumed { lead: i32 },
    /// A resignation or a clock ended it, with this lead foreseen.
    Stopped { round: u32, lead: i32 },
    /// It was stopped before there was much to learn from.
    Short,
    /// So many `of` the player's turns gave away less than a point.
    Sound { turns: u32, of: u32 },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Habit {
    /// Of `imports + cleared`, the `imports` would have scored this many `points` more if cleared.
    Uncleared { imports: u32, cleared: u32, points: u64 },
    /// Orders that were open at the end, and their printed points.
    OpenOrders { count: u32, points: u64 },
    /// So many turns began with no open order.
    NoOrders { turns: u32 },
    /// Agents that were never sent.
    IdleAgents { count: u32 },
    /// Boosts that were never spent.
    IdleBoosts { count: u32 },
    /// Goods that were left at the end, and all that they scored.
    SpareGoods { count: u32, points: u64 },
    /// The same, of yen.
    SpareYen { count: u32, points: u64 },
    /// On so many turns the power card brought nothing.
    EmptyVisits { turns: u32 },
    /// On so many turns the better line took or used this card, and the player did not.
    PassedOver { card: Wanted, turns: u32, taken_by: Option<Seat> },
    /// The player has `count` of these. On so many turns the better line got one and they got none.
    Neglected { asset: Asset, count: u32, turns: u32 },
    /// The card went there on `visits` turns, and on `turns` of them the better line's did not.
    Overused { area: Area, visits: u32, turns: u32 },
    /// On so many turns the better line's card went there, and the player's did not.
    Avoided { area: Area, turns: u32 },
    /// So many turns lost a point or more although their card was on the better line's area.
    Details { turns: u32 },
    /// The player resigned or ran out of time with this chance of winning, in percent.
    GaveUp { chance: u32 },
}

/// A card to complete, take or use.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", content = "id", rename_all = "snake_case")]
pub enum Wanted {
    Order(SmolStr),
    Technology(SmolStr),
    ChurchCard(SmolStr),
    /// A technology of the player's own.
    Exchange(SmolStr),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Asset {
    Orders,
    Technologies,
    ChurchCards,
    Buildings,
    Upgrades,
    Agents,
}
