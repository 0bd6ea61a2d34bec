//! Looking several turns ahead: alpha-beta over each player's best few turns, deepened until the
//! work is spent.

use super::{
    candidate::Candidate,
    judge::Judge,
    turn::{Breadth, Turns},
};
use crate::game::{Action, Game, Step};

/// How far a search goes. It is counted in positions, never in time, so that it is repeatable.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// The positions that it may judge.
    pub work: u32,
    /// The plans that it compares.
    pub candidates: usize,
    /// The turns that it tries in each later position.
    pub replies: usize,
    /// How many points worse than the best a turn may look and still be tried.
    pub doubt: f32,
}

/// No game has more turns than this.
const DEEPEST: u32 = 32;

pub(super) struct Search<'a, J> {
    turns: Turns<'a, J>,
    effort: Effort,
    /// Whether some line was left before the end of the game, so that going deeper can tell more.
    met_horizon: bool,
}

impl<'a, J: Judge> Search<'a, J> {
    pub fn new(judge: &'a J, effort: Effort) -> Self {
        Self { turns: Turns::new(judge), effort, met_horizon: false }
    }

    /// The best of the candidates, which come best first, if the game is `imagined`.
    pub fn choose(mut self, imagined: &Game, mut candidates: Vec<Candidate>) -> Option<Candidate> {
        let least = candidates.first()?.value - self.effort.doubt;
        candidates.retain(|candidate| candidate.value >= least);
        candidates.truncate(self.effort.candidates);
        for depth in 1..=DEEPEST {
            self.met_horizon = false;
            let goes_on =
                candidates.len() > 1 && self.rank(imagined, &mut candidates, depth).is_some();
            if !goes_on || !self.met_horizon {
                break;
            }
        }
        candidates.into_iter().next()
    }

    /// Moves each candidate to the front that does better than those before it, `depth` turns
    /// after this one. `None` means that the work ran out on the way.
    fn rank(&mut self, game: &Game, candidates: &mut [Candidate], depth: u32) -> Option<()> {
        let mut best = f32::NEG_INFINITY;
        for index in 0..candidates.len() {
            let candidate = &candidates[index];
            let next = candidate.played_in(game);
            let hands_over =
                !game.step.is_in_turn() || candidate.actions.ends_with(&[Action::EndTurn]);
            let depth = depth + u32::from(!hands_over);
            let value = match next.active() {
                None => candidate.value,
                Some(_) => {
                    let window = (best + candidate.luck, f32::INFINITY);
                    self.value_to_mover_of(game, &next, depth, window)? - candidate.luck
                }
            };
            if value > best + TIE {
                best = value;
                candidates[..=index].rotate_right(1);
            }
        }
        Some(())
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
        if self.turns.work > self.effort.work {
            return None;
        }
        let is_turn = game.step.is_in_turn();
        if is_turn && depth == 1 {
            self.met_horizon = true;
            return Some(self.turns.best_until(game, Breadth::GLANCE, beta).first()?.value);
        }

        let lines = self.turns.best(game, Breadth::NARROW);
        let least = lines.first()?.value - self.effort.doubt;
        let (replies, depth) = if is_turn { (self.effort.replies, depth - 1) } else { (1, depth) };
        let mut best = f32::NEG_INFINITY;
        for mut line in lines.into_iter().take(replies).take_while(|line| line.value >= least) {
            if line.game.step == Step::Finish {
                line.game.play(Action::EndTurn, &mut ());
            }
            best = best.max(match line.game.active() {
                None => line.value,
                Some(_) => {
                    self.value_to_mover_of(game, &line.game, depth, (alpha.max(best), beta))?
                }
            });
            if best >= beta {
                break;
            }
        }
        Some(best)
    }
}

/// A gain too small to be more than rounding.
const TIE: f32 = 1e-3;
