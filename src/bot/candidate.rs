//! The plans to choose from: each good turn, cut at the first action that shows a hidden card.

use rand::{Rng, RngExt};

use super::{
    judge::Judge,
    turn::{Breadth, Turns},
};
use crate::game::{Action, Area, Game, Knowledge, Step};

/// How many draws of orders are imagined to value a visit to the port.
const DRAWS: u32 = 6;
/// How many plans that end at the port are kept. With an agent there are dozens, much alike.
const PORT_VISITS: u32 = 4;

#[derive(Clone)]
pub(super) struct Candidate {
    /// They end with the first that is final.
    pub actions: Vec<Action>,
    /// The margin to expect at the end of the turn.
    pub value: f32,
    /// How much better than that the turn goes in the game that it was found in.
    pub luck: f32,
}

impl Candidate {
    pub fn played_in(&self, game: &Game) -> Game {
        let mut game = game.clone();
        self.actions.iter().for_each(|&action| game.play(action, &mut ()));
        game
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

/// The mover's plans, best first, as found in `imagined`, one of the games that it could be in.
pub(super) fn candidates(
    judge: &impl Judge,
    breadth: Breadth,
    knowledge: &Knowledge,
    imagined: &Game,
    rng: &mut impl Rng,
) -> Vec<Candidate> {
    let mut turns = Turns::new(judge);
    let mut candidates: Vec<Candidate> = Vec::new();
    for line in turns.best(imagined, breadth) {
        let actions = up_to_final(imagined, line.actions);
        if candidates.iter().all(|better| better.actions != actions) {
            candidates.push(Candidate { actions, value: line.value, luck: 0.0 });
        }
    }

    let mut visits = 0..PORT_VISITS;
    candidates.retain(|candidate| !candidate.draws_orders() || visits.next().is_some());
    let others: Vec<Game> = (1..DRAWS).map(|_| knowledge.imagine(rng)).collect();
    for candidate in candidates.iter_mut().filter(|candidate| candidate.draws_orders()) {
        let elsewhere = others.iter().filter_map(|game| {
            Some(turns.best(&candidate.played_in(game), Breadth::GLANCE).first()?.value)
        });
        let mean = (candidate.value + elsewhere.sum::<f32>()) / DRAWS as f32;
        (candidate.value, candidate.luck) = (mean, candidate.value - mean);
    }
    candidates.sort_by(|a, b| b.value.total_cmp(&a.value));
    candidates
}

/// The candidate that looks best when each is misjudged by up to `blur` points.
pub(super) fn best_blurred<'a>(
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
        if game.is_final(action) {
            actions.truncate(index + 1);
            return actions;
        }
        game.play(action, &mut ());
    }
    debug_assert_eq!(game.step, Step::Finish);
    actions.push(Action::EndTurn);
    actions
}
