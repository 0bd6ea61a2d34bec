use std::sync::Arc;

use rand::{Rng, seq::SliceRandom};

use super::{
    card::{Card, Order, Pile},
    seat::Seat,
    set::CardSet,
    state::Game,
};

/// What one seat knows of a game: the game with every card that it has not seen put back into the
/// set's order. The true order is gone, so whoever is handed this cannot cheat.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Knowledge {
    game: Game,
    seat: Seat,
}

impl Game {
    pub(crate) fn known_to(&self, seat: Seat) -> Knowledge {
        let mut game = self.clone();
        game.rearrange_orders(Some(seat), sort);
        sort(&mut game.technology_deck);
        sort(&mut game.bonus_deck[..self.unseen_bonuses]);
        Knowledge { game, seat }
    }

    /// Shuffles every card that the viewer has not seen.
    pub(super) fn shuffle_unseen(&mut self, viewer: Option<Seat>, rng: &mut impl Rng) {
        self.rearrange_orders(viewer, |cards| cards.shuffle(rng));
        self.technology_deck.shuffle(rng);
        self.bonus_deck[..self.unseen_bonuses].shuffle(rng);
    }

    /// Reorders the order deck around the cards that the viewer has drawn.
    fn rearrange_orders(&mut self, viewer: Option<Seat>, reorder: impl FnOnce(&mut [Card<Order>])) {
        let seen = viewer.map_or(0..0, |seat| self.drawn_places(seat));
        let places = (0..seen.start).chain(seen.end..self.order_deck.len());
        let mut unseen: Pile<Order> = places.clone().map(|place| self.order_deck[place]).collect();
        reorder(&mut unseen);
        places.zip(unseen).for_each(|(place, card)| self.order_deck[place] = card);
    }
}

impl Knowledge {
    pub fn set(&self) -> &Arc<CardSet> {
        &self.game.set
    }

    /// One of the games that this seat could be in.
    pub fn imagine(&self, rng: &mut impl Rng) -> Game {
        let mut game = self.game.clone();
        game.shuffle_unseen(Some(self.seat), rng);
        game
    }
}

fn sort<T>(cards: &mut [Card<T>]) {
    cards.sort_unstable_by_key(|card| card.index());
}
