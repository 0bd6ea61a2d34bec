//! The plans to choose from: each good turn, cut at the first action that shows a hidden card.

use rand::{Rng, RngExt};

use super::{breadth::Breadth, judge::Judge, turn::Turns};
use crate::game::{Action, Area, Game, Knowledge, Step};

/// How many plans that end at the port are kept. With an agent there are dozens, much alike.
const PORT_VISITS: u32 = 4;

pub struct Candidate {
    /// They end with the first that is final.
    pub actions: Vec<Action>,
    /// The margin to expect at the end of the turn.
    pub value: f32,
}

impl Candidate {
    /// By how much more than usual the orders that it has drawn in this game suit the mover.
    pub fn luck_in(&self, played: &Game, turns: &mut Turns<'_, impl Judge>) -> f32 {
        if !self.draws_orders() {
            return 0.0;
        }
        turns.glance(played, f32::INFINITY).map_or(0.0, |value| value - self.value)
    }

    fn draws_orders(&self) -> bool {
        matches!(
            self.actions.last(),
            Some(
                Action::Place { area: Area::Port, .. } | Action::UseAgent { area: Area::Port, .. }
            )
        )
    }
}

/// The game after a plan, which must be legal in it.
pub fn played(game: &Game, plan: &[Action]) -> Game {
    let mut game = game.clone();
    plan.iter().for_each(|&action| game.play(action, &mut ()));
    game
}

/// Where a plan places the turn's card, if it does.
pub fn area_of(plan: &[Action]) -> Option<Area> {
    plan.iter().find_map(|action| match *action {
        Action::Place { area, .. } => Some(area),
        _ => None,
    })
}

/// The mover's plans, best first, as found in `imagined`, one of the games that it could be in.
pub fn candidates(
    judge: &impl Judge,
    breadth: Breadth,
    knowledge: &Knowledge,
    imagined: &Game,
    rng: &mut impl Rng,
) -> Vec<Candidate> {
    candidates_of(&mut Turns::new(judge), breadth, knowledge, imagined, rng)
}

/// As [`candidates`], for a caller that counts the work.
pub(super) fn candidates_of(
    turns: &mut Turns<'_, impl Judge>,
    breadth: Breadth,
    knowledge: &Knowledge,
    imagined: &Game,
    rng: &mut impl Rng,
) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = Vec::new();
    for line in turns.best(imagined, breadth) {
        let actions = up_to_final(imagined, line.actions);
        if candidates.iter().all(|better| better.actions != actions) {
            candidates.push(Candidate { actions, value: line.value });
        }
    }

    let mut visits = 0..PORT_VISITS;
    candidates.retain(|candidate| !candidate.draws_orders() || visits.next().is_some());
    let others: Vec<Game> = (1..breadth.draws).map(|_| knowledge.imagine(rng)).collect();
    for candidate in candidates.iter_mut().filter(|candidate| candidate.draws_orders()) {
        let luck =
            others.iter().map(|game| candidate.luck_in(&played(game, &candidate.actions), turns));
        candidate.value += luck.sum::<f32>() / breadth.draws as f32;
    }
    candidates.sort_by(|a, b| b.value.total_cmp(&a.value));
    candidates
}

/// The candidate that looks best when each is misjudged by up to `blur` points.
pub fn best_blurred<'a>(
    candidates: &'a [Candidate],
    blur: f32,
    rng: &mut impl Rng,
) -> Option<&'a Candidate> {
    let seen = candidates.iter().map(|each| (each.value + blur * rng.random::<f32>(), each));
    seen.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, candidate)| candidate)
}

fn up_to_final(game: &Game, mut actions: Vec<Action>) -> Vec<Action> {
    let mut game = game.clone();
    for (index, &action) in actions.iter().enumerate() {
        if game.is_irreversible(action) {
            actions.truncate(index + 1);
            return actions;
        }
        game.play(action, &mut ());
    }
    debug_assert_eq!(game.step, Step::Finish);
    actions.push(Action::EndTurn);
    actions
}
