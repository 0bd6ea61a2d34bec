//! Why one plan is better than another: what nearly always follows from it and hardly ever from
//! the other.

use std::mem::discriminant;

use rand::{Rng, RngExt};

use super::{
    future::{Future, Futures, HORIZON, is_same_kind, worth},
    turn::area_of,
};
use crate::{
    bot,
    game::{Action, Area, Bundle, CardSet, Game, Knowledge, Named, RULES, Resource, Score, Seat},
    protocol::{Feat, Majority, Otherwise, Reason},
};

/// How many futures of each plan are imagined.
const FUTURES: usize = 8;
/// The shares of them that count as "nearly always" and "hardly ever".
const USUALLY: f32 = 0.75;
const SELDOM: f32 = 0.25;
/// What is left of a reason's weight for each turn that it lies ahead.
const NEARNESS: f32 = 0.75;
/// The share of a feat's worth that lies in having it sooner, and in having it for another.
const SOONER: f32 = 0.3;
const INSTEAD: f32 = 0.5;
/// The least weight of a second reason. Weights are roughly points.
const WORTH_ADDING: f32 = 1.5;

/// At most two reasons for the `better` plan, the weightier first.
pub(super) fn between(
    knowledge: &Knowledge,
    better: &[Action],
    worse: &[Action],
    rng: &mut impl Rng,
) -> Vec<Reason> {
    let seeds: [u64; FUTURES] = rng.random();
    let lines = Lines {
        before: knowledge.imagine(rng),
        better: Futures::of(knowledge, better, &seeds),
        worse: Futures::of(knowledge, worse, &seeds),
    };
    let mut found = lines.gains();
    found.extend(area_of(better).filter(|&it| Some(it) != area_of(worse)).and_then(|area| {
        let is_wanted = |futures: &Futures| futures.share(|future| future.reply == Some(area));
        (is_wanted(&lines.worse) >= USUALLY && is_wanted(&lines.better) == 0.0)
            .then(|| lines.block(area))
    }));
    found.extend(
        [Majority::Orders, Majority::Industry].into_iter().flat_map(|of| lines.majority(of)),
    );
    found.extend(lines.supplies().into_iter().chain(lines.stock()));
    found.sort_by(|a, b| b.1.total_cmp(&a.1));

    let mut found = found.into_iter();
    let Some((first, _)) = found.next() else { return Vec::new() };
    let second = found.find(|(other, weight)| *weight >= WORTH_ADDING && !repeats(&first, other));
    [first].into_iter().chain(second.map(|(reason, _)| reason)).collect()
}

