use std::sync::Arc;

use super::{
    action::{Action, NamedAction},
    deal::Deal,
    event::Event,
    outcome::{Ending, Outcome},
    refusal::Refusal,
    seat::Seat,
    set::CardSet,
    state::Game,
};

/// A game with the way that it came about. The log, the replay and the record come from playing
/// the actions again, which takes microseconds.
#[derive(Clone, Debug)]
pub(crate) struct History {
    deal: Arc<Deal>,
    /// Without what was undone.
    actions: Vec<Action>,
    game: Game,
    /// Kept only while there is something to undo, so a room between turns does not hold it.
    checkpoint: Option<Box<Checkpoint>>,
}

/// As far back as undo can go: the game after its last irreversible action.
#[derive(Clone, Debug)]
struct Checkpoint {
    game: Game,
    /// How many actions led to it.
    actions: usize,
}

impl History {
    pub fn new(set: Arc<CardSet>, deal: Arc<Deal>) -> Self {
        Self { game: Game::new(set, &deal), deal, actions: Vec::new(), checkpoint: None }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    pub fn played(&self) -> &[Action] {
        &self.actions
    }

    pub fn actions(&self) -> impl Iterator<Item = NamedAction> {
        self.actions.iter().map(|&action| self.game.name(action))
    }

    /// Takes an action for the active player, or changes nothing.
    pub fn apply(&mut self, action: &NamedAction) -> Result<Vec<Event>, Refusal> {
        let action = self.game.resolve(action)?;
        self.game.check(action)?;
        if self.game.is_irreversible(action) {
            self.checkpoint = None;
        } else if self.checkpoint.is_none() {
            let checkpoint = Checkpoint { game: self.game.clone(), actions: self.actions.len() };
            self.checkpoint = Some(Box::new(checkpoint));
        }
        let mut events = Vec::new();
        self.game.play(action, &mut events);
        self.actions.push(action);
        Ok(events)
    }

    /// Takes back the last action, and returns whether the rules allowed it. It plays again only
    /// what came after the checkpoint, which is part of one turn.
    #[must_use]
    pub fn undo(&mut self) -> bool {
        let Some(checkpoint) = &self.checkpoint else { return false };
        self.actions.pop();
        self.game = checkpoint.game.clone();
        let since = &self.actions[checkpoint.actions..];
        since.iter().for_each(|&action| self.game.play(action, &mut ()));
        if since.is_empty() {
            self.checkpoint = None;
        }
        true
    }

    /// Ends a game that is under way: this seat gives up.
    pub fn resign(&mut self, seat: Seat) -> Vec<Event> {
        self.forfeit(seat, Ending::Resignation)
    }

    /// Ends a game that is under way: this seat's clock has run out.
    pub fn time_out(&mut self, seat: Seat) -> Vec<Event> {
        self.forfeit(seat, Ending::Time)
    }

    fn forfeit(&mut self, loser: Seat, reason: Ending) -> Vec<Event> {
        self.game.forfeit(loser, reason);
        self.checkpoint = None;
        self.forfeit_event().into_iter().collect()
    }

    pub(super) fn forfeit_event(&self) -> Option<Event> {
        let Outcome { winner, reason } = self.game.forfeited?;
        let seat = winner?.rival();
        match reason {
            Ending::Resignation => Some(Event::Resigned { seat }),
            Ending::Time => Some(Event::TimedOut { seat }),
            Ending::Score => None,
        }
    }

    /// The game before its first action.
    pub fn opening(&self) -> Game {
        Game::new(self.game.set.clone(), &self.deal)
    }
}
