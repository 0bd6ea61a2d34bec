//! Why one line is better than another: what nearly always follows from it and hardly ever from
//! the other.
//!
//! The futures only choose among what can be said. Of the turn that was played, nothing is said that
//! its record does not bear out. Whatever is said of the other beyond its own actions is `foreseen`.

#[cfg(test)]
mod tests;

use std::mem::discriminant;

use super::{
    course::{Course, count, exceeds, is_same_kind},
    foresight::mean,
    line::{HORIZON, Line},
};
use crate::{
    game::{Building, Bundle, ChurchCard, Game, Order, RULES, Resource, Score, Seat},
    protocol::{Feat, Majority, Otherwise, Reason},
};

/// What is left of a reason's weight for each turn that it lies ahead.
const NEARNESS: f32 = 0.75;
/// The share of a feat's worth that lies in having it sooner, and in having it for another.
const SOONER: f32 = 0.3;
const INSTEAD: f32 = 0.5;
/// The least weight of a second reason. Weights are roughly points.
const WORTH_ADDING: f32 = 1.5;
const AGENT_WORTH: f32 = 7.0;

/// A reason and its weight.
type Weighed = (Reason, f32);

/// Two lines from the same position.
pub(super) struct Comparison<'a> {
    pub before: &'a Game,
    pub better: Line,
    pub worse: Line,
}

