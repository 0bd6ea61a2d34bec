//! How the low levels err: as a newcomer does, they go for the points in front of them, and see
//! only a part of what a shop, an order in hand or an upgrade will bring.

use super::{
    candidate::{Candidate, area_of},
    evaluation::{Evaluation, Weights},
    judge::Judge,
    running_score::RunningScore,
};
use crate::game::{Action, CardSet, Game, Seat, Step};

pub(super) struct ShortSight {
    now: RunningScore,
    later: Evaluation<'static>,
    /// From 0, which sees only the score and the stock, to 1.
    foresight: f32,
}

impl ShortSight {
    pub fn new(set: &CardSet, foresight: f32) -> Self {
        Self {
            now: RunningScore::new(set),
            later: Evaluation::new(Weights::tuned(), set),
            foresight,
        }
    }
}

impl Judge for ShortSight {
    type Baseline = (f32, f32);

    fn baseline(&self, game: &Game, seat: Seat) -> (f32, f32) {
        (self.now.baseline(game, seat), self.later.baseline(game, seat))
    }

    fn margin_against(&self, (now, later): &(f32, f32), game: &Game, seat: Seat) -> f32 {
        (1.0 - self.foresight) * self.now.margin_against(now, game, seat)
            + self.foresight * self.later.margin_against(later, game, seat)
    }
}

/// Keeps the best plan for each area, and none that goes there for nothing unless all do. So a low
/// level may go to the wrong place, but it has a reason to, and wastes nothing once it is there.
pub(super) fn keep_sensible(candidates: &mut Vec<Candidate>, game: &Game) {
    if !candidates.iter().all(|candidate| is_idle(&candidate.actions, game)) {
        candidates.retain(|candidate| !is_idle(&candidate.actions, game));
    }
    let mut areas = Vec::new();
    candidates.retain(|candidate| {
        let area = area_of(&candidate.actions);
        let is_first = !areas.contains(&area);
        areas.push(area);
        is_first
    });
}

/// Whether a plan places its card and gets nothing for it, as at customs with no imports.
pub(super) fn is_idle(plan: &[Action], game: &Game) -> bool {
    let Some(place) = plan.iter().position(|it| matches!(it, Action::Place { .. })) else {
        return false;
    };
    let mut game = game.clone();
    plan[..place].iter().for_each(|&action| game.play(action, &mut ()));
    let stock = game.me().stock;
    game.play(plan[place], &mut ());
    let mut rest = plan[place..].iter().take_while(|it| !matches!(it, Action::UseAgent { .. }));
    let takes_something = rest.any(|action| {
        matches!(
            action,
            Action::Trade { .. }
                | Action::TakeTechnology(_)
                | Action::TakeChurchCard { .. }
                | Action::TakeBonus(_)
                | Action::Build(_)
        )
    });
    !takes_something && stock.covers(&game.me().stock) && !matches!(game.step, Step::Port { .. })
}
