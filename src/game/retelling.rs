//! A game played again for its events, at the pace of whoever reads them.

use super::{
    event::{Event, Witness},
    history::History,
    state::Game,
};

/// The events of each change that stands: every action, and then a resignation or a loss on time.
pub(crate) struct Retelling {
    history: History,
    game: Game,
    told: usize,
}

impl Retelling {
    /// After the changes that have been told.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Passes over a change without building its events, and returns how many it has.
    pub fn pass(&mut self) -> Option<usize> {
        let mut count = Count(0);
        self.advance(&mut count).map(|()| count.0)
    }

    fn advance(&mut self, witness: &mut impl Witness) -> Option<()> {
        let actions = self.history.played();
        if let Some(&action) = actions.get(self.told) {
            self.game.play(action, witness);
        } else {
            let event = self.history.forfeit_event().filter(|_| self.told == actions.len())?;
            self.game = self.history.game().clone();
            witness.sees(|| event);
        }
        self.told += 1;
        Some(())
    }
}

impl Iterator for Retelling {
    type Item = Vec<Event>;

    fn next(&mut self) -> Option<Vec<Event>> {
        let mut events = Vec::new();
        self.advance(&mut events).map(|()| events)
    }
}

struct Count(usize);

impl Witness for Count {
    fn sees(&mut self, _: impl FnOnce() -> Event) {
        self.0 += 1;
    }
}

impl History {
    pub fn retelling(&self) -> Retelling {
        Retelling { history: self.clone(), game: self.opening(), told: 0 }
    }

    /// From the moment after so many changes, if there have been that many.
    pub fn retelling_from(&self, changes: usize) -> Option<Retelling> {
        let mut retelling = self.retelling();
        (0..changes).all(|_| retelling.pass().is_some()).then_some(retelling)
    }

    /// How many changes to leave out, for the rest to have at most so many events.
    pub fn changes_before_last(&self, events: usize) -> usize {
        let mut retelling = self.retelling();
        let counts: Vec<_> = std::iter::from_fn(|| retelling.pass()).collect();
        let mut total = 0;
        let last_left_out = counts.iter().rposition(|count| {
            total += count;
            total > events
        });
        last_left_out.map_or(0, |index| index + 1)
    }

    /// Shows each change: the game after it, and its events.
    #[cfg(test)]
    pub fn retell(&self, mut show: impl FnMut(&Game, Vec<Event>)) {
        let mut retelling = self.retelling();
        while let Some(events) = retelling.next() {
            show(retelling.game(), events);
        }
    }

    pub fn log(&self) -> Vec<Vec<Event>> {
        self.retelling().collect()
    }
}
