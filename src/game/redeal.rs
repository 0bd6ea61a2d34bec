//! Taking a game up again from the middle, with a new order for the cards that are still to come.

use rand::{Rng, seq::SliceRandom};

use super::{deal::Deal, history::History, seat::Seat, state::Game};

impl History {
    /// The game after its first `count` actions, unless it has fewer.
    pub fn game_after(&self, count: usize) -> Option<Game> {
        let mut game = self.opening();
        self.played().get(..count)?.iter().for_each(|&action| game.play(action, &mut ()));
        Some(game)
    }

    /// A deal in which the first `count` actions go just as they did for this seat, and every card
    /// that it has not seen by then is shuffled.
    pub fn redeal(&self, count: usize, seat: Seat, rng: &mut impl Rng) -> Deal {
        let mut game = self.opening();
        let mut seen = game.drawn(seat).to_vec();
        for &action in self.played().iter().take(count) {
            game.play(action, &mut ());
            seen.extend(game.drawn(seat));
        }
        for player in Seat::BOTH.map(|seat| &game.players[seat]) {
            seen.extend(player.orders.iter().chain(&player.completed));
        }

        let mut deal = self.deal().clone();
        // What the rival drew and put back is among these: a draw goes by places, not by cards.
        let mut unseen: Vec<_> =
            deal.orders.iter().copied().filter(|it| !seen.contains(it)).collect();
        unseen.shuffle(rng);
        let places = deal.orders.iter_mut().filter(|card| !seen.contains(card));
        places.zip(unseen).for_each(|(place, card)| *place = card);
        shuffle_last(&mut deal.technologies, game.technology_deck.len(), rng);
        shuffle_last(&mut deal.bonuses, game.unseen_bonuses, rng);
        deal
    }
}

fn shuffle_last<T>(deck: &mut [T], count: usize, rng: &mut impl Rng) {
    let first = deck.len() - count;
    deck[first..].shuffle(rng);
}
