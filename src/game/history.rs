use std::sync::Arc;

use super::{
    action::{Action, NamedAction},
    deal::Deal,
    event::Event,
    refusal::Refusal,
    seat::Seat,
    set::CardSet,
    state::Game,
};

/// A game with the way that it came about. Undo, the log, the replay and the record all come from
/// playing the actions again, which takes microseconds.
#[derive(Clone, Debug)]
pub(crate) struct History {
    deal: Arc<Deal>,
    /// Without what was undone.
    actions: Vec<Action>,
    game: Game,
}

impl History {
    pub fn new(set: Arc<CardSet>, deal: Arc<Deal>) -> Self {
        Self { game: Game::new(set, &deal), deal, actions: Vec::new() }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    pub fn actions(&self) -> impl Iterator<Item = NamedAction> {
        self.actions.iter().map(|&action| self.game.name(action))
    }

    /// Takes an action for the active player, or changes nothing.
    pub fn apply(&mut self, action: &NamedAction) -> Result<Vec<Event>, Refusal> {
        let action = self.game.resolve(action)?;
        self.game.check(action)?;
        let mut events = Vec::new();
        self.game.play(action, &mut events);
        self.actions.push(action);
        Ok(events)
    }

    /// Takes back the last action, and returns whether the rules allowed it.
    #[must_use]
    pub fn undo(&mut self) -> bool {
        if !self.game.can_undo {
            return false;
        }
        self.actions.pop();
        self.game = self.opening();
        self.actions.iter().for_each(|&action| self.game.play(action, &mut ()));
        true
    }

    pub fn resign(&mut self, seat: Seat) -> Vec<Event> {
        self.game.resign(seat);
        vec![Event::Resigned { seat }]
    }

    /// The game before its first action.
    pub fn opening(&self) -> Game {
        Game::new(self.game.set.clone(), &self.deal)
    }

    /// Plays the game again, showing each change: the game after it, and its events.
    pub fn retell(&self, mut show: impl FnMut(&Game, Vec<Event>)) {
        let mut game = self.opening();
        for &action in &self.actions {
            let mut events = Vec::new();
            game.play(action, &mut events);
            show(&game, events);
        }
        if let Some(seat) = self.game.resigned {
            show(&self.game, vec![Event::Resigned { seat }]);
        }
    }

    /// The events of each change that stands.
    pub fn log(&self) -> Vec<Vec<Event>> {
        let mut log = Vec::with_capacity(self.actions.len() + 1);
        self.retell(|_, events| log.push(events));
        log
    }
}
