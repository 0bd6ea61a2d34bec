//! The other way to play a turn, as a review shows it.

use rand::RngExt;

use super::{Part, chance, decision::Verdict, line::Line, reasons::Comparison, turn::Turn};
use crate::{
    bot::{self, played},
    game::{Action, Patch},
    protocol::{Alternative, ReplayStep},
};

/// The most bonus cards that a turn is played on from. Only an extravagant card set has more.
const MOST_BONUSES: usize = 6;

/// The verdict's other plan as a whole turn, from the decision at which it branches off.
pub(super) fn other_turn(verdict: &Verdict) -> Option<Turn> {
    Some(played_on(&verdict.decision, verdict.other()?))
}

/// A plan for a decision, played on to the end of the turn.
///
/// It goes on past a bonus card, whose successor hardly matters. It stops at a draw of orders: the
/// player never saw those, and the plan would be praised or blamed for what they happened to be.
pub(super) fn played_on(decision: &Turn, plan: &[Action]) -> Turn {
    let Turn { from, before, .. } = decision;
    let (mut actions, rng) = (plan.to_vec(), &mut chance(*from, Part::Alternative));
    for _ in 0..MOST_BONUSES {
        let Some(Action::TakeBonus(_)) = actions.last() else { break };
        let knowledge = played(before, &actions).known_to(before.mover);
        actions.extend(bot::plans(&knowledge, rng).into_iter().take(1).flat_map(|(plan, _)| plan));
    }
    Turn { from: *from, before: before.clone(), actions: bot::in_best_order(before, actions) }
}

/// Sets `other` beside the rest of the `turn` that it branches off, which `later` turns followed.
pub(super) fn compare<'a>(
    other: &'a Turn,
    is_better: bool,
    turn: &Turn,
    later: &[Turn],
) -> Option<Comparison<'a>> {
    let (before, seeds) = (&other.before, chance(other.from, Part::Alternative).random());
    let later: Vec<Action> = later.iter().flat_map(|turn| turn.actions.iter().copied()).collect();
    let plans = [&turn.actions[other.from - turn.from..], &other.actions];
    let [real, other] = Line::pair(before, plans, &seeds)?;
    let real = real.followed_by(&later);
    let (better, worse) = if is_better { (other, real) } else { (real, other) };
    Some(Comparison { before, better, worse })
}

pub(super) fn alternative(other: &Turn, comparison: Option<&Comparison<'_>>) -> Alternative {
    let mut game = other.before.clone();
    let step = |&action: &Action| {
        let (earlier, mut events) = (game.clone(), Vec::new());
        game.play(action, &mut events);
        ReplayStep::new(Patch::between(&earlier, &game).ops(None), events)
    };
    Alternative {
        from: other.from,
        steps: other.actions.iter().map(step).collect(),
        reasons: comparison.map(Comparison::reasons).unwrap_or_default(),
        points: comparison.and_then(Comparison::points),
    }
}
