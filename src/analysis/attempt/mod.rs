//! A turn of a finished game, played again with the same cards and judged as the review judged
//! the first. Nothing is stored: whoever tries sends all that they have done so far.

#[cfg(test)]
mod tests;

use super::{
    NOTABLE, Part,
    alternative::other_turn,
    decision::Verdict,
    tenths,
    turn::{Turn, hands_over},
    verdicts, weigh,
};
use crate::{
    game::{Event, History, NamedAction},
    protocol::{AttemptStep, Error, ErrorCode, Grade, Judgement},
};

/// Several times what a turn on a built-in set can hold.
const MOST_ACTIONS: usize = 128;
/// By how many points a turn may miss the review's and be about as good: the search errs as much.
const CLOSE: f32 = 2.0;

pub struct Attempt {
    pub played: Turn,
    pub tried: Turn,
    log: Vec<Vec<Event>>,
    is_whole: bool,
}

impl Attempt {
    /// Tries `actions` in place of the turn that began after `from` actions.
    pub fn new(history: &History, from: usize, actions: &[NamedAction]) -> Result<Self, Error> {
        let bad = |cause: String| ErrorCode::BadRequest.because(cause);
        if actions.len() > MOST_ACTIONS {
            return Err(bad(format!("a turn is tried with at most {MOST_ACTIONS} actions")));
        }
        let mut turns = Turn::all(history.opening(), history.played()).into_iter();
        let played = turns.find(|turn| turn.from == from);
        let played = played.ok_or_else(|| bad(format!("no turn began after {from} actions")))?;

        let mut game = played.before.clone();
        let tried = Turn { from, before: game.clone(), actions: Vec::new() };
        let mut attempt = Self { played, tried, log: Vec::new(), is_whole: false };
        for action in actions {
            if attempt.is_whole {
                return Err(bad("the actions go on past the end of the turn".into()));
            }
            let (action, mut events) = (game.resolve(action)?, Vec::new());
            game.check(action)?;
            attempt.is_whole = hands_over(&game, action);
            game.play(action, &mut events);
            attempt.tried.actions.push(action);
            attempt.log.push(events);
        }
        Ok(attempt)
    }

    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// Of a whole turn, this is about as much work as its review.
    pub fn step(self) -> AttemptStep {
        let game = self.tried.after();
        AttemptStep {
            state: game.view(Some(self.played.seat())),
            preview: (!self.is_whole).then(|| game.preview()),
            judgement: self.is_whole.then(|| Yardstick::of(&self.played).judge(&self.tried)),
            log: self.log,
        }
    }
}

/// What the review made of the turn that was played.
struct Yardstick {
    verdicts: Vec<Verdict>,
    /// The decisions of the better turn that it shows, from where that branches off.
    better: Vec<Turn>,
}

impl Yardstick {
    fn of(played: &Turn) -> Self {
        let verdicts = verdicts(played);
        let costliest = verdicts.iter().max_by(|a, b| a.loss().total_cmp(&b.loss()));
        let better = costliest.filter(|verdict| verdict.loss() > 0.0).and_then(other_turn);
        Self { better: better.map(|turn| turn.decisions()).unwrap_or_default(), verdicts }
    }

    fn judge(&self, tried: &Turn) -> Judgement {
        let losses = weigh(tried, Part::Verdicts, |adviser, decision, rng| {
            if self.better.iter().any(|it| is_same(it, &decision)) {
                return 0.0;
            }
            match self.verdicts.iter().find(|it| it.decision.before == decision.before) {
                Some(verdict) => verdict.loss_of(adviser, &decision.actions),
                // Past a hidden card the turns have parted, and each has its own best way on.
                None => Verdict::of(adviser, decision, rng).loss(),
            }
        });
        let gain = self.lost_from(0) - losses.iter().sum::<f32>();
        // The better turn keeps what was played before it branches off, and what that lost.
        let best = self.better.first().map_or(0.0, |branch| self.lost_from(branch.from));
        let judgement =
            Judgement { grade: grade(gain, best), gain: tenths(gain), after_draw: None };

        // The better turn stops at a draw that it did not see. Who follows it so far has found it.
        let is_found = |last| tried.decisions().iter().any(|it| is_same(it, last));
        if judgement.grade != Grade::Best && self.better.last().is_some_and(is_found) {
            return Judgement {
                grade: Grade::Best,
                after_draw: Some(tenths(best - gain)),
                ..judgement
            };
        }
        judgement
    }

    /// What the turn's decisions lost, from so many actions of the game on.
    fn lost_from(&self, from: usize) -> f32 {
        self.verdicts.iter().filter(|it| it.decision.from >= from).map(Verdict::loss).sum()
    }
}

/// Whether two decisions lead from and to the same positions.
fn is_same(one: &Turn, other: &Turn) -> bool {
    one.before == other.before && one.after() == other.after()
}

/// Of a turn that gains so many points, where the review's gains `best`.
fn grade(gain: f32, best: f32) -> Grade {
    // However little there is to gain, a good turn is nearer to the best than to the one played.
    if gain > best - CLOSE.min(best / 2.0) {
        Grade::Best
    } else if gain >= NOTABLE {
        Grade::Better
    } else {
        Grade::NoBetter
    }
}
