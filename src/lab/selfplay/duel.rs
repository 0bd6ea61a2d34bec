//! One game between two computer players, and what is noted of it.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::ensure;
use rand::Rng;

use super::contestant::Contestant;
use crate::game::{Action, Area, BySeat, CardSet, Deal, Game, Named, Score, Seat, Step};

/// Cards of one kind, by their places in the set.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cards(u128);

impl Cards {
    pub fn contains(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    pub fn insert(&mut self, index: usize) {
        self.0 |= 1 << index;
    }
}

/// What became of one deck in a game.
#[derive(Default)]
pub struct DeckUse {
    /// Face up on the table, or drawn by a player.
    pub offered: Cards,
    pub taken: BySeat<Cards>,
}

/// One seat's part in a game.
#[derive(Default)]
pub struct Side {
    pub score: Score,
    /// Area actions, by area.
    pub visits: [u32; Area::ALL.len()],
    pub thinking: Duration,
    pub longest_turn: Duration,
}

pub struct Duel {
    pub first: Seat,
    pub sides: BySeat<Side>,
    pub orders: DeckUse,
    pub technologies: DeckUse,
    pub church_cards: DeckUse,
    pub bonuses: DeckUse,
}

impl Duel {
    pub fn play(
        set: Arc<CardSet>,
        deal: &Deal,
        contestants: BySeat<Contestant>,
        rng: &mut impl Rng,
    ) -> anyhow::Result<Self> {
        let mut game = Game::new(set, deal);
        let mut duel = Self {
            first: deal.first,
            sides: BySeat::default(),
            orders: DeckUse::default(),
            technologies: DeckUse::default(),
            church_cards: DeckUse::default(),
            bonuses: DeckUse::default(),
        };
        let mut this_turn = Duration::ZERO;
        while let Some(seat) = game.active() {
            let started = Instant::now();
            let plan = contestants[seat].plan(&game.known_to(seat), rng);
            let (side, thinking) = (&mut duel.sides[seat], started.elapsed());
            this_turn += thinking;
            side.thinking += thinking;
            side.longest_turn = side.longest_turn.max(this_turn);

            ensure!(!plan.is_empty(), "{} found no move", contestants[seat]);
            for action in plan {
                if matches!(game.step, Step::Opening { .. } | Step::Upgrade)
                    || action == Action::EndTurn
                {
                    this_turn = Duration::ZERO;
                }
                duel.note_offers(&game, seat);
                duel.note_action(action, seat);
                game.apply(action)?;
            }
        }
        for seat in Seat::BOTH {
            duel.sides[seat].score = game.score(seat);
        }
        Ok(duel)
    }

    /// 1 for a win, ½ for a draw, 0 for a loss.
    pub fn result(&self, seat: Seat) -> f64 {
        f64::midpoint(1.0, self.margin(seat).clamp(-1.0, 1.0))
    }

    pub fn margin(&self, seat: Seat) -> f64 {
        self.sides[seat].score.total as f64 - self.sides[seat.rival()].score.total as f64
    }

    fn note_offers(&mut self, game: &Game, seat: Seat) {
        for card in game.drawn(seat) {
            self.orders.offered.insert(card.index());
        }
        for card in game.technology_row.iter().flatten() {
            self.technologies.offered.insert(card.index());
        }
        for card in game.church_row.iter().flatten() {
            self.church_cards.offered.insert(card.index());
        }
        for card in game.bonus_row {
            self.bonuses.offered.insert(card.index());
        }
    }

    fn note_action(&mut self, action: Action, seat: Seat) {
        match action {
            Action::Place { area, .. } | Action::UseAgent { area, .. } => {
                self.sides[seat].visits[area.index()] += 1;
            }
            Action::KeepOrder(card) => self.orders.taken[seat].insert(card.index()),
            Action::TakeTechnology(card) => self.technologies.taken[seat].insert(card.index()),
            Action::TakeChurchCard { card, .. } => {
                self.church_cards.taken[seat].insert(card.index());
            }
            Action::TakeBonus(card) => self.bonuses.taken[seat].insert(card.index()),
            _ => {}
        }
    }
}
