//! A game cut into turns, and a turn into decisions.

use crate::{
    bot::played,
    game::{Action, Game, Seat},
};

/// A run of one seat's actions.
#[derive(Clone)]
pub struct Turn {
    /// How many actions came before it.
    pub from: usize,
    pub before: Game,
    pub actions: Vec<Action>,
}

impl Turn {
    /// Every turn of a game. An opening choice and an upgrade are turns too, and so is what a
    /// resignation leaves of one.
    pub fn all(opening: Game, actions: &[Action]) -> Vec<Self> {
        Self { from: 0, before: opening, actions: actions.to_vec() }.split_after(hands_over)
    }

    /// The parts that were each played with the same knowledge: a hidden card ends one.
    pub(super) fn decisions(&self) -> Vec<Self> {
        self.split_after(Game::is_irreversible)
    }

    pub fn seat(&self) -> Seat {
        self.before.mover
    }

    pub fn after(&self) -> Game {
        played(&self.before, &self.actions)
    }

    fn split_after(&self, ends: impl Fn(&Game, Action) -> bool) -> Vec<Self> {
        let (mut game, mut parts) = (self.before.clone(), Vec::new());
        let mut open: Option<Self> = None;
        for (from, &action) in (self.from..).zip(&self.actions) {
            let begin = || Self { from, before: game.clone(), actions: Vec::new() };
            open.get_or_insert_with(begin).actions.push(action);
            if ends(&game, action) {
                parts.extend(open.take());
            }
            game.play(action, &mut ());
        }
        parts.extend(open);
        parts
    }
}

/// Whether the action is the last of its turn.
pub(super) fn hands_over(game: &Game, action: Action) -> bool {
    action == Action::EndTurn || !game.step.is_in_turn() && game.is_irreversible(action)
}