/// Why a hint, which is its plan's first action, beats the best-looking plan that does without it,
/// if there is one.
pub fn for_hint(knowledge: &Knowledge, plan: &[Action], rng: &mut impl Rng) -> Option<Reason> {
    let hint = plan.first()?;
    let differs = |other: &[Action]| match *hint {
        Action::Place { area, .. } => area_of(other) != Some(area),
        // Every turn comes to these in the end.
        Action::Pass | Action::EndTurn => {
            other.iter().any(|action| !plan.contains(action) && *action != Action::Pass)
                && other.first() != Some(hint)
        }
        // The order of two actions is no difference.
        _ => !other.contains(hint),
    };
    let (other, _) = bot::plans(knowledge, rng).into_iter().find(|(other, _)| differs(other))?;
    between(knowledge, plan, &other, rng).into_iter().next()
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

/// A reason and its weight.
type Weighed = (Reason, f32);

struct Lines {
    before: Game,
    better: Futures,
    worse: Futures,
}

impl Lines {
    fn seat(&self) -> Seat {
        self.better.seat
    }

    fn set(&self) -> &CardSet {
        &self.before.set
    }

    fn worth(&self, feat: &Feat) -> f32 {
        worth(feat, self.set())
    }

    fn gains(&self) -> Vec<Weighed> {
        self.better.feats(self.seat()).into_iter().filter_map(|feat| self.gain(feat)).collect()
    }

    fn gain(&self, feat: &Feat) -> Option<Weighed> {
        let seat = self.seat();
        let turns = (0..=HORIZON).find(|&by| self.better.share_by(seat, feat, by) >= USUALLY)?;
        // That the port can be visited later says nothing of this turn.
        let is_remote = turns > 0 && matches!(feat, Feat::NewOrders { .. });
        if is_remote || self.worse.share_by(seat, feat, turns) > SELDOM {
            return None;
        }
        let worth = self.worth(feat);
        // One order is no reason if the other line completes as good a one.
        let net = self.better.total(feat) - self.worse.total(feat);
        let later = (turns..=HORIZON).find(|&by| self.worse.share_by(seat, feat, by) > 0.5);
        let (otherwise, weight) = if let Some(fewer) = self.fewer(feat, turns) {
            let weight = net.max(SOONER * worth).min(worth * (count(feat) - count(fewer)));
            (Otherwise::Instead { feat: fewer.clone() }, weight)
        } else if matches!(feat, Feat::NewOrders { .. }) && self.runs_out_of_orders() {
            (Otherwise::NoOrders, worth * count(feat))
        } else if let Some(later) = later {
            (Otherwise::Later { turns: later - turns }, (SOONER * worth).max(net.min(worth) / 2.0))
        } else if let Some(other) = self.replacement(feat, turns) {
            // The better choice is not the one with fewer points because it has fewer.
            let is_poorer = worth < self.worth(other);
            let weight =
                if is_poorer { 0.0 } else { (INSTEAD * worth).min(3.0).max(net.min(worth)) };
            (Otherwise::Instead { feat: other.clone() }, weight)
        } else if is_card(feat) && self.worse.share_by(seat.rival(), feat, HORIZON) >= USUALLY {
            (Otherwise::Lost, worth)
        } else {
            (
                Otherwise::Missed,
                net.min(worth * count(feat)).max(if turns == 0 { 0.5 } else { 0.0 }),
            )
        };
        // Of the counts that a line passes, the highest says the most.
        let weight = weight * NEARNESS.powi(turns as i32) * (1.0 + count(feat) / 100.0);
        (weight > 0.0).then(|| (Reason::Gains { feat: feat.clone(), turns, otherwise }, weight))
    }

    /// Whether the worse turn leaves the player with no open order.
    fn runs_out_of_orders(&self) -> bool {
        self.worse.share(|it| it.turn_end.players[self.seat()].orders.is_empty()) >= USUALLY
    }

    /// Of a feat with a count, the most that the worse line has reached by then.
    fn fewer(&self, feat: &Feat, turns: u32) -> Option<&Feat> {
        let reached = self.worse.feats(self.seat()).into_iter().filter(|other| {
            is_same_kind(feat, other)
                && count(other) < count(feat)
                && self.worse.share_by(self.seat(), other, turns) > 0.5
        });
        reached.max_by(|a, b| count(a).total_cmp(&count(b)))
    }

    /// What the worse line achieves in a feat's place, in this very turn.
    fn replacement(&self, feat: &Feat, turns: u32) -> Option<&Feat> {
        let seat = self.seat();
        self.worse.feats(seat).into_iter().filter(|_| turns == 0).find(|other| {
            is_same_kind(feat, other)
                && self.worse.share_by(seat, other, 0) >= USUALLY
                && self.better.share_by(seat, other, 0) <= SELDOM
        })
    }

    /// For an area that the rival goes to next in the worse line, and cannot in the better.
    fn block(&self, area: Area) -> Weighed {
        let rival = self.seat().rival();
        let put_off = self.worse.feats(rival).into_iter().filter(|feat| {
            self.worse.share_by(rival, feat, 0) >= USUALLY
                && self.better.share_by(rival, feat, 0) <= SELDOM
        });
        let weigh = |feat: &Feat| {
            let share = 1.0 - (1.0 - SOONER) * self.better.share_by(rival, feat, HORIZON);
            self.worth(feat) * count(feat) * share
        };
        let feat = put_off.max_by(|a, b| weigh(a).total_cmp(&weigh(b)));
        (Reason::Blocks { area, feat: feat.cloned() }, WORTH_ADDING + feat.map_or(0.0, weigh) / 2.0)
    }

    fn majority(&self, of: Majority) -> Option<Weighed> {
        let points = |score: Score| match of {
            Majority::Orders => score.order_majority,
            Majority::Industry => score.industry_majority,
        };
        let holds = |seat| move |it: &Future| points(it.end.score(seat)) > 0;
        let is_decided =
            |futures: &Futures| futures.each.iter().all(|it| it.end.active().is_none());
        let tips = |seat, to: &Futures, from: &Futures| {
            to.share(holds(seat)) >= USUALLY && from.share(holds(seat)) <= SELDOM
        };
        let is_won = tips(self.seat(), &self.better, &self.worse);
        let is_saved = tips(self.seat().rival(), &self.worse, &self.better);
        let swing = RULES.majority_points * (u32::from(is_won) + u32::from(is_saved));
        (is_decided(&self.better) && swing > 0)
            .then_some((Reason::Majority { of, is_won }, swing as f32))
    }

    /// The open order that the better turn brings the most nearer than the worse does.
    fn supplies(&self) -> Option<Weighed> {
        let (seat, set) = (self.seat(), self.set());
        let [better, worse] = [&self.better, &self.worse].map(settled);
        let (before, better, worse) = (&self.before.players[seat], better?, worse?);
        let units = |bundle: Bundle| bundle.iter().map(|(_, amount)| amount as f32).sum::<f32>();
        let open = before.orders.iter().filter(|card| {
            better.players[seat].orders.contains(card) && worse.players[seat].orders.contains(card)
        });
        let weighed = open.filter_map(|&card| {
            let pay = set[card].pay;
            let [lacked, lacks, would_lack] = [before, &better.players[seat], &worse.players[seat]]
                .map(|it| it.stock.lacks(&pay));
            let (gain, nearer) = (lacks.lacks(&lacked), units(would_lack) - units(lacks));
            let weight = SOONER * set[card].points as f32 * nearer / units(would_lack);
            (nearer > 0.0 && !gain.is_empty())
                .then(|| (Reason::Supplies { card: set.id(card), gain, lacks }, weight))
        });
        weighed.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn stock(&self) -> Option<Weighed> {
        let (mut more, mut less) = (Bundle::default(), Bundle::default());
        for &resource in Resource::ALL {
            let held = |future: &Future| future.turn_end.players[self.seat()].stock[resource];
            let pairs = || self.better.each.iter().zip(&self.worse.each);
            more[resource] = pairs().map(|(a, b)| held(a).saturating_sub(held(b))).min()?;
            less[resource] = pairs().map(|(a, b)| held(b).saturating_sub(held(a))).min()?;
        }
        let value = |bundle: Bundle| -> f32 {
            bundle.iter().map(|(resource, amount)| amount as f32 * rough_price(resource)).sum()
        };
        let net = value(more) - value(less);
        // As a last resort: other goods may be better without being more, but not if far fewer.
        let is_telling = !more.is_empty() && 2.0 * value(more) >= value(less);
        is_telling.then_some((Reason::Stock { more, less }, (net / 2.0).max(0.1)))
    }
}

/// The game at the end of the plan's turn, unless the stock then depends on hidden cards.
fn settled(futures: &Futures) -> Option<&Game> {
    let stock = |future: &Future| future.turn_end.players[futures.seat].stock;
    let first = futures.each.first()?;
    (futures.share(|other| stock(other) == stock(first)) >= USUALLY).then_some(&first.turn_end)
}

fn rough_price(resource: Resource) -> f32 {
    match resource {
        Resource::Cleared => 4.0,
        Resource::Imports | Resource::Boosts => 2.0,
        _ => 1.0,
    }
}

fn is_card(feat: &Feat) -> bool {
    matches!(feat, Feat::Technology { .. } | Feat::ChurchCard { .. })
}

fn count(feat: &Feat) -> f32 {
    match *feat {
        Feat::NewOrders { count } | Feat::Agents { count } | Feat::Clears { count } => count as f32,
        _ => 1.0,
    }
}
