//! What was played, weighed against the computer's plans.
//!
//! A first look picks the challengers. A second, deeper and in newly imagined games, measures them:
//! whichever of many looks best is usually overrated by the look that chose it.

use std::collections::HashSet;

use rand::{Rng, rngs::Xoshiro256PlusPlus};

use super::{
    foresight::{DRAWS, adviser, glance, mean, search, sign},
    turn::Turn,
};
use crate::{
    bot::{Adviser, area_of, played},
    game::{Action, Area, Game, Knowledge, Step},
};

/// How many plans get the first look, and how many points behind the best they may seem before it.
const FIELD: usize = 6;
const DOUBT: f32 = 5.0;
/// How many get the second, and how many points behind the best they may be after the first.
const CHALLENGERS: usize = 2;
const SLACK: f32 = 1.0;
/// How many turns past this one each imagined game is searched.
const FIRST_LOOK: [u32; 4] = [2, 3, 2, 3];
const SECOND_LOOK: [u32; 6] = [3, 4, 3, 4, 3, 4];

pub(super) struct Verdict {
    pub decision: Turn,
    /// The better plan, or else the best on another area, with the points that it gains or loses.
    other: Option<(Vec<Action>, f32)>,
    /// Imagines the games of the second look again.
    second_look: Xoshiro256PlusPlus,
}

impl Verdict {
    pub fn of(adviser: &Adviser, decision: Turn, rng: &mut Xoshiro256PlusPlus) -> Self {
        let knowledge = decision.before.known_to(decision.seat());
        let played = &decision.actions[..];
        let field = field(adviser, &knowledge, played, rng);
        let first = gains(adviser, &knowledge, played, field, &FIRST_LOOK, rng);

        let least = first.first().map_or(0.0, |&(_, gain)| gain.max(0.0)) - SLACK;
        let challengers = first.iter().take(CHALLENGERS).filter(|&&(_, gain)| gain > least);
        let challengers = challengers.map(|(plan, _)| plan.clone()).collect();
        let second_look = rng.clone();
        let second = gains(adviser, &knowledge, played, challengers, &SECOND_LOOK, rng);

        let better = second.first().filter(|&&(_, gain)| gain > 0.0);
        let elsewhere = |(plan, _): &&(Vec<Action>, f32)| area_of(plan) != area_of(played);
        let other = better.or_else(|| second.iter().find(elsewhere)).cloned().or_else(|| {
            // Without a second look it may not count as better.
            first.iter().find(elsewhere).map(|(plan, gain)| (plan.clone(), gain.min(0.0)))
        });
        Self { decision, other, second_look }
    }

    pub fn loss(&self) -> f32 {
        self.other.as_ref().map_or(0.0, |&(_, gain)| gain.max(0.0))
    }

    /// What another plan would have lost, measured in the same games as this one's loss.
    pub fn loss_of(&self, adviser: &Adviser, plan: &[Action]) -> f32 {
        let Turn { before, actions, .. } = &self.decision;
        if played(before, plan) == played(before, actions) {
            return self.loss();
        }
        let (knowledge, rng) = (before.known_to(before.mover), &mut self.second_look.clone());
        let gains = gains(adviser, &knowledge, actions, vec![plan.to_vec()], &SECOND_LOOK, rng);
        (self.loss() - gains.first().map_or(0.0, |&(_, gain)| gain)).max(0.0)
    }

    pub fn lead(&self) -> f32 {
        self.other.as_ref().map_or(0.0, |&(_, gain)| (-gain).max(0.0))
    }

    /// The plan that what was played is compared with.
    pub fn other(&self) -> Option<&[Action]> {
        self.other.as_ref().map(|(plan, _)| &plan[..])
    }

    pub fn best(&self) -> &[Action] {
        self.other().filter(|_| self.loss() > 0.0).unwrap_or(&self.decision.actions)
    }
}

