//! Looking several turns ahead: alpha-beta over each player's best few turns.
//!
//! A search of one imagined game trusts cards that it has only guessed. So the candidates are
//! compared over and over, each time in a new game and now and then a turn deeper, and the one
//! that falls short of the best by the least in all is played.

use rand::Rng;

use super::{
    breadth::Breadth,
    candidate::{Candidate, played},
    judge::Judge,
    turn::Turns,
};
use crate::game::{Action, Game, Knowledge, Step};

/// The plans that are compared at first, and the fewest that the field is narrowed to.
const CANDIDATES: usize = 10;
const FINALISTS: usize = 3;
/// The turns that are tried in each later position.
const REPLIES: usize = 4;
/// How many points worse than the best a turn may look and still be tried.
const DOUBT: f32 = 4.0;
/// How many points behind the best a candidate may be and still be valued exactly.
const SLACK: f32 = 3.0;
/// How many turns past this one each comparison looks, for as long as the work lasts.
const DEPTHS: [u32; 15] = [2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7];

pub(super) struct Search<'a, J: Judge> {
    turns: Turns<'a, J>,
    /// How many positions it may judge.
    work: u32,
}

/// A candidate and how it has fared.
struct Entry<'a> {
    candidate: &'a Candidate,
    /// Its mean shortfall from the best, the deeper comparisons counting for more.
    regret: f32,
}

impl<'a, J: Judge> Search<'a, J> {
    pub fn new(judge: &'a J, work: u32) -> Self {
        Self { turns: Turns::new(judge), work }
    }

    /// The best of the candidates, which come best-looking first.
    pub fn choose<'c>(
        mut self,
        candidates: &'c [Candidate],
        knowledge: &Knowledge,
        rng: &mut impl Rng,
    ) -> Option<&'c Candidate> {
        let best = candidates.first()?.value;
        let enter = |candidate: &'c Candidate| Entry { candidate, regret: best - candidate.value };
        let entries = candidates.iter().take(CANDIDATES).map(enter);
        let mut entries: Vec<_> = entries.take_while(|entry| entry.regret <= DOUBT).collect();

        let mut total_weight = 1.0;
        for (done, depth) in DEPTHS.into_iter().enumerate() {
            if entries.len() == 1 {
                break;
            }
            let Some(regrets) = self.compare(&entries, &knowledge.imagine(rng), depth) else {
                break;
            };
            let weight = depth as f32;
            total_weight += weight;
            for (entry, regret) in entries.iter_mut().zip(regrets) {
                entry.regret += (regret - entry.regret) * weight / total_weight;
            }
            // The field narrows as the evidence grows.
            entries.sort_by(|a, b| a.regret.total_cmp(&b.regret));
            let most = entries[0].regret + SLACK;
            entries.retain(|entry| entry.regret <= most);
            entries.truncate(FINALISTS.max(2 * CANDIDATES / (done + 3)));
        }
        entries.first().map(|entry| entry.candidate)
    }

    /// The mover's margin `depth` turns on in one game, unless the work runs out.
    pub fn margin(&mut self, game: &Game, depth: u32) -> Option<f32> {
        self.value(game, depth, (f32::NEG_INFINITY, f32::INFINITY))
    }

    pub fn work_done(&self) -> u32 {
        self.turns.work
    }

    /// By how much each entry falls short of the best in this game, `depth` turns after this one.
    /// `None` means that the work ran out on the way.
    fn compare(&mut self, entries: &[Entry<'_>], game: &Game, depth: u32) -> Option<Vec<f32>> {
        let mut best = f32::NEG_INFINITY;
        let mut values = Vec::new();
        for Entry { candidate, .. } in entries {
            let next = played(game, &candidate.actions);
            let hands_over =
                !game.step.is_in_turn() || candidate.actions.ends_with(&[Action::EndTurn]);
            let value = if next.active().is_none() {
                candidate.value
            } else {
                let luck = candidate.luck_in(&next, &mut self.turns);
                let window = (best - SLACK + luck, f32::INFINITY);
                self.value_to_mover_of(game, &next, depth + u32::from(!hands_over), window)? - luck
            };
            best = best.max(value);
            values.push(value);
        }
        Some(values.into_iter().map(|value| (best - value).min(2.0 * SLACK)).collect())
    }

    /// The value of `next` to the mover of `game`. One player may have two turns running.
    fn value_to_mover_of(
        &mut self,
        game: &Game,
        next: &Game,
        depth: u32,
        (alpha, beta): (f32, f32),
    ) -> Option<f32> {
        if next.mover == game.mover {
            self.value(next, depth, (alpha, beta))
        } else {
            self.value(next, depth, (-beta, -alpha)).map(|value| -value)
        }
    }

    /// The mover's margin `depth` turns on, or a bound on it if it is outside the window.
    fn value(&mut self, game: &Game, depth: u32, (alpha, beta): (f32, f32)) -> Option<f32> {
        if self.turns.work > self.work {
            return None;
        }
        let is_turn = game.step.is_in_turn();
        if is_turn && depth == 1 {
            return self.turns.glance(game, beta);
        }

        let lines = self.turns.best(game, Breadth::FORESEEN);
        let least = lines.first()?.value - DOUBT;
        let (replies, depth) = if is_turn { (REPLIES, depth - 1) } else { (1, depth) };
        let mut best = f32::NEG_INFINITY;
        for mut line in lines.into_iter().take(replies).take_while(|line| line.value >= least) {
            if line.game.step == Step::Finish {
                line.game.play(Action::EndTurn, &mut ());
            }
            let window = (alpha.max(best), beta);
            best = best.max(match line.game.active() {
                None => line.value,
                Some(_) => self.value_to_mover_of(game, &line.game, depth, window)?,
            });
            if best >= beta {
                break;
            }
        }
        Some(best)
    }
}