impl Comparison<'_> {
    /// At most two reasons for the better line, the weightier first.
    pub fn reasons(&self) -> Vec<Reason> {
        let mut found = self.all_reasons().into_iter();
        let Some((first, _)) = found.next() else { return Vec::new() };
        let second = found.find(|(it, weight)| *weight >= WORTH_ADDING && !repeats(&first, it));
        [first].into_iter().chain(second.map(|(reason, _)| reason)).collect()
    }

    /// All that could be said for it, the weightiest first.
    pub fn all_reasons(&self) -> Vec<Weighed> {
        let feats = self.better.feats(self.seat());
        let mut found: Vec<_> = feats.into_iter().filter_map(|feat| self.gain(feat)).collect();
        found.extend(self.block());
        found.extend(
            [Majority::Orders, Majority::Industry]
                .map(|of| self.majority(of))
                .into_iter()
                .flatten(),
        );
        found.extend(self.supplies().into_iter().chain(self.stock()));
        found.sort_by(|a, b| b.1.total_cmp(&a.1));
        found
    }

    /// By how much the player's score is higher after the better line, unless that is still open.
    pub fn points(&self) -> Option<i64> {
        let score = |line: &Line| line.settled(|game| game.score(self.seat()).total as i64);
        Some(score(&self.better)? - score(&self.worse)?)
    }

    fn seat(&self) -> Seat {
        self.before.mover
    }

    fn gain(&self, feat: &Feat) -> Option<Weighed> {
        let seat = self.seat();
        // A few futures may agree on an order by chance, or draw more often than the line on show.
        let achieves = |feat: &Feat, by| {
            self.better.shown.is_in_sight(feat) && self.better.usually(|it| it.has(seat, feat, by))
        };
        let turns = (0..=HORIZON).find(|&by| achieves(feat, by))?;
        let is_passed =
            self.better.feats(seat).iter().any(|it| exceeds(it, feat) && achieves(it, turns));
        // That the port can be visited later says nothing of this turn.
        let is_remote = turns > 0 && matches!(feat, Feat::NewOrders { .. });
        if is_passed || is_remote || !self.worse.seldom(|it| it.has(seat, feat, turns)) {
            return None;
        }
        let (otherwise, weight) = self.otherwise(feat, turns);
        let is_known = match &otherwise {
            _ if self.worse.record.is_some() => true,
            Otherwise::Missed => true,
            Otherwise::Later { .. } | Otherwise::Lost => false,
            Otherwise::NoOrders => self.worse.shown.has_whole_turn(),
            Otherwise::Instead { feat } => self.worse.shown.has_just(feat),
        };
        let foreseen = !(is_known && self.better.shown.has_just(feat));
        let reason = Reason::Gains { feat: feat.clone(), turns, otherwise, foreseen };
        (weight > 0.0).then(|| (reason, weight * NEARNESS.powi(turns as i32)))
    }

    /// What becomes of a feat in the worse line, and how much that matters.
    fn otherwise(&self, feat: &Feat, turns: u32) -> (Otherwise, f32) {
        let seat = self.seat();
        let (each, all) = (self.worth(feat), self.worth(feat) * count(feat) as f32);
        // One order is no reason if the other line completes as good a one.
        let net = self.total(&self.better, feat) - self.total(&self.worse, feat);
        // An upgrade that lies ahead falls between two turns, so no count of turns fits it.
        let is_timed = turns == 0 || !matches!(feat, Feat::Upgrades { .. });
        let later = self.worse.when(feat).filter(|&later| is_timed && later > turns);
        let is_card = matches!(feat, Feat::Technology { .. } | Feat::ChurchCard { .. });

        if let Some(fewer) = self.fewer(feat, turns) {
            let weight = net.max(SOONER * each).min(all - each * count(fewer) as f32);
            (Otherwise::Instead { feat: fewer.clone() }, weight)
        } else if matches!(feat, Feat::NewOrders { .. })
            && self.worse.comes_to(|it| it.turn_end.players[seat].orders.is_empty())
        {
            (Otherwise::NoOrders, all)
        } else if let Some(later) = later.filter(|&later| later <= HORIZON) {
            (Otherwise::Later { turns: later - turns }, (SOONER * each).max(net.min(each) / 2.0))
        } else if let Some(other) = self.replacement(feat).filter(|_| turns == 0) {
            // The better choice is not the one with fewer points because it has fewer.
            let is_poorer = each < self.worth(other);
            let weight = if is_poorer { 0.0 } else { (INSTEAD * each).min(3.0).max(net.min(each)) };
            (Otherwise::Instead { feat: other.clone() }, weight)
        } else if is_card && self.worse.comes_to(|it| it.when(seat.rival(), feat).is_some()) {
            (Otherwise::Lost, each)
        } else {
            let fate = later.map_or(Otherwise::Missed, |it| Otherwise::Later { turns: it - turns });
            (fate, net.min(all).max(if turns == 0 { 0.5 } else { 0.0 }))
        }
    }

    /// Of a feat with a count, the most that the worse line has reached by then.
    fn fewer(&self, feat: &Feat, turns: u32) -> Option<&Feat> {
        let seat = self.seat();
        let lower = self.worse.feats(seat).into_iter().filter(|other| exceeds(feat, other));
        let reached = lower.filter(|other| self.worse.comes_to(|it| it.has(seat, other, turns)));
        reached.max_by_key(|other| count(other))
    }

    /// What the worse line achieves in a feat's place, in this very turn.
    fn replacement(&self, feat: &Feat) -> Option<&Feat> {
        let seat = self.seat();
        self.worse.feats(seat).into_iter().find(|other| {
            let has_it = |course: &Course| course.has(seat, other, 0);
            is_same_kind(feat, other) && self.worse.usually(has_it) && self.better.seldom(has_it)
        })
    }

    /// The better line's area, if the rival goes there next in the worse line and cannot in this.
    fn block(&self) -> Option<Weighed> {
        let (area, rival) = (self.better.area?, self.seat().rival());
        let goes_there = |course: &Course| course.reply == Some(area);
        let is_kept_out = self.better.seldom(goes_there) && self.better.share(goes_there) == 0.0;
        if self.worse.area == Some(area) || !self.worse.usually(goes_there) || !is_kept_out {
            return None;
        }
        let put_off = self.worse.feats(rival).into_iter().filter(|feat| {
            let has_it = |course: &Course| course.has(rival, feat, 0);
            self.worse.usually(has_it) && self.better.seldom(has_it)
        });
        let weigh = |feat: &Feat| {
            let anyway = self.better.share(|it| it.has(rival, feat, HORIZON));
            self.worth(feat) * count(feat) as f32 * (1.0 - (1.0 - SOONER) * anyway)
        };
        let feat = put_off.max_by(|a, b| weigh(a).total_cmp(&weigh(b)));
        let reason = Reason::Blocks { area, feat: feat.cloned(), foreseen: true };
        Some((reason, WORTH_ADDING + feat.map_or(0.0, weigh) / 2.0))
    }

    fn majority(&self, of: Majority) -> Option<Weighed> {
        let points = |score: Score| match of {
            Majority::Orders => score.order_majority,
            Majority::Industry => score.industry_majority,
        };
        let is_over = |course: &Course| course.game.active().is_none();
        let tips = |seat, to: &Line, from: &Line| {
            let holds = |course: &Course| points(course.game.score(seat)) > 0;
            to.usually(holds) && from.seldom(holds)
        };
        let is_won = tips(self.seat(), &self.better, &self.worse);
        let is_saved = tips(self.seat().rival(), &self.worse, &self.better);
        let swing = RULES.majority_points * (u32::from(is_won) + u32::from(is_saved));
        let foreseen = !(is_over(&self.better.shown) && is_over(&self.worse.shown));
        (swing > 0 && self.better.futures.iter().all(is_over))
            .then_some((Reason::Majority { of, is_won, foreseen }, swing as f32))
    }

    /// The open order that the better turn brings the most nearer than the worse does.
    fn supplies(&self) -> Option<Weighed> {
        let (seat, set) = (self.seat(), &self.before.set);
        let has_time = self.better.futures.iter().any(|future| future.turns > 0);
        let open = self.before.players[seat].orders.iter().filter(|_| has_time);
        let weighed = open.filter_map(|&card| {
            let shortfall = |game: &Game| {
                let me = &game.players[seat];
                me.orders.contains(&card).then(|| me.stock.lacks(&set[card].pay))
            };
            let lacks = self.better.settled(shortfall)??;
            let would_lack = units(self.worse.settled(shortfall)??);
            let (gain, nearer) = (lacks.lacks(&shortfall(self.before)?), would_lack - units(lacks));
            let weight = SOONER * set[card].points as f32 * nearer / would_lack;
            (nearer > 0.0 && !gain.is_empty())
                .then(|| (Reason::Supplies { card: set.id(card), gain, lacks }, weight))
        });
        weighed.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn stock(&self) -> Option<Weighed> {
        let held = |game: &Game| {
            let me = &game.players[self.seat()];
            (me.stock, i64::from(me.agents))
        };
        let (better, worse) = (self.better.settled(held)?, self.worse.settled(held)?);
        let (more, less, agents) =
            (worse.0.lacks(&better.0), better.0.lacks(&worse.0), better.1 - worse.1);
        let value = |bundle: Bundle, agents: i64| {
            let things = bundle.iter().map(|(resource, n)| n as f32 * rough_price(resource));
            things.sum::<f32>() + AGENT_WORTH * agents.max(0) as f32
        };
        let (gained, lost) = (value(more, agents), value(less, -agents));
        // As a last resort: other goods may be better without being more, but not if far fewer.
        let is_telling = !more.is_empty() && 2.0 * gained >= lost;
        is_telling
            .then_some((Reason::Stock { more, less, agents }, ((gained - lost) / 2.0).max(0.1)))
    }

    /// What all the player's feats of this kind are worth in a line's futures, on average.
    fn total(&self, line: &Line, kind: &Feat) -> f32 {
        mean(line.futures.iter().map(|future| {
            let alike = || future.feats(self.seat()).filter(|feat| is_same_kind(feat, kind));
            let highest = alike().filter(|feat| !alike().any(|other| exceeds(other, feat)));
            highest.map(|feat| self.worth(feat) * count(feat) as f32).sum()
        }))
    }

    /// Roughly what a feat adds, in points, or each one of its count.
    fn worth(&self, feat: &Feat) -> f32 {
        let set = &self.before.set;
        match feat {
            Feat::Completes { card } => {
                set.find::<Order>(card).map_or(0, |it| set[it].points) as f32
            }
            Feat::ChurchCard { card } => {
                set.find::<ChurchCard>(card).map_or(0, |it| set[it].points) as f32
            }
            Feat::Agents { .. } => AGENT_WORTH,
            Feat::Technology { .. } => 6.0,
            Feat::Upgrades { .. } => 5.0,
            Feat::Builds { building: Building::TradingHouse, .. } => 4.0,
            Feat::Clears { .. } | Feat::NewOrders { .. } | Feat::Station { .. } => 3.0,
            Feat::Builds { building: Building::Shop, .. } | Feat::Keeps { .. } => 2.5,
        }
    }
}

/// Whether the second reason would say much the same as the first.
fn repeats(first: &Reason, second: &Reason) -> bool {
    let order = |reason: &Reason| match reason {
        Reason::Gains { feat: Feat::Keeps { card } | Feat::Completes { card }, .. }
        | Reason::Supplies { card, .. } => Some(card.clone()),
        _ => None,
    };
    match (first, second) {
        _ if order(first).is_some() && order(first) == order(second) => true,
        (Reason::Gains { feat: a, .. }, Reason::Gains { feat: b, .. }) => is_same_kind(a, b),
        (Reason::Gains { feat: a, .. }, Reason::Blocks { feat: Some(b), .. })
        | (Reason::Blocks { feat: Some(a), .. }, Reason::Gains { feat: b, .. }) => a == b,
        (Reason::Supplies { .. }, Reason::Stock { .. }) => true,
        _ => discriminant(first) == discriminant(second),
    }
}

pub(super) fn units(bundle: Bundle) -> f32 {
    bundle.iter().map(|(_, amount)| amount as f32).sum()
}

fn rough_price(resource: Resource) -> f32 {
    match resource {
        Resource::Cleared => 4.0,
        Resource::Imports | Resource::Boosts => 2.0,
        _ => 1.0,
    }
}