/// The best area for the mover's card, and the points by which it leads the next.
pub fn best_area(knowledge: &Knowledge, rng: &mut impl Rng) -> Option<(Area, f32)> {
    let adviser = &adviser(knowledge.set());
    let mut ranked = adviser.plans(knowledge, rng);
    for (depths, areas) in [(&FIRST_LOOK[..], FIELD), (&SECOND_LOOK, 1 + CHALLENGERS)] {
        let mut seen = HashSet::new();
        let plans = ranked.into_iter().map(|(plan, _)| plan);
        let plans: Vec<_> = plans.filter(|plan| seen.insert(area_of(plan))).take(areas).collect();
        ranked = gains(adviser, knowledge, &plans.first()?.clone(), plans, depths, rng);
    }
    let [(plan, best), (_, next), ..] = &ranked[..] else { return None };
    Some((area_of(plan)?, best - next))
}

/// The plans worth a look that end otherwise than what was played. One is on another area.
fn field(
    adviser: &Adviser,
    knowledge: &Knowledge,
    actions: &[Action],
    rng: &mut impl Rng,
) -> Vec<Vec<Action>> {
    let game = knowledge.imagine(rng);
    let outcome = played(&game, actions);
    let mut plans = adviser.plans(knowledge, rng);
    let least = plans.first().map_or(0.0, |&(_, margin)| margin) - DOUBT;
    plans.retain(|(plan, _)| played(&game, plan) != outcome);

    let elsewhere = plans.iter().position(|(plan, _)| area_of(plan) != area_of(actions));
    let mut field: Vec<Vec<Action>> = Vec::new();
    for (rank, (plan, margin)) in plans.into_iter().enumerate() {
        // The ways to use one area are much alike, and must not crowd out the other areas.
        let alike = field.iter().filter(|other| area_of(other) == area_of(&plan)).count();
        let has_room = field.len() < FIELD && (alike < FIELD / 2 || area_of(&plan).is_none());
        if has_room && margin >= least || Some(rank) == elsewhere {
            field.push(plan);
        }
    }
    field
}

/// Each plan with the points that it gains over what was played, the best first. All are tried in
/// the same imagined games, one for each of the `depths`.
fn gains(
    adviser: &Adviser,
    knowledge: &Knowledge,
    actions: &[Action],
    plans: Vec<Vec<Action>>,
    depths: &[u32],
    rng: &mut impl Rng,
) -> Vec<(Vec<Action>, f32)> {
    if plans.is_empty() {
        return Vec::new();
    }
    let games: Vec<Game> = (0..DRAWS).map(|_| knowledge.imagine(rng)).collect();
    let compare = |look: &dyn Fn(&Game, u32, u32) -> Option<f32>| {
        let worth = |plan: &[Action]| worth(adviser, &games, plan, depths, look);
        let base = worth(actions)?;
        plans.iter().map(|plan| Some(worth(plan)? - base)).collect::<Option<Vec<_>>>()
    };
    let gains = compare(&|game, rest, turns| search(adviser, game, rest + turns))
        .or_else(|| compare(&|game, rest, _| Some(glance(adviser, game, rest + 1))));
    let mut ranked: Vec<_> = plans.into_iter().zip(gains.unwrap_or_default()).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked
}

/// The mover's margin after a plan. `look` takes a game, 1 if the turn goes on in it, and a depth.
fn worth(
    adviser: &Adviser,
    games: &[Game],
    plan: &[Action],
    depths: &[u32],
    look: &dyn Fn(&Game, u32, u32) -> Option<f32>,
) -> Option<f32> {
    let (game, after) = (games.first()?, |game| played(game, plan));
    let rest = u32::from(game.step.is_in_turn() && !plan.ends_with(&[Action::EndTurn]));
    let margins = games.iter().zip(depths).map(|(game, &turns)| look(&after(game), rest, turns));
    let mut margin = mean(margins.collect::<Option<Vec<_>>>()?);
    if let Step::Port { .. } = after(game).step {
        // The few draws that were searched may have been lucky ones. Many more say how lucky.
        let draws: Vec<f32> = games.iter().map(|game| glance(adviser, &after(game), 1)).collect();
        margin += mean(draws.iter().copied()) - mean(draws.iter().copied().take(depths.len()));
    }
    Some(sign(game.mover) * margin)
}
