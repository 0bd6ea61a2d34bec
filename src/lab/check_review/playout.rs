//! A game between computer players, as it is played.

use std::sync::Arc;

use rand::{Rng, RngExt};

use crate::{
    analysis::Turn,
    bot,
    game::{Action, BySeat, CardSet, Deal, Game, Seat},
    level::Level,
};

pub struct Playout {
    opening: Game,
    pub game: Game,
    pub actions: Vec<Action>,
    levels: BySeat<Level>,
}

impl Playout {
    pub fn new(set: Arc<CardSet>, levels: BySeat<Level>, rng: &mut impl Rng) -> Self {
        let deal = Deal::shuffled(&set, if rng.random() { Seat::Red } else { Seat::Blue }, rng);
        let opening = Game::new(set, &deal);
        Self { game: opening.clone(), opening, actions: Vec::new(), levels }
    }

    /// What the mover means to do: nothing, once the game is over.
    pub fn plan(&self, rng: &mut impl Rng) -> Vec<Action> {
        let plan = |seat| bot::plan(self.levels[seat], &self.game.known_to(seat), rng);
        self.game.active().map(plan).unwrap_or_default()
    }

    pub fn play(&mut self, plan: &[Action]) {
        plan.iter().for_each(|&action| self.game.play(action, &mut ()));
        self.actions.extend(plan);
    }

    /// Plays to the end, and returns the turns.
    pub fn finish(&mut self, rng: &mut impl Rng) -> Vec<Turn> {
        while self.game.active().is_some() {
            self.play(&self.plan(rng));
        }
        Turn::all(self.opening.clone(), &self.actions)
    }
}
