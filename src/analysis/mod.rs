//! Where a finished game was won and lost. It is pure and seeded, so a game has one review.
//!
//! A game is cut into [`turn`]s. Each [`decision`] in one is weighed against the computer's plans,
//! [`foresight`] says where it left the game and what the deck did, and [`reasons`] compares two
//! lines of play by their [`future`]s. All of them look only at games imagined from what the mover
//! knew.

mod decision;
mod foresight;
mod future;
mod odds;
mod reasons;
#[cfg(test)]
mod tests;
mod turn;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use self::decision::Verdict;
pub use self::{
    decision::best_area,
    foresight::{running_margin, sign},
    odds::{spread, win_chance},
    reasons::for_hint as hint_reason,
    turn::Turn,
};
use crate::{
    bot,
    game::{Action, Game, Patch},
    protocol::{Alternative, Reason, ReplayStep, Review, TurnReview},
};

/// Raised when reviews change enough for those that are kept to be worked out again.
pub const VERSION: u32 = 1;
/// The least loss or lead that is worth showing another line for, in points.
const NOTABLE: f32 = 1.0;

/// The parts of a turn's review. Each has chance of its own, so that it can be worked out alone.
#[derive(Clone, Copy)]
enum Part {
    Verdicts,
    Foresight,
    Luck,
    Alternative,
}

fn chance(from: usize, part: Part) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64((from as u64) << 8 | part as u64)
}

/// The margin to expect of a game that has had `actions` actions.
pub fn expected(game: &Game, actions: usize) -> f32 {
    tenths(foresight::expected(game, &mut chance(actions, Part::Foresight)))
}

/// The points that a turn gave away.
pub fn loss(turn: &Turn) -> f32 {
    total_loss(&verdicts(turn))
}

/// Reviews one turn. This is the CPU-heavy part, and needs no other turn.
pub fn review_turn(turn: &Turn) -> TurnReview {
    let verdicts = verdicts(turn);
    let loss = total_loss(&verdicts);
    let first = verdicts.first();
    let lead = first.map(Verdict::lead).filter(|&lead| lead >= NOTABLE && loss == 0.0);
    let costliest = verdicts.iter().max_by(|a, b| a.loss().total_cmp(&b.loss()));
    let shown = if loss >= NOTABLE { costliest } else { lead.and(first) };

    let after = turn.after();
    let expected = expected(&after, turn.from + turn.actions.len());
    let luck_rng = &mut chance(turn.from, Part::Luck);
    let luck = turn.decisions().iter().map(|each| foresight::luck(each, luck_rng)).sum();
    let name = |actions: &[Action]| actions.iter().map(|&it| turn.before.name(it)).collect();
    TurnReview {
        seat: turn.seat(),
        from: turn.from,
        expected,
        win_chance: win_chance(expected, &after),
        loss,
        better: first.filter(|_| loss > 0.0).map(|verdict| name(verdict.best())),
        luck: tenths(luck),
        lead: lead.map(tenths),
        alternative: shown.and_then(|verdict| alternative(verdict, &after)),
    }
}

/// Puts the reviews of all its turns together, for a game that began and ended so.
pub fn conclude(opening: &Game, end: &Game, mut turns: Vec<TurnReview>) -> Review {
    let start = expected(opening, 0);
    let foreseen = turns.last().map_or(start, |turn| turn.expected);
    if let Some(last) = turns.last_mut() {
        last.expected = running_margin(end);
        last.win_chance = win_chance(last.expected, end);
    }
    Review { start, turns, cut_short: end.forfeited.map(|_| foreseen) }
}

fn verdicts(turn: &Turn) -> Vec<Verdict> {
    let rng = &mut chance(turn.from, Part::Verdicts);
    turn.decisions().into_iter().map(|decision| Verdict::of(decision, rng)).collect()
}

fn total_loss(verdicts: &[Verdict]) -> f32 {
    tenths(verdicts.iter().map(Verdict::loss).sum())
}

/// `after` is the game once the whole turn had been played.
fn alternative(verdict: &Verdict, after: &Game) -> Option<Alternative> {
    let Turn { from, before, actions: played } = &verdict.decision;
    let other = verdict.other()?;
    let rng = &mut chance(*from, Part::Alternative);
    let worse = if verdict.loss() > 0.0 { played } else { other };
    let mut reasons = reasons::between(&before.known_to(before.mover), verdict.best(), worse, rng);

    let (mut game, mut steps, mut plan) = (before.clone(), Vec::new(), other.to_vec());
    loop {
        for &action in &plan {
            let (earlier, mut events) = (game.clone(), Vec::new());
            game.play(action, &mut events);
            steps.push(ReplayStep::new(Patch::between(&earlier, &game).ops(None), events));
        }
        // A bonus card's successor hardly matters to the rest of the turn, but a draw of orders
        // does, and nobody could have known it.
        if !stops_at_bonus(&plan) {
            break;
        }
        plan = bot::plan_quickly(&game.known_to(game.mover), rng);
    }
    // The reasons only imagined how the turns went on from there, and the page shows how they did.
    if stops_at_bonus(played) || stops_at_bonus(other) {
        let [played, other] = [after, &game].map(|end| end.players[before.mover].stock);
        let (better, worse) = if verdict.loss() > 0.0 { (other, played) } else { (played, other) };
        reasons.retain(|reason| match *reason {
            Reason::Stock { more, less } => {
                (more, less) == (worse.lacks(&better), better.lacks(&worse))
            }
            _ => true,
        });
    }
    Some(Alternative { from: *from, steps, reasons })
}

fn stops_at_bonus(plan: &[Action]) -> bool {
    matches!(plan.last(), Some(Action::TakeBonus(_)))
}

fn tenths(points: f32) -> f32 {
    // Adding zero turns -0 into 0.
    (points * 10.0).round() / 10.0 + 0.0
}
