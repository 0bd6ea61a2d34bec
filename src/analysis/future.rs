//! What follows from a plan: a few turns of good play in each of several imagined games.

use std::mem::discriminant;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{foresight::mean, turn::hands_over};
use crate::{
    bot,
    game::{
        Action, Area, Building, BySeat, CardSet, ChurchCard, Event, Game, Knowledge, Order,
        Resource, Seat, Step,
    },
    protocol::Feat,
};

/// How many of the player's own turns are followed after this one.
pub(super) const HORIZON: u32 = 2;
/// The most that is counted up to, of feats that have a count.
const MOST_COUNTED: u32 = 12;

/// One plan's futures, a future for each seed.
pub(super) struct Futures {
    pub seat: Seat,
    pub each: Vec<Future>,
}

pub(super) struct Future {
    /// With how many turns the player had begun since the plan's own.
    feats: BySeat<Vec<(Feat, u32)>>,
    /// Where the rival's card went, if theirs was the next turn.
    pub reply: Option<Area>,
    /// The game as the plan's own turn ends.
    pub turn_end: Game,
    pub end: Game,
}

impl Futures {
    pub fn of(knowledge: &Knowledge, plan: &[Action], seeds: &[u64]) -> Self {
        let each = seeds.iter().map(|&seed| Future::of(knowledge, plan, seed)).collect();
        Self { seat: knowledge.seat(), each }
    }

    /// The share of the futures in which something holds.
    pub fn share(&self, holds: impl Fn(&Future) -> bool) -> f32 {
        mean(self.each.iter().map(|future| f32::from(holds(future))))
    }

    /// The share in which a seat has achieved the feat by then.
    pub fn share_by(&self, seat: Seat, feat: &Feat, turns: u32) -> f32 {
        self.share(|future| future.feats[seat].iter().any(|it| it.0 == *feat && it.1 <= turns))
    }

    /// Every feat of a seat's in any future, once.
    pub fn feats(&self, seat: Seat) -> Vec<&Feat> {
        let mut feats = Vec::new();
        for (feat, _) in self.each.iter().flat_map(|future| &future.feats[seat]) {
            if !feats.contains(&feat) {
                feats.push(feat);
            }
        }
        feats
    }

    /// What all the player's feats of this kind are worth, on average.
    pub fn total(&self, kind: &Feat) -> f32 {
        mean(self.each.iter().map(|future| {
            let feats = future.feats[self.seat].iter().map(|(feat, _)| feat);
            let alike = feats.filter(|feat| is_same_kind(feat, kind));
            alike.map(|feat| worth(feat, &future.end.set)).sum()
        }))
    }
}

impl Future {
    fn of(knowledge: &Knowledge, plan: &[Action], seed: u64) -> Self {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let (seat, game) = (knowledge.seat(), knowledge.imagine(rng));
        let mut future =
            Self { feats: BySeat::default(), reply: None, turn_end: game.clone(), end: game };
        let (mut plan, mut turns, mut handovers) = (plan.to_vec(), 0, 0);
        while !plan.is_empty() {
            for &action in &plan {
                let (is_last, step) = (hands_over(&future.end, action), future.end.step);
                let mut events = Vec::new();
                future.end.play(action, &mut events);
                // An upgrade that follows a turn is no part of it, nor is the rival's second turn.
                let is_later = handovers > u32::from(step != Step::Upgrade);
                let when = turns.max(is_later.into());
                events.iter().for_each(|event| future.note(event, step, when));
                match action {
                    Action::Place { area, .. } if handovers == 1 && turns == 0 => {
                        future.reply = Some(area);
                    }
                    _ if handovers == 0 => future.turn_end = future.end.clone(),
                    _ => {}
                }
                handovers += u32::from(is_last);
                let game = &future.end;
                turns += u32::from(is_last && game.step == Step::Place && game.mover == seat);
            }
            let Some(mover) = future.end.active().filter(|_| turns <= HORIZON) else { break };
            plan = bot::plan_quickly(&future.end.known_to(mover), rng);
        }
        future
    }

    fn note(&mut self, event: &Event, step: Step, turns: u32) {
        let (seat, feat) = match event.clone() {
            Event::Completed { seat, card } => (seat, Feat::Completes { card }),
            Event::Kept { seat, card } => {
                if let Step::Port { .. } = step {
                    self.count(seat, 1, turns, |count| Feat::NewOrders { count });
                }
                (seat, Feat::Keeps { card })
            }
            Event::TookTechnology { seat, card, .. } => (seat, Feat::Technology { card }),
            Event::TookChurchCard { seat, card, .. } => (seat, Feat::ChurchCard { card }),
            Event::Built { seat, area, building, .. } => (seat, Feat::Builds { area, building }),
            Event::PlacedStation { seat, area } => (seat, Feat::Station { area }),
            Event::Upgraded { seat, slot, .. } => (seat, Feat::Upgrades { slot }),
            Event::EarnedAgent { seat, .. } => {
                return self.count(seat, 1, turns, |count| Feat::Agents { count });
            }
            Event::Placed { seat, gain, .. } => {
                let cleared = gain[Resource::Cleared];
                return self.count(seat, cleared, turns, |count| Feat::Clears { count });
            }
            _ => return,
        };
        self.feats[seat].push((feat, turns));
    }

    /// Notes a feat for each number that a count passes on its way up by `more`.
    fn count(&mut self, seat: Seat, more: u32, turns: u32, feat: impl Fn(u32) -> Feat) {
        let feats = &mut self.feats[seat];
        let so_far = feats.iter().filter(|it| is_same_kind(&it.0, &feat(0))).count() as u32;
        let counts = (so_far + 1..=MOST_COUNTED).take(more as usize);
        feats.extend(counts.map(|count| (feat(count), turns)));
    }
}

pub(super) fn is_same_kind(a: &Feat, b: &Feat) -> bool {
    discriminant(a) == discriminant(b)
}

/// Roughly what a feat adds, in points. It only decides which reasons are told.
pub(super) fn worth(feat: &Feat, set: &CardSet) -> f32 {
    match feat {
        Feat::Completes { card } => set.find::<Order>(card).map_or(0, |it| set[it].points) as f32,
        Feat::ChurchCard { card } => {
            set.find::<ChurchCard>(card).map_or(0, |it| set[it].points) as f32
        }
        Feat::Agents { .. } => 7.0,
        Feat::Technology { .. } => 6.0,
        Feat::Upgrades { .. } => 5.0,
        Feat::Builds { building: Building::TradingHouse, .. } => 4.0,
        Feat::Clears { .. } | Feat::NewOrders { .. } | Feat::Station { .. } => 3.0,
        Feat::Builds { building: Building::Shop, .. } | Feat::Keeps { .. } => 2.5,
    }
}
