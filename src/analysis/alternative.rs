//! The other way to play a turn, as a review shows it.

use super::{Part, chance, decision::Verdict, reasons, turn::Turn};
use crate::{
    bot,
    game::{Action, Game, Patch},
    protocol::{Alternative, Reason, ReplayStep},
};

/// `after` is the game once the whole turn had been played.
pub(super) fn alternative(verdict: &Verdict, after: &Game) -> Option<Alternative> {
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
